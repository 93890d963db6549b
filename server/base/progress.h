/* How far some long work has come, and whether anybody still waits for it. Any thread. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
	_Atomic double done;        /* from 0 to 1 */
	_Atomic int64_t expires_us; /* by g_get_monotonic_time(); whoever waits keeps putting it off */
	atomic_bool is_stopped;     /* the work has found it expired, and is not whole */
} Progress;

/* False if the work should stop. progress may be NULL. Reads the clock, so call it for each piece of work. */
static inline bool progress_note(Progress *progress, uint64_t done, uint64_t total)
{
	if (!progress)
		return true;
	progress->done = (double)done / (double)MAX(total, 1);
	if (g_get_monotonic_time() > progress->expires_us)
		progress->is_stopped = true;
	return !progress->is_stopped;
}

#define PASS_NOTE_EVENTS 65536

/* The progress of one thread through the events before end_rank. */
typedef struct {
	Progress *progress;
	uint64_t begin_rank, end_rank;
	uint64_t next_rank;
} Pass;

/* progress_note(), but cheap enough for each event. */
static inline bool pass_note(Pass *pass, uint64_t rank)
{
	if (G_LIKELY(rank < pass->next_rank))
		return true;
	pass->next_rank = rank + PASS_NOTE_EVENTS;
	return progress_note(pass->progress, rank - pass->begin_rank, pass->end_rank - pass->begin_rank);
}
