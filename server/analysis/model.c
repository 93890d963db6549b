#include "analysis/model.h"

#include "analysis/scribe/scribe.h"

#define MODELS_KEPT 64
#define DERIVED_KEPT 64

/* Checkpoints lie further apart when the state is large, so that they take under two bytes an event. */
#define MIN_CHECKPOINT_EVENTS 65536
#define CHECKPOINT_EVENTS_PER_TASK 36

/* Readers wait for one step at most. */
#define STEP_BLOCKS 16
#define POLL_US 500

/* Most calls return within so many events. */
#define LOOK_AHEAD_EVENTS (1 << 20)

struct Model {
	GMutex building;
	GRWLock lock; /* for all below. It lets readers go first, so one may take it twice. */
	Store *store;
	CallRule *rules;
	Chronicle *chronicle;
	Replay replay;
	Scribe *scribe; /* NULL once the model is complete */
	Names *names;
	Cache *cache;
};

static void stop_building(Model *model)
{
	g_clear_pointer(&model->scribe, scribe_free);
	g_clear_pointer(&model->replay.state, state_free);
}

static void model_clear(void *data)
{
	Model *model = data;
	stop_building(model);
	chronicle_free(model->chronicle);
	g_free(model->rules);
	store_unref(model->store);
	names_free(model->names);
	cache_free(model->cache);
	g_mutex_clear(&model->building);
	g_rw_lock_clear(&model->lock);
}

static void model_unref(void *model)
{
	g_atomic_rc_box_release_full(model, model_clear);
}

static void add_checkpoint(Model *model)
{
	g_autoptr(GString) packed = g_string_new(NULL);
	state_pack(model->replay.state, packed);
	Checkpoint checkpoint = { model->replay.rank, model->replay.next_loss,
		                  heap_add(model->chronicle->heap, packed->str, packed->len), packed->len };
	g_array_append_val(model->chronicle->tables[TABLE_CHECKPOINTS], checkpoint);
}

static void start_building(Model *model)
{
	stop_building(model);
	chronicle_free(model->chronicle);
	model->chronicle = chronicle_new(model->store);
	model->replay = (Replay){ .state = state_new() };
	model->scribe = scribe_new(model->chronicle, model->replay.state);
	add_checkpoint(model);
}

static Model *model_new(const Store *store)
{
	Model *model = g_atomic_rc_box_new0(Model);
	g_mutex_init(&model->building);
	g_rw_lock_init(&model->lock);
	model->store = store_ref(store);
	model->rules = calls_make_rules(store);
	model->names = names_new();
	model->cache = cache_new(DERIVED_KEPT);
	if (!store_is_complete(store) || !(model->chronicle = chronicle_load(store)))
		start_building(model);
	return model;
}

static Model *model_of(const Store *store)
{
	static Cache *models;
	if (g_once_init_enter(&models))
		g_once_init_leave(&models, cache_new(MODELS_KEPT));
	g_autoptr(CacheSlot) slot = cache_hold(models, store_generation(store));
	if (!slot->value)
		*slot = (CacheSlot){ model_new(store), model_unref };
	return g_atomic_rc_box_acquire(slot->value);
}

/* The first return of a function changes how all its entries count, so the model then starts again. */
static void adopt_snapshot(Model *model, const Store *store)
{
	if (store == model->store || store_is_complete(model->store) ||
	    (!store_is_complete(store) && store_event_count(store) <= store_event_count(model->store)))
		return;
	CallRule *rules = calls_make_rules(store);
	bool has_changed = false;
	for (uint32_t i = 0; i < store_class_count(model->store); i++)
		has_changed |= rules[i].step != model->rules[i].step;
	g_free(model->rules);
	model->rules = rules;
	store_unref(model->store);
	model->store = store_ref(store);
	if (has_changed)
		start_building(model);
}

