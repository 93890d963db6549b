/* From a trace's files to its index in the cache. */
#pragma once

#include "ingest/trace_files.h"
#include "store/store.h"

/*
 * Called on the indexing thread whenever more events can be read; store_open(index_folder) shows them.
 * While another process builds the index, it is called now and then with no folder.
 * Returning false abandons the index.
 */
typedef bool (*IngestProgress)(const char *index_folder, double fraction, void *data);

/* The complete index if the cache has a current one; else NULL. Never waits. */
Store *ingest_open_cached(const TraceFiles *files);

/* The complete index, built first if it is missing, unfinished, stale or damaged. Waits for another builder.
 */
Store *ingest_open(const TraceFiles *files, IngestProgress progress, void *data, GError **error);

/* Builds an index outside the cache, in a folder that is the caller's alone. */
Store *ingest_build(const TraceFiles *files, const char *index_folder, IngestProgress progress, void *data,
                    GError **error);
