/* Drives the model through a trace. */
#pragma once

#include "analysis/calls.h"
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
uint32_t replay_event(State *state, const CallRule *rules, const Event *event);

/* Applies the events before end_rank. rules are those of calls_make_rules(). */
void replay_to(Replay *replay, const CallRule *rules, const Store *store, uint64_t end_rank);

/* Applies the losses that come before the next event. */
void replay_losses(Replay *replay, const Store *store);

/* Tells the listener of the whole trace, and returns the state at its end. */
State *replay_all(const Store *store, Listener listener);
