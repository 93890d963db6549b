/* Merges readers' streams by time into the store. Ties go by stream name, then position. */
#pragma once

#include "ingest/reader.h"
#include "store/writer.h"

/*
 * Called after each publication, with roughly how many bytes of the streams are behind it. False abandons
 * the index. While a trace is followed it is also called when nothing is new, and false means "read what is
 * left, and finish".
 */
typedef bool (*MergeProgress)(uint64_t bytes_read, uint64_t events_read, void *data);

/* Damage becomes warnings in the store. It is an error only if no event at all could be read. */
bool merge_trace(const TraceFiles *files, const ReadOptions *options, StoreWriter *writer,
                 MergeProgress progress, void *data, GError **error);

/* The same for one open reader. */
bool merge_reader(Reader *reader, StoreWriter *writer, MergeProgress progress, void *data, GError **error);
