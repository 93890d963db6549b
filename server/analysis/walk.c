#include "analysis/walk.h"

void walk_start(Walk *walk, const Store *store, const bool *wanted, uint64_t rank, uint64_t end_rank)
{
	walk->store = store;
	walk->wanted = wanted;
	walk->rank = rank;
	walk->end_rank = end_rank;
	walk->place_count = walk->places_read = 0;
	walk->next = walk->batch_end = NULL;
}

/* Without a branch for each event, which could not be foreseen. */
static inline uint32_t choose(Walk *walk, Column classes, uint32_t first, uint32_t end)
{
	const bool *wanted = walk->wanted;
	uint32_t count = 0, class_count = store_class_count(walk->store);
	for (uint32_t i = first; i < end; i++) {
		uint64_t class = column_at(classes, i);
		walk->places[count] = i;
		count += wanted[class < class_count ? class : 0];
	}
	return count;
}

static void take_block(Walk *walk)
{
	Block *block = &walk->block;
	*block = store_block(walk->store, store_block_of(walk->store, walk->rank));
	uint32_t first = walk->rank - block->first_rank;
	uint32_t end = MIN(walk->end_rank - block->first_rank, block->event_count);
	walk->rank = block->first_rank + end;
	walk->places_read = 0;
	if (!block_holds_any(block, walk->wanted))
		walk->place_count = 0;
	else if (block->classes.width == 1) /* the usual width gets a loop of its own */
		walk->place_count = choose(walk, (Column){ block->classes.items, 1 }, first, end);
	else
		walk->place_count = choose(walk, block->classes, first, end);
}

bool walk_read_batch(Walk *walk)
{
	while (walk->places_read == walk->place_count && walk->rank < walk->end_rank)
		take_block(walk);
	uint32_t count = MIN(walk->place_count - walk->places_read, WALK_BATCH_EVENTS);
	if (count)
		block_read_chosen(&walk->block, walk->places + walk->places_read, count, walk->batch);
	for (uint32_t i = 0; i < count; i++)
		__builtin_prefetch(&walk->batch[i].thread->tid);
	walk->places_read += count;
	walk->next = walk->batch;
	walk->batch_end = walk->batch + count;
	return count > 0;
}
