/*
 * The conditions that every match must meet and that depend on the thread alone or the CPU alone. They are
 * worked out once for each thread and each origin, so that a scan only looks them up.
 */
#pragma once

#include "query/expression.h"
#include "query/selection.h"

typedef struct {
	Node *test; /* NULL if the gate is open */
	Sieve sieve;
	uint64_t event_count; /* that it admits, by the store's tallies */
} Gate;

typedef struct {
	Gate thread, origin;
	bool has_tallies, admit_none;
	uint64_t first_rank, last_rank; /* they admit no event outside these */
} Gates;

/* Returns the rest of the filter, NULL if there is none. What it allocates joins kept. */
Node *gates_init(Gates *gates, Node *root, const Store *store, GPtrArray *kept);

static inline bool gates_are_open(const Gates *gates)
{
	return !gates->thread.test && !gates->origin.test;
}

/* False if they admit no event of the block. Does not read it. */
static inline bool gates_reach(const Gates *gates, const Block *block)
{
	return block->first_rank <= gates->last_rank &&
	       block->first_rank + block->event_count > gates->first_rank;
}

bool gates_admit(const Gates *gates, const Event *event);
void gates_sift(const Gates *gates, const Block *block, Selection *selection);

/* How many events they admit. False if the tallies do not tell. */
bool gates_tally(const Gates *gates, uint64_t *count);
