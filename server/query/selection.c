#include "query/selection.h"

#define CHUNK_EVENTS 64

Sieve sieve_make(const uint8_t *entries, uint32_t size)
{
	Sieve sieve = { entries, size, 0, size ? size - 1 : 0 };
	while (sieve.highest > 0 && !entries[sieve.highest])
		sieve.highest--;
	while (sieve.lowest < sieve.highest && !entries[sieve.lowest])
		sieve.lowest++;
	return sieve;
}

/* Returns how many are kept now. A damaged number counts as 0. */
static inline uint32_t keep_if_admitted(uint16_t *kept, uint32_t count, uint32_t position, Column column,
                                        Sieve sieve)
{
	uint64_t number = column_at(column, position);
	kept[count] = position;
	return count + (sieve.entries[number < sieve.size ? number : 0] != 0);
}

/* For a column of at most 16 bits. The compiler makes a few vector instructions of this. */
static inline bool chunk_is_in_reach(Column column, uint32_t first, Sieve sieve)
{
	Column chunk = { (const uint8_t *)column.items + (size_t)first * column.width, column.width };
	uint16_t lowest = sieve.lowest, span = MIN(sieve.highest - sieve.lowest, UINT16_MAX), is_in_reach = 0;
	for (uint32_t i = 0; i < CHUNK_EVENTS; i++)
		is_in_reach |= (uint16_t)((uint16_t)column_at(chunk, i) - lowest) <= span;
	return is_in_reach;
}

/* Inlined with a constant width, so that each gets loops of its own. */
G_ALWAYS_INLINE static inline uint32_t sift_whole(Selection selection, Column column, Sieve sieve)
{
	uint32_t kept = 0;
	for (uint32_t first = 0; first < selection.count; first += CHUNK_EVENTS) {
		uint32_t end = MIN(first + CHUNK_EVENTS, selection.count);
		if (end - first == CHUNK_EVENTS && !chunk_is_in_reach(column, first, sieve))
			continue;
#pragma GCC unroll 4
		for (uint32_t i = first; i < end; i++)
			kept = keep_if_admitted(selection.positions, kept, i, column, sieve);
	}
	return kept;
}

static uint32_t sift_any(Selection selection, Column column, Sieve sieve)
{
	uint32_t kept = 0;
	for (uint32_t i = 0; i < selection.count; i++)
		kept = keep_if_admitted(selection.positions, kept,
		                        selection.is_whole ? i : selection.positions[i], column, sieve);
	return kept;
}

void selection_sift(Selection *selection, Column column, const Sieve *sieve)
{
	if (selection->is_whole && column.width == 1)
		selection->count = sift_whole(*selection, (Column){ column.items, 1 }, *sieve);
	else if (selection->is_whole && column.width == 2)
		selection->count = sift_whole(*selection, (Column){ column.items, 2 }, *sieve);
	else
		selection->count = sift_any(*selection, column, *sieve);
	selection->is_whole = false;
}
