#include "query/matches.h"

#include "base/parallel.h"

#define BLOCKS_PER_PIECE 16
#define PIECES_PER_WORKER 8
#define COUNTING_AFTER_PAGE_US 10000
#define COUNTING_ALONE_US 100000

struct Matches {
	Filter *filter;
	GMutex counting; /* held for a round, so that requests share the work instead of repeating it */
	GMutex lock;     /* for before; never held for long */
	GArray *before;  /* for each counted block and for the end of the last, the matches before it */
};

/* One request's view of the counts. */
typedef struct {
	Matches *matches;
	const Store *store;
	const Matcher *matcher;
	const PageRequest *request;
	bool has_tally;
	uint64_t tally;
	uint32_t round_pieces; /* grows, so that an early match is not kept waiting */
} Pager;

typedef struct {
	const Pager *pager;
	uint32_t first_block, block_count;
	uint64_t *counts;
} Round;

Matches *matches_new(const char *filter_text, FilterSpan *fault, GError **error)
{
	Filter *filter = filter_parse(filter_text, fault, error);
	if (!filter)
		return NULL;
	Matches *matches = g_atomic_rc_box_new0(Matches);
	matches->filter = filter;
	g_mutex_init(&matches->counting);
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
	g_mutex_clear(&matches->counting);
	g_mutex_clear(&matches->lock);
	g_array_unref(matches->before);
}

void matches_unref(Matches *matches)
{
	g_atomic_rc_box_release_full(matches, matches_clear);
}

static bool matches_everything(const Pager *pager)
{
	return pager->has_tally && pager->tally == store_event_count(pager->store);
}

static uint64_t matches_before(const Pager *pager, uint32_t block)
{
	if (matches_everything(pager))
		return block < store_block_count(pager->store) ? store_block(pager->store, block).first_rank
		                                               : pager->tally;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pager->matches->lock);
	const GArray *before = pager->matches->before;
	return g_array_index(before, uint64_t, MIN(block, before->len - 1));
}

/* Another request may have counted further, in a later snapshot. */
static uint32_t counted_blocks(const Pager *pager)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pager->matches->lock);
	const GArray *before = pager->matches->before;
	uint32_t counted = MIN(before->len - 1, store_block_count(pager->store));
	bool has_all = pager->has_tally && g_array_index(before, uint64_t, counted) == pager->tally;
	return has_all || matches_everything(pager) ? store_block_count(pager->store) : counted;
}

static uint64_t counted_matches(const Pager *pager)
{
	return matches_before(pager, counted_blocks(pager));
}

static void count_piece(uint32_t piece, G_GNUC_UNUSED uint32_t worker, void *data)
{
	const Round *round = data;
	uint32_t end = MIN((piece + 1) * BLOCKS_PER_PIECE, round->block_count);
	for (uint32_t i = piece * BLOCKS_PER_PIECE; i < end; i++) {
		Block block = store_block(round->pager->store, round->first_block + i);
		round->counts[i] = matcher_count_block(round->pager->matcher, &block);
	}
}

static void count_after(Pager *pager, uint32_t first_block)
{
	pager->round_pieces = CLAMP(2 * pager->round_pieces, 1, PIECES_PER_WORKER * parallel_workers());
	uint32_t count =
	        MIN(store_block_count(pager->store) - first_block, pager->round_pieces * BLOCKS_PER_PIECE);
	g_autofree uint64_t *counts = g_new(uint64_t, count);
	parallel_for((count + BLOCKS_PER_PIECE - 1) / BLOCKS_PER_PIECE, count_piece,
	             &(Round){ pager, first_block, count, counts });
	uint64_t sum = matches_before(pager, first_block);
	for (uint32_t i = 0; i < count; i++)
		counts[i] = sum += counts[i];
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pager->matches->lock);
	g_array_append_vals(pager->matches->before, counts, count);
}

