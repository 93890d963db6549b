/*
 * The descriptor tables at any event, from checkpoints in the index's derived folder. The first request far
 * into a trace makes them, in one pass; after that the cost does not depend on the rank. Any thread.
 */
#pragma once

#include "analysis/files/follow.h"

/* A replay that has applied the events before rank. */
FileReplay file_checkpoints_seek(const Store *store, const FileRules *rules, uint64_t rank);
