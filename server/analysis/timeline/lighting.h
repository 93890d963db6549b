/* Which buckets of a lane a filter leaves lit. */
#pragma once

#include "analysis/timeline/lane.h"

typedef struct {
	const Grid *grid;
	const Hits *hits;
	const Matcher *matcher;
	const Store *store;
	const MatchCell *matches; /* of the lane's scope; NULL if it has none */
	bool *lit;                /* by bucket */
} Lighting;

/* Lights just the buckets that hold a match. For a lane without a scope, its events are its changes. */
void lighting_begin(const Lighting *lighting, const Lane *lane);

/* Lights the whole of each long Piece of a track in which an event matches. */
void lighting_spread(const Lighting *lighting, TrackView view, const GArray *pieces);
