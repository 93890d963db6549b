#include "analysis/model.h"

#include "analysis/replay.h"
#include "analysis/scheduling.h"

/* Checkpoints lie further apart when the state is large, so that they take about a byte an event. */
#define MIN_CHECKPOINT_EVENTS 32768
#define CHECKPOINT_EVENTS_PER_TASK 128
#define EVENTS_AT_A_TIME 256

typedef struct {
	GMutex lock;
	uint32_t class_count;
	CallRule *rules;
	GArray *checkpoints;    /* of Replay; the first is at rank 0 */
	GHashTable *long_calls; /* entry rank to return rank, for the calls that were open at a checkpoint */
	uint64_t searched_to;   /* long_calls is whole up to this rank, which is past the last checkpoint */
	Replay recent; /* where the last request was: the next is often there too, or a step further */
} Model;

struct Models {
	GMutex lock;
	GHashTable *by_generation;
};

static void model_free(void *data)
{
	Model *model = data;
	g_mutex_clear(&model->lock);
	replay_clear(&model->recent);
	g_free(model->rules);
	g_array_unref(model->checkpoints);
	g_hash_table_unref(model->long_calls);
	g_free(model);
}

Models *models_new(void)
{
	Models *models = g_new0(Models, 1);
	g_mutex_init(&models->lock);
	models->by_generation = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, model_free);
	return models;
}

void models_free(Models *models)
{
	if (!models)
		return;
	g_mutex_clear(&models->lock);
	g_hash_table_unref(models->by_generation);
	g_free(models);
}

static Model *model_of(Models *models, const Store *store)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&models->lock);
	Model *model = g_hash_table_lookup(models->by_generation, store_generation(store));
	if (model)
		return model;
	model = g_new0(Model, 1);
	g_mutex_init(&model->lock);
	model->checkpoints = g_array_new(false, false, sizeof(Replay));
	g_array_set_clear_func(model->checkpoints, (GDestroyNotify)replay_clear);
	model->long_calls = g_hash_table_new(NULL, NULL);
	g_hash_table_insert(models->by_generation, g_strdup(store_generation(store)), model);
	return model;
}

/* A class that indexing has added since may be a function's return, which changes how its entries count. */
static void update_rules(Model *model, const Store *store)
{
	if (model->checkpoints->len && store_class_count(store) <= model->class_count)
		return;
	g_free(model->rules);
	model->rules = calls_make_rules(store);
	model->class_count = store_class_count(store);
	g_hash_table_remove_all(model->long_calls);
	model->searched_to = model->recent.rank = 0;
	g_array_append_vals(g_array_set_size(model->checkpoints, 0), &(Replay){ state_new(), 0, 0 }, 1);
}

static const Replay *last_checkpoint(const Model *model)
{
	return &g_array_index(model->checkpoints, Replay, model->checkpoints->len - 1);
}

static Replay resume(const Replay *checkpoint)
{
	return (Replay){ state_copy(checkpoint->state), checkpoint->rank, checkpoint->next_loss };
}

static uint64_t rank_of_next(const Replay *checkpoint)
{
	return checkpoint->rank + MAX(MIN_CHECKPOINT_EVENTS,
	                              (uint64_t)checkpoint->state->tasks->len * CHECKPOINT_EVENTS_PER_TASK);
}

static void note_long_call(G_GNUC_UNUSED State *state, const Frame *frame, const Event *end, void *data)
{
	const Model *model = data;
	if (frame->entry_rank < last_checkpoint(model)->rank)
		g_hash_table_insert(model->long_calls, GSIZE_TO_POINTER(frame->entry_rank),
		                    GSIZE_TO_POINTER(end ? end->rank : RANK_NONE));
}

/* Replays the stretch after the last checkpoint, and adds one unless the snapshot ends first. */
static void extend(Model *model, const Store *store)
{
	uint64_t end_rank = rank_of_next(last_checkpoint(model));
	Replay replay = resume(last_checkpoint(model));
	replay.state->listener = (Listener){ .call_ended = note_long_call, .data = model };
	replay_to(&replay, model->rules, store, MIN(end_rank, store_event_count(store)));
	if (replay.rank < end_rank) {
		model->searched_to = MAX(model->searched_to, replay.rank);
		replay_clear(&replay);
		return;
	}
	g_array_append_val(model->checkpoints, replay);
}

