/* Steps through the events of some classes, and skips the blocks that have none. */
#pragma once

#include "store/block.h"

#define WALK_BATCH_EVENTS 64

typedef struct {
	const Store *store;
	const bool *wanted;      /* by class index */
	uint64_t rank, end_rank; /* what is left after the block */
	Block block;
	uint16_t places[BLOCK_MAX_EVENTS]; /* of its wanted events */
	uint32_t place_count, places_read;
	Event batch[WALK_BATCH_EVENTS];
	const Event *next, *batch_end;
} Walk;

void walk_start(Walk *walk, const Store *store, const bool *wanted, uint64_t rank, uint64_t end_rank);

/* False at the end. */
bool walk_read_batch(Walk *walk);

/* NULL at the end. The event lasts until the next call. */
static inline const Event *walk_next(Walk *walk)
{
	return G_LIKELY(walk->next != walk->batch_end) || walk_read_batch(walk) ? walk->next++ : NULL;
}

/* An integer among the event's fields, by position. Quick if only integers and strings come before it. */
static inline uint64_t walk_integer(const Event *event, uint32_t member)
{
	Cursor bytes = { event->fields.bytes.at, event->fields.bytes.end };
	for (uint32_t i = 0; i < member; i++) {
		TypeKind kind = event->fields.type->members[i].type->kind;
		if (G_UNLIKELY(kind != TYPE_INTEGER && kind != TYPE_STRING))
			return value_bits(value_member_at(event->fields, member));
		uint64_t count = unpack_count(&bytes);
		unpack_bytes(&bytes, kind == TYPE_STRING ? count : 0);
	}
	return unpack_integer(&bytes);
}

/* A span of ranks, cut into pieces whose results fit a core's cache. */
#define WALK_PIECE_EVENTS 16384

static inline uint32_t walk_piece_count(uint64_t rank, uint64_t end_rank)
{
	return end_rank > rank ? (end_rank - rank - 1) / WALK_PIECE_EVENTS + 1 : 0;
}

static inline void walk_start_piece(Walk *walk, const Store *store, const bool *wanted, uint64_t rank,
                                    uint64_t end_rank, uint32_t piece)
{
	rank += (uint64_t)piece * WALK_PIECE_EVENTS;
	walk_start(walk, store, wanted, rank, MIN(rank + WALK_PIECE_EVENTS, end_rank));
}
