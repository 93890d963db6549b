#include "query/matches.h"

#include <stdatomic.h>

#define BLOCKS_PER_THREAD 64
#define MAX_THREADS 32
#define SPARE_COUNTING_US 100000

struct Matches {
	Filter *filter;
	GMutex lock;
	GArray *before; /* for each counted block and for the end of the last, the matches before it */
};

typedef struct {
	const Store *store;
	const Matcher *matcher;
	uint64_t *counts; /* indexed by block */
	atomic_uint next_block;
	uint32_t end_block;
} Round;

Matches *matches_new(const char *filter_text, FilterSpan *fault, GError **error)
{
	Filter *filter = filter_parse(filter_text, fault, error);
	if (!filter)
		return NULL;
	Matches *matches = g_atomic_rc_box_new0(Matches);
	matches->filter = filter;
	g_mutex_init(&matches->lock);
	matches->before = g_array_set_size(g_array_new(false, true, sizeof(uint64_t)), 1);
	return matches;
}

Matches *matches_ref(Matches *matches)
{
	return g_atomic_rc_box_acquire(matches);
}

static void matches_clear(void *data)
{
	Matches *matches = data;
	filter_free(matches->filter);
	g_mutex_clear(&matches->lock);
	g_array_unref(matches->before);
}

void matches_unref(Matches *matches)
{
	g_atomic_rc_box_release_full(matches, matches_clear);
}

static uint64_t matches_before(const Matches *matches, uint32_t block)
{
	return g_array_index(matches->before, uint64_t, block);
}

/* Another request may have counted further, in a later snapshot. */
static uint32_t counted_blocks(const Matches *matches, const Store *store)
{
	return MIN(matches->before->len - 1, store_block_count(store));
}

static void *count_blocks(void *data)
{
	Round *round = data;
	for (uint32_t index; (index = atomic_fetch_add(&round->next_block, 1)) < round->end_block;) {
		Block block = store_block(round->store, index);
		round->counts[index] = matcher_count_block(round->matcher, &block);
	}
	return NULL;
}

/* Counts some more blocks. False if none was left. */
static bool count_round(Matches *matches, const Store *store, const Matcher *matcher)
{
	uint32_t first = counted_blocks(matches, store), left = store_block_count(store) - first;
	if (left == 0)
		return false;
	uint32_t thread_count = MIN(MIN(g_get_num_processors(), MAX_THREADS), 1 + left / BLOCKS_PER_THREAD);
	uint32_t end = first + MIN(left, thread_count * BLOCKS_PER_THREAD);
	uint64_t *before = (uint64_t *)g_array_set_size(matches->before, end + 1)->data;

	Round round = { store, matcher, before + 1, first, end };
	GThread *threads[MAX_THREADS];
	for (uint32_t i = 1; i < thread_count; i++)
		threads[i] = g_thread_try_new("count", count_blocks, &round, NULL);
	count_blocks(&round);
	for (uint32_t i = 1; i < thread_count; i++)
		if (threads[i])
			g_thread_join(threads[i]);
	for (uint32_t block = first; block < end; block++)
		before[block + 1] += before[block];
	return true;
}

static uint64_t offset_of_rank(Matches *matches, const Store *store, const Matcher *matcher, uint64_t rank)
{
	uint32_t index =
	        rank < store_event_count(store) ? store_block_of(store, rank) : store_block_count(store);
	while (counted_blocks(matches, store) < index)
		count_round(matches, store, matcher);
	uint64_t offset = matches_before(matches, index);
	if (index == store_block_count(store))
		return offset;

	Block block = store_block(store, index);
	uint16_t hits[BLOCK_MAX_EVENTS];
	uint32_t count = matcher_scan_block(matcher, &block, hits);
	for (uint32_t i = 0; i < count && block.first_rank + hits[i] < rank; i++)
		offset++;
	return offset;
}

/* The block that holds the match at offset, which must have been counted. */
static uint32_t block_of_offset(const Matches *matches, const Store *store, uint64_t offset)
{
	uint32_t low = 0, high = counted_blocks(matches, store);
	while (high - low > 1) {
		uint32_t middle = low + (high - low) / 2;
		if (matches_before(matches, middle) <= offset)
			low = middle;
		else
			high = middle;
	}
	return low;
}

static void collect(const Matches *matches, const Store *store, const Matcher *matcher, uint32_t limit,
                    Page *page)
{
	for (uint64_t offset = page->offset; offset < page->total;) {
		uint32_t index = block_of_offset(matches, store, offset);
		Block block = store_block(store, index);
		uint16_t hits[BLOCK_MAX_EVENTS];
		uint32_t count = matcher_scan_block(matcher, &block, hits);
		for (uint64_t i = offset - matches_before(matches, index); i < count; i++) {
			Event event = block_event(&block, hits[i]);
			if (page->events->len == limit) {
				page->next_rank = (int64_t)event.rank;
				return;
			}
			g_array_append_val(page->events, event);
		}
		offset = matches_before(matches, index + 1);
	}
}

Page matches_page(Matches *matches, const Store *store, PageRequest request)
{
	g_autoptr(Matcher) matcher = matcher_new(matches->filter, store);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&matches->lock);
	int64_t deadline_us = g_get_monotonic_time() + SPARE_COUNTING_US;
	Page page = {
		.events = g_array_new(false, false, sizeof(Event)),
		.offset = request.by_offset ? request.start
		                            : offset_of_rank(matches, store, matcher, request.start),
		.next_rank = -1,
		.doubt = matcher_doubt(matcher),
	};
	do
		page.total = matches_before(matches, counted_blocks(matches, store));
	while ((page.total <= page.offset || page.total - page.offset <= request.limit ||
	        g_get_monotonic_time() < deadline_us) &&
	       count_round(matches, store, matcher));
	page.offset = MIN(page.offset, page.total);
	page.is_counted = counted_blocks(matches, store) == store_block_count(store);
	collect(matches, store, matcher, request.limit, &page);
	return page;
}

void page_clear(Page *page)
{
	g_clear_pointer(&page->events, g_array_unref);
	g_free(page->doubt);
}
