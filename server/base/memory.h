/* What the speed of memory depends on. */
#pragma once

#include <stddef.h>

#define CACHE_LINE_BYTES 64

/* A file that is written in whole, aligned pieces of this size is later mapped with far fewer page faults. */
#define HUGE_PAGE_BYTES (2 << 20)

/* Has the processor fetch these bytes into its cache, and does not wait for them. size is a constant. */
__attribute__((always_inline)) static inline void prefetch(const void *start, size_t size)
{
#pragma GCC unroll 16
	for (size_t offset = 0; offset < size - 1; offset += CACHE_LINE_BYTES)
		__builtin_prefetch((const char *)start + offset);
	__builtin_prefetch((const char *)start + size - 1);
}
