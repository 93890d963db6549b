#include "view/latest.h"

#include "base/order.h"
#include "view/scan.h"

/* Work is counted in key updates; a block's scan costs about as much as this many. */
#define BLOCK_WORK 64
#define FIRST_CHECKPOINT_WORK 512
#define MAX_SAVED_ENTRIES (1 << 18)

typedef struct {
	uint64_t end_rank;
	GArray *entries; /* least recently updated first */
} Checkpoint;

struct LatestIndex {
	GArray *checkpoints;
	size_t saved_entries;
	size_t checkpoint_work;
};

typedef struct {
	LatestEntry entry;
	GList link;
} Live;

typedef struct {
	LatestIndex *index;
	const Query *query;
	GPtrArray *matchers; /* the query's, then one for each until */
	GHashTable *by_key;  /* of Live */
	GQueue by_update;
	GString *key;
	size_t work; /* since the last checkpoint */
} Replay;

int place_compare(Place a, Place b)
{
	return a.rank != b.rank ? ORDER(a.rank, b.rank) : ORDER(a.item, b.item);
}

static void clear_entry(void *entry)
{
	g_ref_string_release(((LatestEntry *)entry)->key);
}

static void clear_checkpoint(void *checkpoint)
{
	g_array_unref(((Checkpoint *)checkpoint)->entries);
}

LatestIndex *latest_index_new(void)
{
	LatestIndex *index = g_new0(LatestIndex, 1);
	index->checkpoints = g_array_new(false, false, sizeof(Checkpoint));
	g_array_set_clear_func(index->checkpoints, clear_checkpoint);
	index->checkpoint_work = FIRST_CHECKPOINT_WORK;
	return index;
}

void latest_index_free(LatestIndex *index)
{
	g_array_unref(index->checkpoints);
	g_free(index);
}

static void free_live(void *live)
{
	clear_entry(&((Live *)live)->entry);
	g_free(live);
}

static void add_live(Replay *replay, LatestEntry entry)
{
	Live *live = g_new0(Live, 1);
	live->entry = entry;
	live->link.data = live;
	g_hash_table_insert(replay->by_key, entry.key, live);
	g_queue_push_tail_link(&replay->by_update, &live->link);
}

static void remove_live(Replay *replay, Live *live)
{
	g_queue_unlink(&replay->by_update, &live->link);
	g_hash_table_remove(replay->by_key, live->entry.key);
}

static void update(Replay *replay, const Event *event, const Value *item, uint32_t item_number)
{
	replay->work++;
	if (!key_text(replay->query->selector.key, event, item, KEY_IDENTITY, replay->key))
		return;
	Place place = { event->rank, item_number };
	Live *live = g_hash_table_lookup(replay->by_key, replay->key->str);
	if (live) {
		live->entry.newest = place;
		g_queue_unlink(&replay->by_update, &live->link);
		g_queue_push_tail_link(&replay->by_update, &live->link);
		return;
	}
	if (replay->by_update.length == replay->query->max)
		remove_live(replay, g_queue_peek_head(&replay->by_update));
	add_live(replay, (LatestEntry){ g_ref_string_new(replay->key->str), place, place });
}

static void apply_match(Replay *replay, const Event *event)
{
	Value list;
	if (!replay->query->each) {
		update(replay, event, NULL, 0);
	} else if (key_value(replay->query->each, event, &list) && list.type->kind == TYPE_ARRAY) {
		uint32_t number = 0;
		for (Children item = value_children(list); children_next(&item); number++)
			update(replay, event, &item.value, number);
	}
}

static void apply_until(Replay *replay, const Selector *until, const Event *event)
{
	replay->work++;
	Live *live = key_text(until->key, event, NULL, KEY_IDENTITY, replay->key)
	                     ? g_hash_table_lookup(replay->by_key, replay->key->str)
	                     : NULL;
	if (live)
		remove_live(replay, live);
}

static GArray *copy_entries(const Replay *replay)
{
	GArray *entries = g_array_sized_new(false, false, sizeof(LatestEntry), replay->by_update.length);
	g_array_set_clear_func(entries, clear_entry);
	for (const GList *link = replay->by_update.head; link; link = link->next) {
		LatestEntry entry = ((Live *)link->data)->entry;
		g_ref_string_acquire(entry.key);
		g_array_append_val(entries, entry);
	}
	return entries;
}

