#include "analysis/timeline/series.h"

#include "store/block.h"

#include <math.h>

static void entry_free(void *data)
{
	SeriesEntry *entry = data;
	g_free(entry->key);
	track_clear(&entry->states);
	track_clear(&entry->counter);
	g_clear_pointer(&entry->blocks, g_hash_table_unref);
	g_free(entry);
}

static void series_state_free(void *data)
{
	SeriesState *state = data;
	g_free(state->label);
	g_free(state->color);
	g_free(state);
}

static Series *series_new(const Store *store)
{
	Series *series = g_new(Series, 1);
	*series = (Series){
		.heap = heap_new_unnamed(store_derived_folder(store)),
		.entries = g_ptr_array_new_with_free_func(entry_free),
		.states = g_ptr_array_new_with_free_func(series_state_free),
		.entry_by_key = g_hash_table_new(g_str_hash, g_str_equal),
		.state_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.end_ns = TIME_NONE,
	};
	return series;
}

static void series_free(void *data)
{
	Series *series = data;
	g_hash_table_unref(series->entry_by_key);
	g_hash_table_unref(series->state_by_name);
	g_ptr_array_unref(series->entries);
	g_ptr_array_unref(series->states);
	heap_free(series->heap);
	g_free(series);
}

SeriesEntry *series_entry(Series *series, const char *key)
{
	SeriesEntry *entry = g_hash_table_lookup(series->entry_by_key, key);
	if (entry || series->entries->len == SERIES_MAX_KEYS)
		return entry;
	entry = g_new(SeriesEntry, 1);
	*entry = (SeriesEntry){ .key = g_strdup(key), .counter.is_counter = true };
	g_ptr_array_add(series->entries, entry);
	g_hash_table_insert(series->entry_by_key, entry->key, entry);
	return entry;
}

void series_set_counter(Series *series, SeriesEntry *entry, const Event *event, double number)
{
	track_add(&entry->counter, series->heap, event->time_ns, event->rank,
	          track_value_of(isfinite(number) ? number : NAN));
}

static void forget(Series *series, const SeriesSource *source, int64_t time_ns, uint64_t rank)
{
	for (unsigned i = 0; i < series->entries->len; i++) {
		SeriesEntry *entry = series->entries->pdata[i];
		if (entry->states.count)
			track_set(&entry->states, series->heap, time_ns, rank, ACTIVITY_UNKNOWN);
		if (entry->counter.count && source->forgets_counters)
			track_set(&entry->counter, series->heap, time_ns, rank, track_value_of(NAN));
	}
}

/* Applies the losses that come before the event at rank. */
static void follow_losses(Series *series, const SeriesSource *source, const Store *store, uint64_t rank)
{
	size_t count;
	const Loss *losses = store_losses(store, &count);
	for (; series->next_loss < count && losses[series->next_loss].rank <= rank; series->next_loss++) {
		const Loss *loss = &losses[series->next_loss];
		if (loss->kind == LOSS_TIME || loss->rank == 0)
			continue;
		int64_t begin_ns = MAX(loss->begin_ns, store_event(store, loss->rank - 1).time_ns);
		forget(series, source, MIN(begin_ns, store_event(store, loss->rank).time_ns), loss->rank);
	}
}

static bool block_has_any(const Block *block, const bool *concerned)
{
	for (uint32_t i = 0; i < block->class_count; i++)
		if (block->class_counts[i].class_index < store_class_count(block->store) &&
		    concerned[block->class_counts[i].class_index])
			return true;
	return false;
}

static void follow_block(Series *series, const SeriesSource *source, const Block *block,
                         const bool *concerned)
{
	for (uint32_t i = block_has_any(block, concerned) ? 0 : block->event_count; i < block->event_count;
	     i++) {
		if (!concerned[block_class_index(block, i)])
			continue;
		Event event = block_event(block, i);
		follow_losses(series, source, block->store, event.rank);
		if (event.time_ns != TIME_NONE)
			source->follow(series, &event, source->data);
	}
	follow_losses(series, source, block->store, block->first_rank + block->event_count - 1);
	series->end_ns = block->last_ns;
}

bool series_is_current(const Series *series, const Model *model)
{
	return series->next_block >= store_block_count(model_store(model));
}

CacheSlot *series_hold(const Model *model, const SeriesSource *source, int64_t deadline_us)
{
	const Store *store = model_store(model);
	g_autofree char *name = g_strconcat("series ", source->name, NULL);
	CacheSlot *slot = cache_hold(model_cache(model), name);
	if (!slot->value)
		*slot = (CacheSlot){ series_new(store), series_free };
	Series *series = slot->value;
	if (series_is_current(series, model))
		return slot;
	g_autofree bool *concerned = g_new(bool, store_class_count(store));
	for (uint32_t i = 0; i < store_class_count(store); i++)
		concerned[i] = source->concerns(store_class(store, i), source->data);
	do {
		Block block = store_block(store, series->next_block++);
		follow_block(series, source, &block, concerned);
	} while (!series_is_current(series, model) && g_get_monotonic_time() < deadline_us);
	return slot;
}
