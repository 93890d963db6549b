#include "query/selection.h"

/* Inlined with a constant width, so that each gets a loop of its own. A damaged number counts as 0. */
G_ALWAYS_INLINE static inline uint32_t sift(Selection selection, Column column, const uint8_t *table,
                                            uint32_t size)
{
	uint32_t kept = 0;
#pragma GCC unroll 4
	for (uint32_t i = 0; i < selection.count; i++) {
		uint32_t position = selection.is_whole ? i : selection.positions[i];
		uint64_t number = column_at(column, position);
		selection.positions[kept] = position;
		kept += table[number < size ? number : 0] != 0;
	}
	return kept;
}

void selection_sift(Selection *selection, Column column, const uint8_t *table, uint32_t table_size)
{
	Selection whole = { selection->positions, selection->count, true };
	if (selection->is_whole && column.width == 1)
		selection->count = sift(whole, (Column){ column.items, 1 }, table, table_size);
	else if (selection->is_whole && column.width == 2)
		selection->count = sift(whole, (Column){ column.items, 2 }, table, table_size);
	else
		selection->count = sift(*selection, column, table, table_size);
	selection->is_whole = false;
}
