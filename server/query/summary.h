/* What `info` and the HTTP API say about a whole trace. */
#pragma once

#include "store/store.h"

/* events, lost_events, begin, end, cpus, tracer, kernel and emulated. */
json_t *summary_brief(const Store *store);

/* Those, and id, warnings, streams, environments, classes and losses. */
json_t *summary_full(const Store *store);

/* Either of those for a trace of which nothing has been read. */
json_t *summary_of_nothing(bool full);

/* Keeps the "clocks" of summary_full() with the index. Without this they are an empty list. */
bool summary_save_clocks(const Store *store, const json_t *clocks, GError **error);