static void drop_every_other_checkpoint(LatestIndex *index)
{
	for (int i = (int)index->checkpoints->len - 2; i >= 0; i -= 2) {
		index->saved_entries -= g_array_index(index->checkpoints, Checkpoint, i).entries->len + 1;
		g_array_remove_index(index->checkpoints, i);
	}
	index->checkpoint_work *= 2;
}

static void save_if_due(Replay *replay, uint64_t end_rank)
{
	LatestIndex *index = replay->index;
	GArray *checkpoints = index->checkpoints;
	if (replay->work < index->checkpoint_work ||
	    (checkpoints->len &&
	     g_array_index(checkpoints, Checkpoint, checkpoints->len - 1).end_rank >= end_rank))
		return;
	Checkpoint checkpoint = { end_rank, copy_entries(replay) };
	g_array_append_val(checkpoints, checkpoint);
	replay->work = 0;
	index->saved_entries += checkpoint.entries->len + 1;
	if (index->saved_entries > MAX_SAVED_ENTRIES)
		drop_every_other_checkpoint(index);
}

/* Starts from the last checkpoint at or before end_rank, and returns its rank. */
static uint64_t restore(Replay *replay, uint64_t end_rank)
{
	const GArray *checkpoints = replay->index->checkpoints;
	unsigned low = 0;
	for (unsigned high = checkpoints->len; low < high;) {
		unsigned middle = (low + high) / 2;
		if (g_array_index(checkpoints, Checkpoint, middle).end_rank <= end_rank)
			low = middle + 1;
		else
			high = middle;
	}
	if (low == 0)
		return 0;
	const Checkpoint *checkpoint = &g_array_index(checkpoints, Checkpoint, low - 1);
	for (unsigned i = 0; i < checkpoint->entries->len; i++) {
		LatestEntry entry = g_array_index(checkpoint->entries, LatestEntry, i);
		g_ref_string_acquire(entry.key);
		add_live(replay, entry);
	}
	return checkpoint->end_rank;
}

static bool replay_block(Replay *replay, const Block *block, uint32_t begin, uint32_t end,
                         int64_t deadline_us)
{
	uint16_t matched_by[BLOCK_MAX_EVENTS] = { 0 }; /* a bit for each matcher */
	uint16_t hits[BLOCK_MAX_EVENTS];
	for (unsigned m = 0; m < replay->matchers->len; m++) {
		int count = scan_block(replay->matchers->pdata[m], block, begin, end, deadline_us, hits);
		if (count == SCAN_LATE)
			return false;
		for (int i = 0; i < count; i++)
			matched_by[hits[i]] |= 1 << m;
	}

	replay->work += BLOCK_WORK;
	for (uint32_t i = begin; i < end; i++) {
		if (!matched_by[i])
			continue;
		Event event = block_event(block, i);
		if (matched_by[i] & 1)
			apply_match(replay, &event);
		for (unsigned m = 1; m < replay->matchers->len; m++)
			if (matched_by[i] & 1 << m)
				apply_until(replay, &g_array_index(replay->query->untils, Selector, m - 1),
				            &event);
		save_if_due(replay, event.rank + 1);
	}
	save_if_due(replay, block->first_rank + end);
	return true;
}

static int compare_since(const void *a, const void *b)
{
	return place_compare(((const LatestEntry *)a)->since, ((const LatestEntry *)b)->since);
}

GArray *latest_find(LatestIndex *index, const Query *query, const Store *store, uint64_t end_rank,
                    int64_t deadline_us)
{
	g_autoptr(GPtrArray) matchers = g_ptr_array_new_with_free_func((GDestroyNotify)matcher_free);
	g_ptr_array_add(matchers, matcher_new(query->selector.filter, store));
	for (unsigned i = 0; i < query->untils->len; i++)
		g_ptr_array_add(matchers,
		                matcher_new(g_array_index(query->untils, Selector, i).filter, store));
	g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_live);
	g_autoptr(GString) key = g_string_new(NULL);
	Replay replay = {
		.index = index, .query = query, .matchers = matchers, .by_key = by_key, .key = key
	};

	if (matcher_is_empty(matchers->pdata[0]))
		return copy_entries(&replay);
	for (uint64_t rank = restore(&replay, end_rank); rank < end_rank;) {
		Block block = store_block(store, store_block_of(store, rank));
		uint32_t end = MIN(block.event_count, end_rank - block.first_rank);
		if (!replay_block(&replay, &block, rank - block.first_rank, end, deadline_us))
			return NULL;
		rank = block.first_rank + end;
	}
	GArray *entries = copy_entries(&replay);
	g_array_sort(entries, compare_since);
	return entries;
}
