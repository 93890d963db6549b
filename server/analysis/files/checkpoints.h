/*
 * The descriptor tables at any event. The first request far into a trace replays it up to there and keeps
 * checkpoints; after that the cost does not depend on the rank. One thread at a time.
 */
#pragma once

#include "analysis/files/follow.h"

typedef struct FileCheckpoints FileCheckpoints;

/* Serves any snapshots of one index. */
FileCheckpoints *file_checkpoints_new(void);
void file_checkpoints_free(FileCheckpoints *checkpoints);

/* A replay that has applied the events before rank. */
FileReplay file_checkpoints_seek(FileCheckpoints *checkpoints, const Store *store, const FileRules *rules,
                                 uint64_t rank);
