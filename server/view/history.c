#include "view/history.h"

#include "view/scan.h"
#include "view/shortcut.h"

#define SUMMARY_BITS 1024

/* A bit for the hash of each key among a block's matches. */
typedef struct {
	bool is_known;
	uint8_t keys[SUMMARY_BITS / 8];
} Summary;

struct HistoryIndex {
	GArray *summaries;
	bool was_late; /* a shortcut learns nothing, so the next search does without */
};

typedef struct {
	HistoryIndex *index;
	const Store *store;
	const HistoryRange *range;
	const Matcher *matcher;
	Shortcut *shortcut; /* may be NULL */
	GString *key;
	int64_t deadline_us;
	GArray *ranks;
} Search;

HistoryIndex *history_index_new(void)
{
	HistoryIndex *index = g_new0(HistoryIndex, 1);
	index->summaries = g_array_new(false, true, sizeof(Summary));
	return index;
}

void history_index_free(HistoryIndex *index)
{
	g_array_unref(index->summaries);
	g_free(index);
}

static unsigned bit_of(const char *key)
{
	return g_str_hash(key) % SUMMARY_BITS;
}

/* Keeps the hits that have the wanted key, and notes all their keys. */
static int keep_wanted(Search *search, const Block *block, uint16_t *hits, int count, Summary *summary)
{
	const Key *key = search->range->selector->key;
	summary->is_known = true;
	if (!key) {
		memset(summary->keys, count ? 0xff : 0, sizeof summary->keys);
		return count;
	}
	int kept = 0;
	for (int i = 0; i < count; i++) {
		Event event = block_event(block, hits[i]);
		if (!key_text(key, &event, NULL, KEY_IDENTITY, search->key))
			continue;
		unsigned bit = bit_of(search->key->str);
		summary->keys[bit / 8] |= 1 << bit % 8;
		if (g_str_equal(search->key->str, search->range->key))
			hits[kept++] = hits[i];
	}
	return kept;
}

/* The positions of the block's matches that have the wanted key, or SCAN_LATE. */
static int scan(Search *search, const Block *block, Summary *summary, uint16_t hits[BLOCK_MAX_EVENTS])
{
	if (search->shortcut && shortcut_skips(search->shortcut, block))
		return 0;
	int count = scan_block(search->matcher, block, 0, block->event_count, search->deadline_us, hits);
	return count == SCAN_LATE ? SCAN_LATE
	                          : keep_wanted(search, block, hits, count,
	                                        search->shortcut ? &(Summary){ 0 } : summary);
}

static bool collect(Search *search, int direction, uint32_t wanted)
{
	uint64_t origin = search->range->rank;
	unsigned bit = bit_of(search->range->key);
	int64_t block_count = store_block_count(search->store);
	for (int64_t at = store_block_of(search->store, origin); wanted > 0 && at >= 0 && at < block_count;
	     at += direction) {
		Summary *summary = &g_array_index(search->index->summaries, Summary, at);
		if (summary->is_known && !(summary->keys[bit / 8] & 1 << bit % 8))
			continue;
		Block block = store_block(search->store, at);
		uint16_t hits[BLOCK_MAX_EVENTS];
		int count = scan(search, &block, summary, hits);
		if (count == SCAN_LATE)
			return false;
		for (int i = 0; i < count && wanted > 0; i++) {
			uint64_t rank = block.first_rank + hits[direction > 0 ? i : count - 1 - i];
			if ((rank > origin) != (direction > 0))
				continue;
			g_array_insert_val(search->ranks, direction > 0 ? search->ranks->len : 0, rank);
			wanted--;
		}
	}
	return true;
}

GArray *history_find(HistoryIndex *index, const Store *store, const HistoryRange *range, int64_t deadline_us)
{
	g_autoptr(GArray) ranks = g_array_new(false, false, sizeof(uint64_t));
	g_autoptr(Matcher) matcher = matcher_new(range->selector->filter, store);
	if (matcher_is_empty(matcher))
		return g_steal_pointer(&ranks);
	g_autoptr(Shortcut) shortcut =
	        index->was_late ? NULL : shortcut_new(range->selector, range->key, matcher, store);
	if (shortcut && matcher_is_empty(shortcut_matcher(shortcut)))
		return g_steal_pointer(&ranks);
	if (index->summaries->len < store_block_count(store))
		g_array_set_size(index->summaries, store_block_count(store));
	g_autoptr(GString) key = g_string_new(NULL);
	Search search = { index,    store, range,       shortcut ? shortcut_matcher(shortcut) : matcher,
		          shortcut, key,   deadline_us, ranks };
	if (collect(&search, -1, range->before) && collect(&search, +1, range->after))
		return g_steal_pointer(&ranks);
	index->was_late = true;
	return NULL;
}
