/* What an event does to the threads and CPUs of the model. */
#pragma once

#include "analysis/state.h"

uint32_t scheduling_find_runner(State *state, const Event *event);

/* Notes that the event's thread is running, and returns its task; INDEX_NONE if the thread is not known. */
static inline uint32_t scheduling_note_runner(State *state, const Event *event)
{
	uint32_t index =
	        (uint32_t)event->cpu < state->cpus->len ? state_cpu(state, event->cpu)->task : INDEX_NONE;
	if (G_UNLIKELY(index == INDEX_NONE || state_task(state, index)->thread_index != event->thread->index))
		return scheduling_find_runner(state, event);
	state_task(state, index)->active_rank = event->rank;
	return index;
}

/* Applies a switch, wake-up, migration, fork, exec, exit, state dump or timer; any other event changes
 * nothing. */
void scheduling_apply(State *state, const Event *event);
