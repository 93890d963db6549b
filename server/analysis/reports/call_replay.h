/* Pairs the calls of a whole trace on all cores, as the model does, but reads no more than that takes. */
#pragma once

#include "analysis/reports/rows.h"

typedef struct {
	/* As a Listener's. Of the state, only the frames and the active_rank of tasks are up to date. */
	void (*call_ended)(State *state, const Frame *frame, const Event *end, void *data);
	void **data;         /* an item for each of parallel_workers() */
	bool skips_syscalls; /* then what it is told of threads' calls is wrong */
} CallWatch;

/* Tells of every call that ends in or after the request's span. At last those that never end are ended. */
void call_replay(const Model *model, const ReportRequest *request, CallWatch watch);

/* Keeps something for each kernel function, system call and interrupt, without asking for its name. */
typedef struct {
	const Store *store;
	void **by_class;
	GHashTable *by_fields;
} CalleeMap;

CalleeMap callee_map_make(const Store *store);
void callee_map_clear(CalleeMap *map);
void **callee_map_look_up(const CalleeMap *map, const Frame *frame);

/* Where the value for the frame's callee is kept, NULL at first. */
static inline void **callee_map_at(const CalleeMap *map, const Frame *frame)
{
	void **place = &map->by_class[frame->class_index];
	return G_LIKELY(*place) ? place : callee_map_look_up(map, frame);
}
