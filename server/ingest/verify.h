/* Reads a trace with both readers, and compares the results. */
#pragma once

#include "ingest/ingest.h"

/*
 * Sentences about how the two differ, or about one that cannot read the trace; none if they agree. NULL only
 * if the machine is at fault. Nothing stays in the cache.
 */
GPtrArray *verify_readers(const TraceFiles *files, IngestProgress progress, void *data, GError **error);
