/* Keeps the model up with an index that is being written, on a thread of its own. */
#pragma once

#include "store/store.h"

#define ANALYST_SLICE_US 50000

typedef struct Analyst Analyst;

Analyst *analyst_new(void);

/* A later snapshot of the same index. It replaces one that still waits. */
void analyst_offer(Analyst *analyst, const Store *snapshot);

/* Atomic: 1 while it has work, else 0. */
const int *analyst_busy_threads(const Analyst *analyst);

/* How far the model went at the end of the last slice. */
uint64_t analyst_events_done(Analyst *analyst);

/* Stops within a slice. What has been worked out stays with the model. */
void analyst_free(Analyst *analyst);
