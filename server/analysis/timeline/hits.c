#include "analysis/timeline/hits.h"

#include "base/parallel.h"

#include <stdatomic.h>

#define FILTERS_KEPT 4

typedef struct {
	bool is_scanned;
	uint64_t *bits;
} BlockHits;

struct Hits {
	char *filter_text;
	GArray *blocks;

	/* For as long as it is held: */
	const Store *store;
	Matcher *matcher;
	uint32_t first_block;
	int64_t deadline_us;
	atomic_bool is_partial;
};

static void block_hits_clear(void *block)
{
	g_free(((BlockHits *)block)->bits);
}

static Hits *hits_new(const char *filter_text)
{
	Hits *hits = g_new0(Hits, 1);
	hits->filter_text = g_strdup(filter_text);
	hits->blocks = g_array_new(false, true, sizeof(BlockHits));
	g_array_set_clear_func(hits->blocks, block_hits_clear);
	return hits;
}

static void hits_free(void *data)
{
	Hits *hits = data;
	g_array_unref(hits->blocks);
	g_free(hits->filter_text);
	g_free(hits);
}

static void scan_block(uint32_t piece, G_GNUC_UNUSED uint32_t worker, void *data)
{
	Hits *hits = data;
	BlockHits *found = &g_array_index(hits->blocks, BlockHits, hits->first_block + piece);
	if (found->is_scanned || hits->is_partial)
		return;
	Block block = store_block(hits->store, hits->first_block + piece);
	uint16_t positions[BLOCK_MAX_EVENTS];
	uint32_t count = matcher_scan_block(hits->matcher, &block, positions);
	*found = (BlockHits){ true, count ? g_new0(uint64_t, (block.event_count + 63) / 64) : NULL };
	for (uint32_t i = 0; i < count; i++)
		found->bits[positions[i] / 64] |= (uint64_t)1 << positions[i] % 64;
	if (g_get_monotonic_time() > hits->deadline_us)
		hits->is_partial = true;
}

CacheSlot *hits_hold(Timeline *timeline, const DrawRequest *request)
{
	const Store *store = model_store(timeline->model);
	g_autofree char *name = g_strdup_printf("hits %u", g_str_hash(request->filter_text) % FILTERS_KEPT);
	CacheSlot *slot = cache_hold(model_cache(timeline->model), name);
	if (slot->value && !g_str_equal(((Hits *)slot->value)->filter_text, request->filter_text))
		g_clear_pointer(&slot->value, hits_free);
	if (!slot->value)
		*slot = (CacheSlot){ hits_new(request->filter_text), hits_free };
	Hits *hits = slot->value;
	g_array_set_size(hits->blocks, store_block_count(store));
	hits->store = store;
	hits->deadline_us = timeline->deadline_us;
	hits->is_partial = false;

	uint64_t rank = store_rank_at(store, request->grid.begin_ns),
	         end_rank = store_rank_at(store, request->grid.end_ns);
	if (rank == end_rank)
		return slot;
	hits->first_block = store_block_of(store, rank);
	hits->matcher = matcher_new(request->filter, store);
	parallel_for(store_block_of(store, end_rank - 1) + 1 - hits->first_block, scan_block, hits);
	g_clear_pointer(&hits->matcher, matcher_free);
	timeline->is_partial |= hits->is_partial;
	return slot;
}

const uint64_t *hits_in_block(const Hits *hits, uint32_t block)
{
	return g_array_index(hits->blocks, BlockHits, block).bits;
}

bool hits_test(HitsReader *reader, uint64_t rank)
{
	const Store *store = reader->hits->store;
	if (rank - reader->first_rank >= reader->event_count) {
		if (rank >= store_event_count(store))
			return false;
		uint32_t index = store_block_of(store, rank);
		Block block = store_block(store, index);
		*reader = (HitsReader){ reader->hits, block.first_rank, block.event_count,
			                hits_in_block(reader->hits, index) };
	}
	uint64_t position = rank - reader->first_rank;
	return reader->bits && reader->bits[position / 64] >> position % 64 & 1;
}
