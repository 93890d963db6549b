/*
 * The events that matter to the descriptor tables, decoded on all cores and handed to one thread in order.
 * The tables themselves cannot be split up, since each call may depend on any before it.
 */
#pragma once

#include "analysis/files/rules.h"

typedef struct {
	int64_t time_ns;
	union {
		uint32_t arguments[ARGUMENT_NAME]; /* of STEP_ENTER */
		int64_t result;                    /* of STEP_LEAVE */
		struct {                           /* of STEP_NONE */
			const Event *event;
			int64_t woken_tid; /* if it is a wake-up */
		};
	};
	uint32_t thread_index; /* for a system call, of a thread with a tid */
	uint16_t place : 14;   /* its rank, less its piece's */
	uint16_t step : 2;
	union {
		uint8_t operation; /* see operation_numbered() */
		uint8_t role;      /* of STEP_NONE */
	};
	uint8_t given : 4;   /* a bit for each argument */
	bool is_arrival : 1; /* its thread has had no step for a while, so the cache has lost its data */
} FileStep;

typedef struct StepSource StepSource;

/* The rest of one piece, and the source of the others. */
typedef struct {
	const FileStep *next, *end;
	uint64_t piece_rank;
	const uint32_t *arrivals; /* the thread_index of each that is to come */
	StepSource *source;
} FileSteps;

/* So many arrivals may always be read; past the end of a piece they are 0. */
#define FILE_ARRIVALS_AHEAD 32

FileSteps file_steps_open(const Store *store, const FileRules *rules, uint64_t rank, uint64_t end_rank);
void file_steps_clear(FileSteps *steps);

/* Goes on to the next piece that is not empty. False at the end. */
bool file_steps_refill(FileSteps *steps);

/* NULL at the end. The step lasts until the next call. */
static inline const FileStep *file_steps_next(FileSteps *steps)
{
	if (G_UNLIKELY(steps->next == steps->end) && !file_steps_refill(steps))
		return NULL;
	steps->arrivals += steps->next->is_arrival;
	return steps->next++;
}
