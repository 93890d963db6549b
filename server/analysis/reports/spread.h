/*
 * Any number of values below 2^63, for their exact percentiles, in bounded memory. Small values are counted
 * once they are many, and large ones go to a file. One thread at a time.
 */
#pragma once

#include "analysis/timeline/heap.h"

#define SPREAD_BUCKETS 64

/* The values of so many bits. */
typedef struct {
	uint64_t count;
	uint64_t *values; /* the latest */
	uint32_t value_count, room;
	uint64_t *counts; /* the earlier ones if they are small: how often each came, from the least on */
	GArray *filed;    /* or else their runs */
} SpreadBucket;

typedef struct {
	uint64_t count;
	const char *folder;
	GPtrArray *heaps; /* its own, then those that it has taken over; may be NULL */
	SpreadBucket buckets[SPREAD_BUCKETS];
} Spread;

/* The folder, which must outlive it, is for its file. That has no name. */
void spread_init(Spread *spread, const char *folder);
void spread_clear(Spread *spread);

static inline uint64_t spread_least(unsigned bits)
{
	return (UINT64_C(1) << bits) >> 1;
}

void spread_make_room(Spread *spread, unsigned bits);

static inline void spread_add(Spread *spread, uint64_t value)
{
	unsigned bits = value ? g_bit_storage(value) : 0;
	SpreadBucket *bucket = &spread->buckets[bits];
	spread->count++;
	bucket->count++;
	if (G_UNLIKELY(bucket->value_count == bucket->room))
		spread_make_room(spread, bits);
	bucket->values[bucket->value_count++] = value;
}

/* Takes the values of other, which is then only to be cleared. */
void spread_merge(Spread *spread, Spread *other);

/* The value that would be at index if they were sorted. Reads the values of one bucket a few times. */
uint64_t spread_select(Spread *spread, uint64_t index);
