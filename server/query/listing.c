#include "query/listing.h"

#include "base/parallel.h"

#define MAX_ROUND_BLOCKS 32

typedef struct {
	uint16_t hits[BLOCK_MAX_EVENTS];
	uint32_t first_hit, end_hit;
	GString *text;
} Piece;

/* A round does several blocks at once. Rounds start small, since many readers want only the first lines. */
struct Listing {
	const Store *store;
	Matcher *matcher;
	ListingRange range; /* its limit counts down */
	ListingFormat format;
	uint32_t first_block, end_block; /* the round's first, and the range's end */
	uint32_t piece_count, next_piece;
	Piece pieces[MAX_ROUND_BLOCKS];
};

Listing *listing_new(const Store *store, const Filter *filter, ListingRange range, ListingFormat format)
{
	Listing *listing = g_new0(Listing, 1);
	range.end_rank = MIN(range.end_rank, store_event_count(store));
	listing->store = store;
	listing->matcher = matcher_new(filter, store);
	listing->range = range;
	listing->format = format;
	if (range.first_rank < range.end_rank) {
		listing->first_block = store_block_of(store, range.first_rank);
		listing->end_block = store_block_of(store, range.end_rank - 1) + 1;
	}
	for (uint32_t i = 0; i < MAX_ROUND_BLOCKS; i++)
		listing->pieces[i].text = g_string_new(NULL);
	return listing;
}

void listing_free(Listing *listing)
{
	matcher_free(listing->matcher);
	for (uint32_t i = 0; i < MAX_ROUND_BLOCKS; i++)
		g_string_free(listing->pieces[i].text, true);
	g_free(listing);
}

static void find_hits(uint32_t number, G_GNUC_UNUSED uint32_t worker, void *data)
{
	Listing *listing = data;
	Piece *piece = &listing->pieces[number];
	Block block = store_block(listing->store, listing->first_block + number);
	uint32_t first = 0, end = matcher_scan_block(listing->matcher, &block, piece->hits);
	while (first < end && block.first_rank + piece->hits[first] < listing->range.first_rank)
		first++;
	while (first < end && block.first_rank + piece->hits[end - 1] >= listing->range.end_rank)
		end--;
	piece->first_hit = first;
	piece->end_hit = end;
}

static void write_lines(uint32_t number, G_GNUC_UNUSED uint32_t worker, void *data)
{
	Listing *listing = data;
	const Piece *piece = &listing->pieces[number];
	Block block = store_block(listing->store, listing->first_block + number);
	/* On the stack, since neighbouring GStrings share a cache line. */
	GString text = *g_string_truncate(piece->text, 0);
	for (uint32_t i = piece->first_hit; i < piece->end_hit; i++) {
		Event event = block_event(&block, piece->hits[i]);
		listing->format(&text, &event);
		g_string_append_c(&text, '\n');
	}
	*piece->text = text;
}

static bool make_round(Listing *listing)
{
	listing->first_block += listing->piece_count;
	uint32_t wanted = CLAMP(2 * listing->piece_count, 1, MAX_ROUND_BLOCKS);
	listing->piece_count =
	        listing->range.limit ? MIN(wanted, listing->end_block - listing->first_block) : 0;
	listing->next_piece = 0;
	parallel_for(listing->piece_count, find_hits, listing);
	for (Piece *piece = listing->pieces; piece < listing->pieces + listing->piece_count; piece++) {
		uint32_t count = MIN(piece->end_hit - piece->first_hit, listing->range.limit);
		piece->end_hit = piece->first_hit + count;
		listing->range.limit -= count;
	}
	parallel_for(listing->piece_count, write_lines, listing);
	return listing->piece_count > 0;
}

const GString *listing_next(Listing *listing)
{
	if (listing->next_piece == listing->piece_count && !make_round(listing))
		return NULL;
	return listing->pieces[listing->next_piece++].text;
}
