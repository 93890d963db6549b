/* Finds the events that a selector matches around a rank, skipping the blocks that are known to have none. */
#pragma once

#include "view/query.h"

/* What has been learnt of one selector's matches in one index's blocks. One thread at a time. */
typedef struct HistoryIndex HistoryIndex;

HistoryIndex *history_index_new(void);
void history_index_free(HistoryIndex *index);

typedef struct {
	const Selector *selector;
	const char *key; /* the identity that a match's key must have */
	uint64_t rank;
	uint32_t before; /* how many at or before rank */
	uint32_t after;
} HistoryRange;

/* The ranks, ascending. NULL if the deadline, by clock_thread_us(), passed; what was learnt is kept. */
GArray *history_find(HistoryIndex *index, const Store *store, const HistoryRange *range, int64_t deadline_us);
