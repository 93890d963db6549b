#include "analysis/walk.h"

Walk walk_start(const Store *store, const bool *wanted, uint64_t rank, uint64_t end_rank)
{
	return (Walk){ .store = store, .wanted = wanted, .rank = rank, .end_rank = end_rank };
}

void walk_resume(Walk *walk, const Store *store, const bool *wanted, uint64_t end_rank)
{
	walk->store = store;
	walk->wanted = wanted;
	walk->end_rank = end_rank;
	walk->block = (Block){ 0 };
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
}

bool walk_next(Walk *walk)
{
	Block *block = &walk->block;
	uint32_t class_count = store_class_count(walk->store);
	bool is_found = false;
	while (!is_found && walk->rank < walk->end_rank) {
		if (walk->rank >= block->first_rank + block->event_count) {
			*block = store_block(walk->store, store_block_of(walk->store, walk->rank));
			if (!holds_wanted(walk))
				walk->rank = MIN(walk->end_rank, block->first_rank + block->event_count);
		}
		uint32_t i = walk->rank - block->first_rank;
		uint32_t end = MIN(walk->end_rank - block->first_rank, block->event_count);
		for (; i < end; i++) {
			uint64_t class = column_at(block->classes, i);
			if (walk->wanted[class < class_count ? class : 0])
				break;
		}
		is_found = i < end;
		if (is_found)
			walk->event = block_event(block, i);
		walk->rank = block->first_rank + i + is_found;
	}
	pass_losses(walk);
	return is_found;
}
