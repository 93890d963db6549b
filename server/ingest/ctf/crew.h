/*
 * Decodes streams ahead of the merge on every core, within a fixed budget of memory. A large stream is cut
 * into segments of whole packets, several of which are decoded at once. One thread uses a Crew, and joins
 * in the work rather than wait.
 */
#pragma once

#include "ingest/ctf/walk.h"

typedef struct Crew Crew;

/* other_threads is that of ReadOptions. */
Crew *crew_new(const int *other_threads);
void crew_free(Crew *crew);

/* Streams are numbered as they are added. share is this one's part of all the bytes, from 0 to 1. */
void crew_add_stream(Crew *crew, const Walk *walk, bool can_split, double share);

/* The stream's batches in order, the last with BATCH_END. Fails only for a lack of the machine's. */
GBytes *crew_next_batch(Crew *crew, uint32_t stream, GError **error);
