/*
 * With --min-duration, the module writes a call's entry only once the call has proved long enough. Those
 * events wait here until the recording ends, and are then written at the time and on the CPU where they
 * happened.
 */
#pragma once

#include "recorder/session/stream.h"

typedef struct LateEntries LateEntries;

LateEntries *late_entries_new(void);
void late_entries_free(LateEntries *entries);

/* Takes the events out of a packet of the late channel. */
void late_entries_add(LateEntries *entries, const uint8_t *packet);

/* Writes those of the stream's CPU to it. */
bool late_entries_write(LateEntries *entries, Stream *stream, GError **error);
