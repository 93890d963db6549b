/* Which of a trace's parts, its CTF traces, have times that can be compared. */
#pragma once

#include "ingest/trace_files.h"
#include "store/writer.h"

/*
 * Once all events are written: warns of unrelated clocks, and leaves their list for summary_full(), with an
 * entry for each set of parts that have one clock and one offset.
 */
bool clocks_note(const TraceFiles *files, StoreWriter *writer, const char *index_folder, GError **error);
