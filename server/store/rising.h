/*
 * A column of numbers that never decrease, in few bits and yet each readable in O(1): the first of every
 * group of them, then each one's distance from the first of its group. Both lists are packed bit to bit.
 */
#pragma once

#include "base/word.h"
#include "store/packing.h"

#include <stdbool.h>

#define RISING_GROUP 16

/* A wider item might not lie within one word, so it takes all 64 bits. */
#define RISING_MAX_PACKED_BITS 56

typedef struct {
	uint8_t first_bits, distance_bits;
} RisingShape;

typedef struct {
	const uint8_t *firsts, *distances;
	RisingShape shape;
} RisingColumn;

/* Appends the numbers less the first. The array must have room for a whole last group, which is filled up. */
RisingShape rising_pack(GString *out, int64_t *numbers, uint32_t count);

bool rising_is_valid(RisingShape shape);

/* A multiple of 8. */
size_t rising_size(RisingShape shape, uint32_t count);
RisingColumn rising_column(const uint8_t *bytes, RisingShape shape, uint32_t count);

static inline uint64_t rising_item(const uint8_t *items, size_t bits, size_t i)
{
	return word_load(items + i * bits / 8) >> i * bits % 8 & UINT64_MAX >> (64 - bits);
}

static inline uint64_t rising_at(RisingColumn column, uint32_t i)
{
	return rising_item(column.firsts, column.shape.first_bits, i / RISING_GROUP) +
	       rising_item(column.distances, column.shape.distance_bits, i);
}
