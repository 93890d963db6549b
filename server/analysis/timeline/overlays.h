/* What is drawn across the lanes. */
#pragma once

#include "analysis/timeline/lane.h"

/* The losses and the damage in a range. Neighbours on one CPU are merged. */
json_t *overlays_gaps(const Store *store, const Grid *grid);

/* Appends a thread's birth, and the wake-ups that end its waits of a few buckets or more, each with a comma.
 */
void overlays_add_arrows(const Model *model, const Lane *lane, const Grid *grid, const GArray *long_pieces,
                         GString *out);
