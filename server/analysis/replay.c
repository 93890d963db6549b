#include "analysis/replay.h"

#define BATCH_EVENTS 64

void replay_clear(Replay *replay)
{
	state_free(replay->state);
}

void replay_losses(Replay *replay, const Store *store)
{
	size_t count;
	const Loss *losses = store_losses(store, &count);
	for (; replay->next_loss < count && losses[replay->next_loss].rank <= replay->rank;
	     replay->next_loss++)
		if (losses[replay->next_loss].kind != LOSS_TIME)
			state_forget(replay->state, &losses[replay->next_loss]);
}

static void replay_part(State *state, const CallRule *rules, const Block *block, uint32_t first, uint32_t end)
{
	Event events[BATCH_EVENTS];
	for (uint32_t count; (count = MIN(end - first, BATCH_EVENTS)); first += count) {
		block_read_events(block, first, count, events);
		for (uint32_t i = 0; i < count; i++)
			replay_event(state, rules, &events[i]);
	}
}

void replay_to(Replay *replay, const CallRule *rules, const Store *store, uint64_t end_rank)
{
	size_t loss_count;
	const Loss *losses = store_losses(store, &loss_count);
	while (replay->rank < end_rank) {
		replay_losses(replay, store);
		Block block = store_block(store, store_block_of(store, replay->rank));
		uint64_t stop = MIN(end_rank, block.first_rank + block.event_count);
		if (replay->next_loss < loss_count)
			stop = MIN(stop, losses[replay->next_loss].rank);
		replay_part(replay->state, rules, &block, replay->rank - block.first_rank,
		            stop - block.first_rank);
		replay->rank = stop;
	}
}
