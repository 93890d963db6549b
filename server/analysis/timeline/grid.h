/* A range of time cut into buckets of a power of two of nanoseconds. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define GRID_MAX_SPAN_NS ((uint64_t)1 << 62)

typedef struct {
	int64_t begin_ns, end_ns;
	unsigned shift;
	uint32_t count;
} Grid;

static inline uint64_t grid_bucket_ns(const Grid *grid)
{
	return (uint64_t)1 << grid->shift;
}

/* Where a bucket begins; x may be the count. */
static inline int64_t grid_time(const Grid *grid, uint32_t x)
{
	int64_t time_ns;
	return __builtin_add_overflow(grid->begin_ns, (uint64_t)x << grid->shift, &time_ns) ? INT64_MAX
	                                                                                    : time_ns;
}

/* Covers begin_ns to last_ns, both included, in at most width + 1 buckets. */
static inline Grid grid_make(int64_t begin_ns, int64_t last_ns, uint32_t width)
{
	Grid grid = { 0 };
	while ((((uint64_t)last_ns - begin_ns) >> grid.shift) >= width)
		grid.shift++;
	grid.begin_ns = (int64_t)((uint64_t)begin_ns >> grid.shift << grid.shift);
	grid.count = (((uint64_t)last_ns - grid.begin_ns) >> grid.shift) + 1;
	grid.end_ns = grid_time(&grid, grid.count);
	return grid;
}

/* From the grid's beginning, and within it. */
static inline uint64_t grid_offset(const Grid *grid, int64_t time_ns)
{
	return (uint64_t)CLAMP(time_ns, grid->begin_ns, grid->end_ns) - grid->begin_ns;
}

/* The nearest bucket. */
static inline uint32_t grid_bucket(const Grid *grid, int64_t time_ns)
{
	return MIN(grid_offset(grid, time_ns) >> grid->shift, grid->count - 1);
}
