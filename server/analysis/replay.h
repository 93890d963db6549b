/* Drives the model through a trace. */
#pragma once

#include "analysis/calls.h"
#include "analysis/scheduling.h"
#include "store/block.h"

/* A state on its way through the trace. */
typedef struct {
	State *state; /* just before the event at rank */
	uint64_t rank;
	size_t next_loss;
} Replay;

void replay_clear(Replay *replay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replay, replay_clear)

/* Applies one event, and returns the task that it ran in or INDEX_NONE. */
static inline uint32_t replay_event(State *state, const CallRule *rules, const Event *event)
{
	if (G_UNLIKELY(state->gap_count))
		state_close_gaps(state, event);
	uint32_t task = scheduling_note_runner(state, event);
	const CallRule *rule = &rules[event->class->index];
	if (rule->step != CALL_STEP_NONE)
		calls_apply(state, task, rule, event);
	else if (event->class->meaning.role != ROLE_NONE)
		scheduling_apply(state, event);
	return task;
}

/* Applies the events before end_rank. rules are those of calls_make_rules(). */
void replay_to(Replay *replay, const CallRule *rules, const Store *store, uint64_t end_rank);

/* Applies the losses that come before the next event. */
void replay_losses(Replay *replay, const Store *store);
