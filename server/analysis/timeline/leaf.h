/*
 * How a track packs a run of changes. Each is three little-endian numbers without their leading zero bytes:
 * the steps of time and of rank from the change before, and the value. A value that is the same as the one
 * before the last, as after a call or an interrupt, takes no bytes, nor does a step of one rank. A code for
 * each change gives the sizes.
 */
#pragma once

#include "analysis/timeline/track.h"
#include "base/word.h"

typedef struct {
	uint8_t codes[TRACK_LEAF_CHANGES];
	uint8_t bytes[TRACK_LEAF_CHANGES * sizeof(Change) +
	              sizeof(uint64_t)]; /* only those in use are stored */
} Leaf;

/* A code has three fields. */
enum {
	LEAF_TIME_MASK = 7, /* its size less 1 */
	LEAF_VALUE_SHIFT = 3,
	LEAF_VALUE_MASK = 7, /* see leaf_value_bytes() */
	LEAF_RANK_SHIFT = 6, /* see leaf_rank_bytes() */
};

/* What the next change is packed against. At first, the leaf's time and zeros. */
typedef struct {
	int64_t time_ns;
	uint64_t rank, value, earlier_value;
} LeafHistory;

static inline size_t leaf_size(size_t used_bytes)
{
	return offsetof(Leaf, bytes) + used_bytes;
}

static inline unsigned leaf_value_bytes(unsigned field)
{
	return field + (field == LEAF_VALUE_MASK);
}

static inline unsigned leaf_rank_bytes(unsigned field)
{
	static const uint8_t sizes[] = { 0, 1, 3, 6 };
	return sizes[field];
}

static inline unsigned leaf_top_byte(uint64_t number)
{
	return (63U ^ __builtin_clzll(number | 1)) / 8;
}

/* Writes change number index after the bytes in use, and returns how many are in use then. */
static inline size_t leaf_add(Leaf *leaf, unsigned index, size_t used, LeafHistory *history, Change change)
{
	uint64_t time_step = (uint64_t)change.time_ns - history->time_ns,
	         rank_step = change.rank - history->rank;
	unsigned time = leaf_top_byte(time_step);
	unsigned rank = (rank_step != 1) + (rank_step > 0xff) + (rank_step > 0xffffff);
	unsigned value = MIN(leaf_top_byte(change.value) + 1, LEAF_VALUE_MASK) &
	                 -(unsigned)(change.value != history->earlier_value);
	*history = (LeafHistory){ change.time_ns, change.rank, change.value, history->value };
	leaf->codes[index] = time | value << LEAF_VALUE_SHIFT | rank << LEAF_RANK_SHIFT;
	word_store(leaf->bytes + used, time_step);
	word_store(leaf->bytes + (used += time + 1), rank_step);
	word_store(leaf->bytes + (used += leaf_rank_bytes(rank)), change.value);
	return used + leaf_value_bytes(value);
}

/* Reads up to HEAP_SLACK bytes past those in use. */
void leaf_unpack(const Leaf *leaf, int64_t begin_ns, unsigned count, Change *restrict changes);
