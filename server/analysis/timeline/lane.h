/*
 * From a lane's ID to what it is drawn from.
 *
 *   all              every event             cCPU, iCPU.CONTEXT   a CPU, and its calls in a context
 *   s:STREAM         a stream's events       tTID, kTID           a thread and its calls; .N for its tid's
 * Nth owner e:EVENT          a type's events         use, useCPU          CPU use f:EVENT:FIELD    a field's
 * values        m:POOL               memory in use u:FILE:KEY       a user's states         v:FILE:KEY a
 * user's counter
 */
#pragma once

#include "analysis/timeline/scope.h"
#include "analysis/timeline/sources.h"

typedef enum {
	LANE_MISSING,
	LANE_GROUP,
	LANE_STATES,
	LANE_STACK,
	LANE_COUNTER,
	LANE_TICKS,
} LaneKind;

typedef struct {
	const char *id;
	LaneKind kind;
	Scope scope;
	char *argument;   /* what follows the first colon, decoded */
	TrackView view;   /* its track is NULL for CPU use, ticks and stacks */
	uint32_t top_row; /* of a stack */
	uint32_t serial;  /* of a thread's states; else INDEX_NONE */
	CacheSlot *series;
	const char *unit; /* may be NULL */
} Lane;

/* The ID must outlive the lane. */
Lane lane_find(const Timeline *timeline, const char *id);

/* Gets the track of a lane that comes from a Series, which it holds until it is cleared. Load one at a time.
 */
void lane_load(Timeline *timeline, Lane *lane);
void lane_clear(Lane *lane);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lane, lane_clear)

/* A row of a stack, by its index in the chronicle. */
TrackView lane_row(const Timeline *timeline, uint32_t row);

/* The last CPU of a lane of CPU use; its scope's number is the first. */
static inline uint32_t lane_last_cpu(const Lane *lane)
{
	return lane->scope.kind == SCOPE_CPU ? lane->scope.number : CPU_LIMIT;
}

const char *lane_kind_name(LaneKind kind);

/* The parts, up to a NULL, joined by colons, with any byte that a URL or a list would trip over as ~XX. */
char *lane_id_join(const char *prefix, ...) G_GNUC_NULL_TERMINATED;

/* prefix is t or k. The caller frees these. */
char *lane_id_of_thread(char prefix, const Lifetime *lifetime);

/* The lane of the thread or the CPU that did it, or NULL. */
char *lane_id_of_waker(const Model *model, Waking waking);
