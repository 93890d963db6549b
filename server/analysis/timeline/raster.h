/*
 * What a track shows in each bucket of a grid. It is exact for whatever fills a bucket; shorter things may be
 * counted in a neighbouring one.
 */
#pragma once

#include "analysis/chronicle.h"
#include "analysis/timeline/grid.h"

#include <stdatomic.h>

/* A track with what it takes to read it. */
typedef struct {
	const Track *track;
	const Heap *heap;
	int64_t end_ns; /* of its last value */
} TrackView;

static inline TrackView track_view(const Chronicle *chronicle, const Track *track)
{
	return (TrackView){ track, chronicle->heap, chronicle->end_ns };
}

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

typedef struct {
	TrackView view;
	StateCell *cells; /* one for each bucket */
	GArray *long_pieces;
	GMutex painting; /* all zeros is a mutex that needs no clearing */
	atomic_bool is_painted;
} Raster;

/* The tracks of states that one request draws. */
typedef struct {
	const Grid *grid;
	GArray *planned;
	atomic_uint next_planned; /* the first that no core has taken */
	Raster spare;
} Rasters;

Rasters rasters_make(const Grid *grid);
void rasters_clear(Rasters *rasters);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rasters, rasters_clear)

/* A track that is planned is painted only once. Plan them in the order in which they will be used. */
void rasters_plan(Rasters *rasters, TrackView view);

/* Calls use(), on any thread, while the other cores paint what is planned. */
void rasters_paint_during(Rasters *rasters, void (*use)(void *data), void *data);

/* For use(): of any track, planned or not. Valid until the next call. */
const Raster *rasters_get(Rasters *rasters, TrackView view);

/* NaN where the value is not known. */
typedef struct {
	double least, greatest;
} CounterCell;

void raster_counter(TrackView view, const Grid *grid, CounterCell *cells);

/* The share of time, in whole percent, that the CPUs from first to last were busy, among those known. */
void raster_cpu_use(Rasters *rasters, const Chronicle *chronicle, uint32_t first, uint32_t last,
                    CounterCell *cells);
