/* The newest event or list item for each key at any rank, replayed from the nearest checkpoint. */
#pragma once

#include "view/query.h"

/* An event, or with `each` an item of its list. */
typedef struct {
	uint64_t rank;
	uint32_t item;
} Place;

typedef struct {
	GRefString *key; /* its identity */
	Place since;     /* where the key began, or came back after its end */
	Place newest;
} LatestEntry;

/* The checkpoints of one query in one index. Their memory is bounded. One thread at a time. */
typedef struct LatestIndex LatestIndex;

LatestIndex *latest_index_new(void);
void latest_index_free(LatestIndex *index);

/*
 * The LatestEntry of each live key once the events below end_rank have happened, oldest `since` first.
 * NULL if the deadline, by clock_thread_us(), passed; the checkpoints made so far are kept.
 */
GArray *latest_find(LatestIndex *index, const Query *query, const Store *store, uint64_t end_rank,
                    int64_t deadline_us);

int place_compare(Place a, Place b);
