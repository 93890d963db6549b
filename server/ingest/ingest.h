/* From a trace's files to its index in the cache. Each choice of reader and of offsets has its own index. */
#pragma once

#include "ingest/reader.h"
#include "store/store.h"

/*
 * Called now and then on the indexing thread. snapshot is borrowed; it is NULL while another process builds
 * the index. Returning false abandons the index, or ends the following of a growing trace.
 */
typedef bool (*IngestProgress)(const Store *snapshot, double fraction, void *data);

/* The complete index if the cache has a current one; else NULL. Never waits. */
Store *ingest_open_cached(const TraceFiles *files, ReaderChoice reader);

/* The complete index, built first if it is missing, unfinished, stale or damaged. Waits for another builder.
 */
Store *ingest_open(const TraceFiles *files, ReaderChoice reader, IngestProgress progress, void *data,
                   GError **error);

/* Builds an index, without the analyses, in a folder that is the caller's alone. */
Store *ingest_build(const TraceFiles *files, ReaderChoice reader, const char *index_folder,
                    IngestProgress progress, void *data, GError **error);

/*
 * Indexes a trace as it grows, until progress returns false. Then reads what is left. The events come from
 * source, unless that is NULL.
 */
Store *ingest_follow(const TraceFiles *files, Reader *source, IngestProgress progress, void *data,
                     GError **error);

/* Removes such an index, which no other process could use. */
void ingest_discard_followed(const Store *store);
