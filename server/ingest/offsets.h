/*
 * Offsets that the user adds to the clocks of a trace's parts. They are kept in TraceFiles.offsets_ns, and
 * follow the ID in a link: "~2_-1500" moves the third CTF trace back by 1,500 ns, "~0-3_7" moves four.
 */
#pragma once

#include "ingest/trace_files.h"

#define OFFSETS_MARK "~"

/* Applies each "FOLDER=TIME" to the CTF traces at or below that folder. settings may be NULL. */
bool offsets_apply(TraceFiles *files, char *const *settings, GError **error);

/* One function each way between the offsets and their text in a link, which is "" if all are 0. */
bool offsets_parse(TraceFiles *files, const char *text, GError **error);
char *offsets_format(const TraceFiles *files);
