/*
 * What a track shows in each bucket of a grid. It is exact for whatever fills a bucket; shorter things may be
 * counted in a neighbouring one.
 */
#pragma once

#include "analysis/chronicle.h"
#include "analysis/timeline/grid.h"

/* A track with what it takes to read it. */
typedef struct {
	const Track *track;
	const Heap *heap;
	int64_t end_ns; /* of its last value */
} TrackView;

typedef struct {
	uint32_t value; /* the longest of the group that fills most; quiet only if the others together fill
	                   less */
	uint32_t minor; /* the same among what a quiet value hides, or 0 */
	uint32_t piece; /* which of the long pieces the value is, counted from 1; else 0 */
	float busy;     /* the share that is not quiet; NaN where the state is not known */
} StateCell;

/* One value that lasts a bucket or longer. */
typedef struct {
	Change begin;
	int64_t end_ns;
} Piece;

/* Fills a cell for each bucket, and replaces the content of long_pieces. */
void raster_states(TrackView view, const Grid *grid, StateCell *cells, GArray *long_pieces);

/* NaN where the value is not known. */
typedef struct {
	double least, greatest;
} CounterCell;

void raster_counter(TrackView view, const Grid *grid, CounterCell *cells);

/* The share of time, in whole percent, that the CPUs from first to last were busy, among those known. */
void raster_cpu_use(const Chronicle *chronicle, uint32_t first, uint32_t last, const Grid *grid,
                    CounterCell *cells);
