#include "analysis/walk.h"

Walk walk_start(const Store *store, const bool *wanted, uint64_t rank, uint64_t end_rank)
{
	return (Walk){
		.store = store, .wanted = wanted, .rank = rank, .seen_rank = rank, .end_rank = end_rank
	};
}

void walk_resume(Walk *walk, const Store *store, const bool *wanted, uint64_t end_rank)
{
	walk->store = store;
	walk->wanted = wanted;
	walk->end_rank = end_rank;
	walk->block = (Block){ 0 };
	walk->lossless_to = 0;
}

static bool holds_wanted(const Walk *walk)
{
	for (uint32_t i = 0; i < walk->block.class_count; i++) {
		uint32_t class = walk->block.class_counts[i].class_index;
		if (class < store_class_count(walk->store) && walk->wanted[class])
			return true;
	}
	return false;
}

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
static void pass_losses(Walk *walk)
{
	size_t count;
	const Loss *losses = store_losses(walk->store, &count);
	for (; walk->next_loss < count && losses[walk->next_loss].rank < walk->rank; walk->next_loss++) {
		const Loss *loss = &losses[walk->next_loss];
		if (loss->kind == LOSS_TIME)
			continue;
		uint64_t gap_end = end_of_gap(walk->store, loss);
		walk->known_from = loss->rank;
		walk->gap_end = MAX(walk->gap_end, gap_end);
	}
	if (walk->gap_end < walk->rank)
		walk->known_from = MAX(walk->known_from, walk->gap_end);
	walk->lossless_to =
	        walk->next_loss < count ? losses[walk->next_loss].rank : store_event_count(walk->store);
	if (walk->gap_end >= walk->rank)
		walk->lossless_to = MIN(walk->lossless_to, walk->gap_end);
}

/* Looks at the next few events all at once, which spares a branch for each. */
static void look_ahead(Walk *walk)
{
	Block *block = &walk->block;
	if (walk->seen_rank >= block->first_rank + block->event_count) {
		*block = store_block(walk->store, store_block_of(walk->store, walk->seen_rank));
		if (!holds_wanted(walk)) {
			walk->seen_rank = MIN(walk->end_rank, block->first_rank + block->event_count);
			return;
		}
	}
	uint32_t first = walk->seen_rank - block->first_rank, class_count = store_class_count(walk->store);
	uint32_t count = MIN(MIN(walk->end_rank - walk->seen_rank, block->event_count - first), 64);
	uint64_t hits = 0;
	for (uint32_t i = 0; i < count; i++) {
		uint64_t class = column_at(block->classes, first + i);
		hits |= (uint64_t)walk->wanted[class < class_count ? class : 0] << i;
	}
	walk->hits = hits;
	walk->hits_first = first;
	walk->seen_rank += count;
}

bool walk_next(Walk *walk)
{
	while (!walk->hits && walk->seen_rank < walk->end_rank)
		look_ahead(walk);
	bool is_found = walk->hits;
	if (is_found)
		block_read_events(&walk->block, walk->hits_first + __builtin_ctzll(walk->hits), 1,
		                  &walk->event);
	walk->hits &= walk->hits - 1;
	walk->rank = is_found ? walk->event.rank + 1 : walk->seen_rank;
	if (walk->rank > walk->lossless_to)
		pass_losses(walk);
	return is_found;
}
