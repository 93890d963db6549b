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
	uint16_t place;        /* its rank, less its piece's */
	union {
		uint8_t operation; /* see operation_numbered() */
		uint8_t role;      /* of STEP_NONE */
	};
	uint8_t step : 4, given : 4; /* a bit for each argument */
} FileStep;

typedef struct StepSource StepSource;

/* The rest of one piece, and the source of the others. */
typedef struct {
	const FileStep *next, *end;
	uint64_t piece_rank;
	StepSource *source;
} FileSteps;

/* So many steps past the end of a piece may be read; they are all zeros. */
#define FILE_STEPS_SLACK 32

FileSteps file_steps_open(const Store *store, const FileRules *rules, uint64_t rank, uint64_t end_rank);
void file_steps_clear(FileSteps *steps);

/* Goes on to the next piece that is not empty. False at the end. */
bool file_steps_refill(FileSteps *steps);

/* NULL at the end. The step lasts until the next call. */
static inline const FileStep *file_steps_next(FileSteps *steps)
{
	return G_LIKELY(steps->next != steps->end) || file_steps_refill(steps) ? steps->next++ : NULL;
}