/* The state just before the event; *stretch_end is where the next checkpoint lies or will lie. */
static Replay seek(Model *model, const Store *store, uint64_t rank, uint64_t *stretch_end)
{
	update_rules(model, store);
	while (rank_of_next(last_checkpoint(model)) <= rank)
		extend(model, store);
	const Replay *checkpoint = last_checkpoint(model);
	while (checkpoint->rank > rank)
		checkpoint--;
	*stretch_end = rank_of_next(checkpoint);
	if (model->recent.rank <= checkpoint->rank || model->recent.rank > rank) {
		replay_clear(&model->recent);
		model->recent = resume(checkpoint);
	}
	replay_to(&model->recent, model->rules, store, rank);
	replay_losses(&model->recent, store);
	return resume(&model->recent);
}

State *model_state_at(Models *models, const Store *store, uint64_t rank)
{
	Model *model = model_of(models, store);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&model->lock);
	Replay replay = seek(model, store, rank, &(uint64_t){ 0 });
	replay_to(&replay, model->rules, store, rank + 1);
	return replay.state;
}

typedef struct {
	GArray *calls;
	unsigned open_count; /* the first so many have not ended yet */
} Watch;

static void note_watched_call(G_GNUC_UNUSED State *state, const Frame *frame, const Event *end, void *data)
{
	Watch *watch = data;
	if (watch->open_count &&
	    g_array_index(watch->calls, Call, watch->open_count - 1).entry_rank == frame->entry_rank)
		g_array_index(watch->calls, Call, --watch->open_count).return_rank =
		        end ? end->rank : RANK_NONE;
}

static void find_long_return(Model *model, const Store *store, Call *call)
{
	void *found;
	while (!g_hash_table_lookup_extended(model->long_calls, GSIZE_TO_POINTER(call->entry_rank), NULL,
	                                     &found)) {
		if (model->searched_to >= store_event_count(store))
			return;
		extend(model, store);
	}
	if (GPOINTER_TO_SIZE(found) < store_event_count(store))
		call->return_rank = GPOINTER_TO_SIZE(found);
}

/* Follows the open calls to the end of their stretch; the table of long calls has the rest. */
static void find_returns(Model *model, const Store *store, Replay *replay, uint64_t stretch_end, Watch *watch)
{
	replay->state->listener = (Listener){ .call_ended = note_watched_call, .data = watch };
	uint64_t end_rank = MIN(stretch_end, store_event_count(store));
	while (watch->open_count && replay->rank < end_rank)
		replay_to(replay, model->rules, store, MIN(replay->rank + EVENTS_AT_A_TIME, end_rank));
	for (unsigned i = 0; end_rank < store_event_count(store) && i < watch->open_count; i++)
		find_long_return(model, store, &g_array_index(watch->calls, Call, i));
}

GArray *model_calls_at(Models *models, const Store *store, uint64_t rank, Context *context)
{
	Model *model = model_of(models, store);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&model->lock);
	uint64_t stretch_end;
	g_auto(Replay) replay = seek(model, store, rank, &stretch_end);
	State *state = replay.state;
	Event event = store_event(store, rank);
	const CallRule *rule = &model->rules[event.class->index];
	*context = calls_context(state, rule, &event);
	uint32_t task = scheduling_note_runner(state, &event);
	const uint32_t *stack = calls_stack(state, *context, task, event.cpu);
	uint32_t entry = stack && rule->step == CALL_STEP_LEAVE
	                         ? calls_find_entry(state, *stack, rule, &event)
	                         : INDEX_NONE;
	Call own = rule->step == CALL_STEP_LEAVE
	                   ? (Call){ rule->kind,
		                     entry == INDEX_NONE ? RANK_NONE : state_frame(state, entry)->entry_rank,
		                     rank }
	                   : (Call){ rule->kind, rank, RANK_NONE };

	replay_to(&replay, model->rules, store, rank + 1);
	stack = calls_stack(state, *context, task, event.cpu);
	GArray *calls = g_array_new(false, false, sizeof(Call));
	for (uint32_t i = stack ? *stack : INDEX_NONE; i != INDEX_NONE; i = state_frame(state, i)->caller)
		g_array_prepend_vals(
		        calls,
		        &(Call){ state_frame(state, i)->kind, state_frame(state, i)->entry_rank, RANK_NONE },
		        1);
	Watch watch = { calls, calls->len };
	if (rule->step != CALL_STEP_NONE && !(stack && rule->step == CALL_STEP_ENTER))
		g_array_append_val(calls, own);
	find_returns(model, store, &replay, stretch_end, &watch);
	return calls;
}
