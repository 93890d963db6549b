/*
 * The model at any event. The first request far into a trace replays it up to there and keeps checkpoints;
 * after that the cost does not depend on the rank. Any thread.
 */
#pragma once

#include "analysis/state.h"

typedef struct Models Models;

Models *models_new(void);
void models_free(Models *models);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Models, models_free)

/* The state just after the event. The caller frees it. */
State *model_state_at(Models *models, const Store *store, uint64_t rank);

typedef struct {
	CallKind kind;
	uint64_t entry_rank, return_rank; /* either is RANK_NONE if it is not in the trace */
} Call;

/* The Calls that the event is in, enters or leaves, outermost first, with their returns even if those come
 * later. */
GArray *model_calls_at(Models *models, const Store *store, uint64_t rank, Context *context);
