/* What the speed of memory depends on. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define CACHE_LINE_BYTES 64
#define HUGE_PAGE_BYTES (2 << 20)

/*
 * A growing file is written in aligned pieces; this is where the one at an offset starts. Huge pages make a
 * large file quick to map; smaller pieces need less memory and stay in the processor's cache.
 */
static inline uint64_t file_piece_start(uint64_t offset)
{
	uint64_t size = offset < (64 << 20) ? 256 << 10 : HUGE_PAGE_BYTES;
	return offset & ~(size - 1);
}

/* Has the processor fetch these bytes into its cache, and does not wait for them. size is a constant. */
__attribute__((always_inline)) static inline void prefetch(const void *start, size_t size)
{
#pragma GCC unroll 16
	for (size_t offset = 0; offset < size - 1; offset += CACHE_LINE_BYTES)
		__builtin_prefetch((const char *)start + offset);
	__builtin_prefetch((const char *)start + size - 1);
}
