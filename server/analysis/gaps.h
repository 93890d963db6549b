/* What lost events leave known, for a pass through a trace that keeps a state of its own. */
#pragma once

#include "store/store.h"

/* All zeros at the start of a pass. */
typedef struct {
	uint64_t known_from; /* lost events may have undone whatever was learnt before this rank */
	uint64_t gap_end;    /* where the streams that are losing events have all resumed */
	uint64_t next_loss;
	uint64_t lossless_to; /* set it to 0 to go on in a later snapshot */
} Gaps;

bool gaps_pass_losses(Gaps *gaps, const Store *store, uint64_t end_rank);

/* Takes in the losses that come before the event at end_rank - 1. True if that moves known_from. */
static inline bool gaps_reach(Gaps *gaps, const Store *store, uint64_t end_rank)
{
	return G_UNLIKELY(end_rank > gaps->lossless_to) && gaps_pass_losses(gaps, store, end_rank);
}
