/* Hashes for GHashTable keys that are made of numbers. They are never stored. */
#pragma once

#include <stdint.h>

static inline unsigned hash_pair(uint64_t a, uint64_t b)
{
	return (a + b * 0x10001) * 0x9e3779b97f4a7c15 >> 32;
}
