/* Steps through the events of some classes, and skips the blocks that have none. */
#pragma once

#include "store/block.h"

typedef struct {
	const Store *store;
	const bool *wanted; /* by class index */
	uint64_t rank;      /* of the next event to look at */
	uint64_t end_rank;  /* may be raised to go on */
	Event event;
	uint64_t known_from; /* lost events may have undone whatever was learnt before this rank */
	Block block;
	uint64_t seen_rank, hits; /* a bit for each wanted event still to come before seen_rank */
	uint32_t hits_first;      /* the place in the block of the event that the lowest bit stands for */
	size_t next_loss;
	uint64_t lossless_to;
	uint64_t gap_end; /* where the streams that are losing events have all resumed */
} Walk;

/* for (Walk walk = walk_start(store, wanted, 0, end_rank); walk_next(&walk);) use(&walk.event); */
Walk walk_start(const Store *store, const bool *wanted, uint64_t rank, uint64_t end_rank);

/* Goes on from its end, maybe in a later snapshot of the same index. */
void walk_resume(Walk *walk, const Store *store, const bool *wanted, uint64_t end_rank);

/* At the end, known_from tells of the losses before the last event below end_rank. */
bool walk_next(Walk *walk);
