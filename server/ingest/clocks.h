/* Which of a trace's parts, its CTF traces, have times that can be compared. */
#pragma once

#include "ingest/trace_files.h"
#include "store/store.h"

/*
 * An entry for each set of parts with one clock and one offset, or an empty list if there is only one set.
 * The index must be complete. Reads the metadata of a trace that has several parts.
 */
json_t *clocks_describe(const TraceFiles *files, const Store *store);

/* The warning for such a list, or NULL if the user has related all of its clocks. */
char *clocks_warning(const json_t *clocks);
