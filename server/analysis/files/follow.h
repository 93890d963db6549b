/* Drives the descriptor tables through a trace, by its system calls and its state dump. */
#pragma once

#include "analysis/files/steps.h"
#include "analysis/files/tables.h"
#include "analysis/gaps.h"

typedef struct {
	FileTables *tables; /* just before the event at next_rank */
	uint64_t next_rank;
	Gaps gaps;

	const Store *store;
	const FileRules *rules;
	uint64_t end_rank;
	FileSteps steps;

	const FileStep *step; /* the last that was applied: the event at next_rank - 1 */
	FileUser *user;       /* its thread, if it is a system call's; else NULL */
	bool has_ended;       /* it ends user->call */
} FileReplay;

/* At the start of the trace. */
FileReplay file_replay_new(const Store *store, const FileRules *rules);
void file_replay_clear(FileReplay *replay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileReplay, file_replay_clear)

/* Sets how far file_replay_next() goes from here. The other cores begin to read ahead. */
void file_replay_aim(FileReplay *replay, uint64_t end_rank);

/* Applies the next wanted event. False at the end. */
bool file_replay_next(FileReplay *replay);

/* Lets go of the call that the last step has ended, as the next step would. */
void file_replay_settle(FileReplay *replay);
