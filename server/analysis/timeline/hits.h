/* Which events match a filter, as a bit for each. Those of a few recent filters are kept. */
#pragma once

#include "analysis/timeline/timeline.h"

typedef struct Hits Hits;

/* Scans the blocks of the request's range, on all cores, until the deadline. The slot holds the Hits. */
CacheSlot *hits_hold(Timeline *timeline, const DrawRequest *request);

/* NULL if none of its events match, or it has not been scanned. */
const uint64_t *hits_in_block(const Hits *hits, uint32_t block);

/* Starts with only hits set. */
typedef struct {
	const Hits *hits;
	uint64_t first_rank, event_count; /* of the block at hand */
	const uint64_t *bits;
} HitsReader;

/* Neighbours cost O(1), others O(log n). */
bool hits_test(HitsReader *reader, uint64_t rank);
