/* Drives the descriptor tables through a trace, by its system calls and its state dump. */
#pragma once

#include "analysis/files/tables.h"
#include "analysis/walk.h"

/* What each class of a snapshot means to the tables. */
typedef struct {
	OperationRule *rules;
	bool *wanted; /* the caller may want more, to see those events on the way */
} FileRules;

FileRules file_rules_make(const Store *store);
void file_rules_clear(FileRules *rules);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileRules, file_rules_clear)

/* Whether the trace has both the entries and the exits of calls that do this. */
bool file_rules_cover(const Store *store, Action action);

typedef struct {
	FileTables *tables; /* just after walk.event */
	Walk walk;
	const FileRules *rules;
	uint64_t known_from;
	FileUser *user; /* the thread of walk.event, if that is a system call's; else NULL */
	bool has_ended; /* walk.event ends user->call, with this result */
	int64_t result;
} FileReplay;

FileReplay file_replay_start(const Store *store, const FileRules *rules, uint64_t end_rank);

/* A copy that goes on from where a replay has come to its end, maybe in a later snapshot. */
FileReplay file_replay_resume(const FileReplay *replay, const Store *store, const FileRules *rules,
                              uint64_t end_rank);
void file_replay_clear(FileReplay *replay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileReplay, file_replay_clear)

/* Applies the next wanted event. False at the end. */
bool file_replay_next(FileReplay *replay);
