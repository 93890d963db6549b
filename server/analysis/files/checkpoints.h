/*
 * The descriptor tables at any event, from checkpoints in the index's derived folder. The first request far
 * into a trace makes them, in one pass; after that the cost does not depend on the rank. Any thread.
 */
#pragma once

#include "analysis/files/follow.h"

#include <stdatomic.h>

/*
 * Makes and saves them ahead of need, for a large and complete index that has none. No request waits for
 * this, so the thread may have a low priority.
 */
void file_checkpoints_prepare(const Store *store, const atomic_bool *is_stopped);

/* A replay that has applied the events before rank. */
FileReplay file_checkpoints_seek(const Store *store, const FileRules *rules, uint64_t rank);