static void take_step(Model *model)
{
	const Store *store = model->store;
	Chronicle *chronicle = model->chronicle;
	uint32_t index = chronicle_count(chronicle, TABLE_BLOCKS);
	for (uint32_t stop = MIN(index + STEP_BLOCKS, store_block_count(store)); index < stop; index++) {
		uint64_t since = model->replay.rank -
		                 chronicle_checkpoint(chronicle, model_stretch_count(model) - 1)->rank;
		if (since >= MAX(MIN_CHECKPOINT_EVENTS,
		                 (uint64_t)model->replay.state->tasks->len * CHECKPOINT_EVENTS_PER_TASK))
			add_checkpoint(model);
		Block block = store_block(store, index);
		scribe_follow_block(model->scribe, &model->replay, model->rules, &block);
	}
	scribe_note_names(model->scribe);
	chronicle_note_owners(chronicle);
	if (index < store_block_count(store) || !store_is_complete(store))
		return;
	scribe_follow_last_losses(model->scribe, &model->replay, store);
	chronicle_save(chronicle, store);
	stop_building(model);
}

static bool covers(const Model *model, const Store *store, uint64_t event_count)
{
	return model_is_complete(model) ||
	       (!store_is_complete(store) && model->chronicle->event_count >= event_count);
}

static Model *open_covering(const Store *store, uint64_t event_count, int64_t deadline_us)
{
	Model *model = model_of(store);
	for (;;) {
		g_rw_lock_reader_lock(&model->lock);
		if (covers(model, store, event_count) || g_get_monotonic_time() >= deadline_us)
			return model;
		g_rw_lock_reader_unlock(&model->lock);
		if (!g_mutex_trylock(&model->building)) {
			g_usleep(POLL_US);
			continue;
		}
		if (!covers(model, store, event_count)) {
			g_autoptr(GRWLockWriterLocker) locker = g_rw_lock_writer_locker_new(&model->lock);
			adopt_snapshot(model, store);
			take_step(model);
		}
		g_mutex_unlock(&model->building);
	}
}

Model *model_open_by(const Store *store, int64_t deadline_us)
{
	return open_covering(store, store_event_count(store), deadline_us);
}

Model *model_open_past(const Store *store, uint64_t rank)
{
	return open_covering(store, MIN(rank + LOOK_AHEAD_EVENTS, store_event_count(store)), INT64_MAX);
}

Model *model_open(const Store *store)
{
	return model_open_by(store, INT64_MAX);
}

void model_close(Model *model)
{
	g_rw_lock_reader_unlock(&model->lock);
	model_unref(model);
}

bool model_advance(const Store *store, int64_t deadline_us, uint64_t *events_done)
{
	g_autoptr(Model) model = model_open_by(store, deadline_us);
	*events_done = model->chronicle->event_count;
	return covers(model, store, store_event_count(store));
}

const Store *model_store(const Model *model)
{
	return model->store;
}

const Chronicle *model_chronicle(const Model *model)
{
	return model->chronicle;
}

const CallRule *model_rules(const Model *model)
{
	return model->rules;
}

Names *model_names(const Model *model)
{
	return model->names;
}

Cache *model_cache(const Model *model)
{
	return model->cache;
}

bool model_is_complete(const Model *model)
{
	return !model->scribe;
}

uint32_t model_lifetime_count(const Model *model)
{
	return chronicle_count(model->chronicle, TABLE_LIFETIMES);
}

const Lifetime *model_lifetime(const Model *model, uint32_t serial)
{
	return chronicle_lifetime(model->chronicle, serial);
}

char *model_callee_name(const Model *model, uint32_t callee)
{
	if (!callee)
		return NULL;
	const Callee *known = chronicle_callee(model->chronicle, callee);
	Event entry = store_event(model->store, known->rank);
	return known->address ? g_strdup(names_of_address(model->names, model->store, &entry, known->address))
	                      : calls_name(&entry, known->kind);
}

uint32_t model_stretch_count(const Model *model)
{
	return chronicle_count(model->chronicle, TABLE_CHECKPOINTS);
}

uint32_t model_stretch_of(const Model *model, uint64_t rank)
{
	uint32_t low = 0, high = model_stretch_count(model);
	while (high - low > 1) {
		uint32_t middle = low + (high - low) / 2;
		if (chronicle_checkpoint(model->chronicle, middle)->rank <= rank)
			low = middle;
		else
			high = middle;
	}
	return low;
}
