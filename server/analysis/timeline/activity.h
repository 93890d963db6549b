/* The values of the tracks of states: what goes on, and a number that says more. */
#pragma once

#include "analysis/timeline/track.h"

#include <math.h>

#define ACTIVITY_BITS 5
#define CAUSE_BITS 3

/* The two low bits are the track's group: quiet, waiting or taken, running, and in the kernel. */
typedef enum {
	ACTIVITY_NONE = 0,
	ACTIVITY_UNKNOWN = 4,
	ACTIVITY_CUT = 8, /* a call was not seen to return */
	ACTIVITY_IDLE = 12,
	ACTIVITY_BLOCKED = 16,       /* in the system call that is this callee, or 0 */
	ACTIVITY_WAITING = 20,       /* the same, but uninterruptibly */
	ACTIVITY_FOUND_BLOCKED = 24, /* by a state dump, so since when is not known */
	ACTIVITY_OWN_QUIET = 28,     /* a state of a user's lane, by number */

	ACTIVITY_PREEMPTED = 1,
	ACTIVITY_WOKEN = 5, /* see waking_pack() */
	ACTIVITY_FOUND_RUNNABLE = 9,
	ACTIVITY_INTERRUPT = 13, /* a CPU serves this callee */

	ACTIVITY_RUNNING = 2, /* in a mode that is not known */
	ACTIVITY_USER = 6,
	ACTIVITY_THREAD = 10, /* a CPU runs the thread with this serial */
	ACTIVITY_CALL = 14,   /* of this callee */
	ACTIVITY_OWN = 18,

	ACTIVITY_SYSCALL = 3,     /* this callee */
	ACTIVITY_INTERRUPTED = 7, /* by this callee */
} Activity;

static inline uint64_t activity_value(Activity activity, uint64_t detail)
{
	return activity | detail << ACTIVITY_BITS;
}

static inline Activity activity_of(uint64_t value)
{
	return value % (1 << ACTIVITY_BITS);
}

static inline uint64_t activity_detail(uint64_t value)
{
	return value >> ACTIVITY_BITS;
}

static inline bool activity_is_quiet(uint64_t value)
{
	return value % TRACK_GROUPS == 0;
}

/* Whether a change to it is the work of the event at its rank. */
static inline bool activity_has_event(uint64_t value)
{
	return activity_of(value) != ACTIVITY_UNKNOWN && activity_of(value) != ACTIVITY_CUT;
}

static inline bool track_change_has_event(const Track *track, Change change)
{
	return track->is_counter ? !isnan(track_number_of(change.value)) : activity_has_event(change.value);
}

typedef enum {
	CAUSE_UNKNOWN,
	CAUSE_THREAD,
	CAUSE_TIMER,
	CAUSE_INTERRUPT,
	CAUSE_DISK,
	CAUSE_NETWORK,
} Cause;

/* What made a thread runnable. */
typedef struct {
	Cause cause;
	uint32_t source; /* the serial of a thread; for another cause the CPU, or UINT32_MAX */
} Waking;

static inline uint64_t waking_pack(Waking waking)
{
	return waking.cause | (uint64_t)(uint32_t)(waking.source + 1) << CAUSE_BITS;
}

static inline Waking waking_of(uint64_t value)
{
	uint64_t detail = activity_of(value) == ACTIVITY_WOKEN ? activity_detail(value) : 0;
	return (Waking){ detail % (1 << CAUSE_BITS), (uint32_t)(detail >> CAUSE_BITS) - 1 };
}
