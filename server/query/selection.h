/* Narrows down a block's events by what one of its columns says, without a branch for each event. */
#pragma once

#include "store/block.h"

typedef struct {
	uint16_t *positions; /* room for BLOCK_MAX_EVENTS */
	uint32_t count;
	bool is_whole; /* all count events of the block, and positions is not filled yet */
} Selection;

/* Keeps the events whose number in the column has an entry other than 0 in the table. */
void selection_sift(Selection *selection, Column column, const uint8_t *table, uint32_t table_size);
