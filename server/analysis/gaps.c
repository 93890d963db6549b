#include "analysis/gaps.h"

#include "store/block.h"

static uint64_t end_of_gap(const Store *store, const Loss *loss)
{
	for (uint64_t rank = loss->rank; rank < store_event_count(store) && loss->end_ns != TIME_NONE;) {
		Block block = store_block(store, store_block_of(store, rank));
		for (; rank < block.first_rank + block.event_count; rank++) {
			Event event = block_event(&block, rank - block.first_rank);
			if (event.stream == loss->stream || event.time_ns > loss->end_ns)
				return rank;
		}
	}
	return loss->rank;
}

/* What other streams tell during a gap is itself out of date at the gap's end. */
bool gaps_pass_losses(Gaps *gaps, const Store *store, uint64_t end_rank)
{
	size_t count;
	const Loss *losses = store_losses(store, &count);
	uint64_t known_before = gaps->known_from;
	for (; gaps->next_loss < count && losses[gaps->next_loss].rank < end_rank; gaps->next_loss++) {
		const Loss *loss = &losses[gaps->next_loss];
		if (loss->kind == LOSS_TIME)
			continue;
		uint64_t gap_end = end_of_gap(store, loss);
		gaps->known_from = loss->rank;
		gaps->gap_end = MAX(gaps->gap_end, gap_end);
	}
	if (gaps->gap_end < end_rank)
		gaps->known_from = MAX(gaps->known_from, gaps->gap_end);
	gaps->lossless_to = gaps->next_loss < count ? losses[gaps->next_loss].rank : store_event_count(store);
	if (gaps->gap_end >= end_rank)
		gaps->lossless_to = MIN(gaps->lossless_to, gaps->gap_end);
	return gaps->known_from != known_before;
}
