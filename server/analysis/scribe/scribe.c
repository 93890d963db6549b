#include "analysis/scribe/scribe.h"

#include "analysis/scribe/lookahead.h"
#include "analysis/scribe/shortcut.h"

Scribe *scribe_new(Chronicle *chronicle, State *state)
{
	Scribe *scribe = g_new(Scribe, 1);
	*scribe = (Scribe){
		.chronicle = chronicle,
		.state = state,
		.now.time_ns = TIME_NONE,
		.begin_ns = TIME_NONE,
		.notes = g_array_new(false, false, sizeof(FrameNote)),
		.shown_tasks = g_array_new(false, true, sizeof(uint32_t)),
		.device_ranks = g_array_new(false, true, sizeof(uint64_t)),
		.shortcuts = g_array_new(false, true, sizeof(Shortcut)),
		.origin_cpus = g_array_new(false, false, sizeof(int32_t)),
	};
	callees_init(&scribe->callees);
	state->listener =
	        (Listener){ scribe_on_state_ending, scribe_on_call_ended, scribe, scribe_on_call_begun };
	return scribe;
}

void scribe_free(Scribe *scribe)
{
	if (!scribe)
		return;
	callees_clear(&scribe->callees);
	g_array_unref(scribe->notes);
	g_array_unref(scribe->shown_tasks);
	g_array_unref(scribe->device_ranks);
	g_array_unref(scribe->shortcuts);
	g_array_unref(scribe->origin_cpus);
	g_free(scribe->touched);
	g_free(scribe);
}

void scribe_follow_last_losses(Scribe *scribe, Replay *replay, const Store *store)
{
	scribe->store = store;
	scribe_follow_losses(scribe, replay, store_end_ns(store));
}

static void write_stream_counts(const Scribe *scribe, const Block *block)
{
	uint32_t origin_count = store_origin_count(block->store), count = 0;
	g_autofree uint16_t *by_origin = g_new0(uint16_t, origin_count + 1); /* the last is for damage */
	const Column origins = block->origins;
	for (uint32_t i = 0, end = block->event_count; i < end; i++)
		by_origin[MIN(column_at(origins, i), origin_count)]++;
	StreamCount streams[BLOCK_MAX_EVENTS];
	for (uint32_t origin = 0; origin < origin_count; origin++)
		if (by_origin[origin])
			streams[count++] = (StreamCount){ store_origin(block->store, origin)->stream,
				                          by_origin[origin] };
	BlockStreams entry = { heap_add(scribe->chronicle->heap, streams, count * sizeof *streams), count };
	g_array_append_val(scribe->chronicle->tables[TABLE_BLOCKS], entry);
}

/* The block's events from first to before end, with no loss among them. */
static __attribute__((flatten)) void follow_batch(Scribe *scribe, const CallRule *rules, const Block *block,
                                                  uint32_t first, uint32_t end)
{
	const Shortcut *shortcuts[LOOKAHEAD_EVENTS];
	uint16_t places[LOOKAHEAD_EVENTS] = { 0 };
	uint32_t count = 0;
	for (uint32_t i = first; i < end; i++) {
		places[count] = i;
		count += (shortcuts[i - first] = shortcut_of(scribe, block, i))->kind == SHORTCUT_NONE;
	}
	Event events[LOOKAHEAD_EVENTS], *next = events;
	block_read_chosen(block, places, count, events);
	look_ahead(scribe, events, count);
	for (uint32_t i = first; i < end; i++) {
		const Shortcut *shortcut = shortcuts[i - first];
		if (shortcut->kind == SHORTCUT_NONE) {
			scribe_follow_event(scribe, rules, next++);
		} else if (G_UNLIKELY(!shortcut_take(scribe, shortcut, block, i))) {
			Event event = block_event(block, i);
			scribe_follow_event(scribe, rules, &event);
		}
	}
	scribe->now.time_ns = block_time_ns(block, end - 1);
}

void scribe_follow_block(Scribe *scribe, Replay *replay, const CallRule *rules, const Block *block)
{
	Chronicle *chronicle = scribe->chronicle;
	scribe->store = block->store;
	scribe->checkpoint_rank =
	        chronicle_checkpoint(chronicle, chronicle_count(chronicle, TABLE_CHECKPOINTS) - 1)->rank;
	if (scribe->begin_ns == TIME_NONE)
		scribe->begin_ns = store_begin_ns(block->store);
	shortcuts_prepare(scribe, rules, block);
	for (uint32_t first = 0, end; first < block->event_count; first = end) {
		uint64_t loss_rank = scribe_follow_losses(scribe, replay, block_time_ns(block, first));
		end = MIN(MIN(first + LOOKAHEAD_EVENTS, block->event_count), loss_rank - block->first_rank);
		follow_batch(scribe, rules, block, first, end);
		replay->rank = block->first_rank + end;
	}
	write_stream_counts(scribe, block);
	chronicle->event_count = replay->rank;
	chronicle->end_ns = block->last_ns;
}
