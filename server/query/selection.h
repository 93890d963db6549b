/* Narrows down a block's events by what one of its columns says, without a branch for each event. */
#pragma once

#include "store/block.h"

typedef struct {
	uint16_t *positions; /* room for BLOCK_MAX_EVENTS */
	uint32_t count;
	bool is_whole; /* all count events of the block, and positions is not filled yet */
} Selection;

/* A table by the numbers in a column. It admits those with an entry other than 0. */
typedef struct {
	const uint8_t *entries;
	uint32_t size;
	uint32_t lowest, highest; /* of the numbers that it admits */
} Sieve;

/* Borrows the entries. */
Sieve sieve_make(const uint8_t *entries, uint32_t size);

/* Keeps the events that the sieve admits. Quickest when it admits few numbers that lie close together. */
void selection_sift(Selection *selection, Column column, const Sieve *sieve);
