/*
 * The one model of a trace, built as it is indexed and kept beside the index: a track for each thread, CPU
 * and depth of calls, and checkpoints of the whole State. The process shares one for each index. Whoever
 * needs more of it than there is builds the rest, so no function here fails. Any thread.
 */
#pragma once

#include "analysis/calls.h"
#include "analysis/chronicle.h"
#include "base/cache.h"
#include "source/names.h"

typedef struct Model Model;

/*
 * Builds the model up to the end of the snapshot; false if g_get_monotonic_time() reaches the deadline first.
 * Given a complete index, it saves the model too.
 */
bool model_advance(const Store *store, int64_t deadline_us, uint64_t *events_done);

/* The model up to the end of the snapshot, or further. It does not grow until it is closed. */
Model *model_open(const Store *store);

/* The same, but only as far as it gets by the deadline. */
Model *model_open_by(const Store *store, int64_t deadline_us);

/* As model_open(), but while the index is unfinished, only some way past the event at rank. */
Model *model_open_past(const Store *store, uint64_t rank);
void model_close(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_close)

/* The snapshot that its ranks and classes belong to; maybe a later one than it was opened with. */
const Store *model_store(const Model *model);
const Chronicle *model_chronicle(const Model *model);
const CallRule *model_rules(const Model *model);
Names *model_names(const Model *model);

/* For what is derived from the trace on demand. */
Cache *model_cache(const Model *model);

/* Whether it covers a complete index. */
bool model_is_complete(const Model *model);

uint32_t model_lifetime_count(const Model *model);
const Lifetime *model_lifetime(const Model *model, uint32_t serial);

/* The name of a function, system call or interrupt; NULL if the trace does not tell. The caller frees it. */
char *model_callee_name(const Model *model, uint32_t callee);

/* The events from one checkpoint to the next make a stretch. There is at least one. */
uint32_t model_stretch_count(const Model *model);
uint32_t model_stretch_of(const Model *model, uint64_t rank);

/* The state just after the event. The caller frees it. */
State *model_state_at(const Store *store, uint64_t rank);

typedef struct {
	CallKind kind;
	uint64_t entry_rank, return_rank; /* either is RANK_NONE if it is not in the trace */
} Call;

/* The Calls that the event is in, enters or leaves, outermost first, with their returns even if those come
 * later. */
GArray *model_calls_at(const Store *store, uint64_t rank, Context *context);