/* Sees to it that some more blocks are counted. False if none is left, or if the request gives up. */
static bool count_more(Pager *pager)
{
	const PageRequest *request = pager->request;
	uint32_t counted = counted_blocks(pager);
	if (counted == store_block_count(pager->store) ||
	    (request->gives_up && request->gives_up(request->data)))
		return false;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pager->matches->counting);
	if (counted_blocks(pager) == counted)
		count_after(pager, counted);
	return true;
}

static bool find_offset(Pager *pager, uint64_t rank, uint64_t *offset)
{
	const Store *store = pager->store;
	uint32_t index =
	        rank < store_event_count(store) ? store_block_of(store, rank) : store_block_count(store);
	while (counted_blocks(pager) < index)
		if (!count_more(pager))
			return counted_blocks(pager) >= index && find_offset(pager, rank, offset);
	*offset = matches_before(pager, index);
	if (index == store_block_count(store))
		return true;

	Block block = store_block(store, index);
	uint16_t hits[BLOCK_MAX_EVENTS];
	uint32_t count = matcher_scan_block(pager->matcher, &block, hits);
	for (uint32_t i = 0; i < count && block.first_rank + hits[i] < rank; i++)
		++*offset;
	return true;
}

/* Counts until the match after the page is known, or that there is none. */
static bool count_past(Pager *pager, uint64_t offset, uint32_t limit)
{
	for (bool goes_on = true;; goes_on = count_more(pager)) {
		uint64_t counted = counted_matches(pager);
		if ((counted > offset && counted - offset > limit) ||
		    counted_blocks(pager) == store_block_count(pager->store))
			return true;
		if (!goes_on)
			return false;
	}
}

/* The block that holds the match at offset, which must have been counted. */
static uint32_t block_of_offset(const Pager *pager, uint64_t offset)
{
	uint32_t low = 0, high = counted_blocks(pager);
	while (high - low > 1) {
		uint32_t middle = low + (high - low) / 2;
		if (matches_before(pager, middle) <= offset)
			low = middle;
		else
			high = middle;
	}
	return low;
}

static void collect(const Pager *pager, Page *page)
{
	uint64_t counted = counted_matches(pager);
	page->offset = MIN(page->offset, counted);
	for (uint64_t offset = page->offset; offset < counted;) {
		uint32_t index = block_of_offset(pager, offset);
		Block block = store_block(pager->store, index);
		uint16_t hits[BLOCK_MAX_EVENTS];
		uint32_t count = matcher_scan_block(pager->matcher, &block, hits);
		for (uint64_t i = offset - matches_before(pager, index); i < count; i++) {
			Event event = block_event(&block, hits[i]);
			if (page->events->len == pager->request->limit) {
				page->next_rank = (int64_t)event.rank;
				return;
			}
			g_array_append_val(page->events, event);
		}
		offset = matches_before(pager, index + 1);
	}
}

Page matches_page(Matches *matches, const Store *store, PageRequest request)
{
	int64_t deadline_us =
	        g_get_monotonic_time() + (request.limit ? COUNTING_AFTER_PAGE_US : COUNTING_ALONE_US);
	g_autoptr(Matcher) matcher = matcher_new(matches->filter, store);
	Pager pager = { .matches = matches, .store = store, .matcher = matcher, .request = &request };
	pager.has_tally = matcher_tally(matcher, &pager.tally);
	Page page = {
		.events = g_array_new(false, false, sizeof(Event)),
		.offset = request.start,
		.next_rank = -1,
		.doubt = filter_doubt(matches->filter, store),
	};
	page.is_exact = (request.by_offset || find_offset(&pager, request.start, &page.offset)) &&
	                count_past(&pager, page.offset, request.limit);
	if (page.is_exact)
		collect(&pager, &page);
	while (!pager.has_tally && g_get_monotonic_time() < deadline_us && count_more(&pager))
		;
	uint32_t counted = counted_blocks(&pager);
	page.total = pager.has_tally ? pager.tally : matches_before(&pager, counted);
	page.progress = pager.has_tally || counted == store_block_count(store)
	                        ? 1
	                        : (double)counted / store_block_count(store);
	return page;
}

void page_clear(Page *page)
{
	g_clear_pointer(&page->events, g_array_unref);
	g_free(page->doubt);
}
