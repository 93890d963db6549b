/* Opening the trace that a subcommand names. */
#pragma once

#include "ingest/ingest.h"

/* --reader and --offset. cli_parse() gives them to every command that has a TRACE among its operands. */
extern const GOptionEntry cli_trace_entries[];

/* What those options said. offsets is borrowed, and may be NULL. */
bool cli_trace_options(ReaderChoice *reader, char *const **offsets, GError **error);

/* The path itself; but samples/NAME, if it is not there, is the bundled one. The caller frees it. */
char *cli_trace_path(const char *operand);

/* The files of argv[1], which must be the only operand, with their offsets. */
TraceFiles *cli_find_trace(int argc, char **argv, ReaderChoice *reader, GError **error);

/* Indexes the files if need be, and prints their warnings. */
Store *cli_index_trace(const TraceFiles *files, ReaderChoice reader, GError **error);

/* Both of the above. */
Store *cli_open_trace(int argc, char **argv, GError **error);

/* The event that the text of --event names. Missing or malformed text is a usage error. */
bool cli_pick_event(const Store *store, const char *rank_text, Event *event, GError **error);

/* The times of --begin and --end. Either text may be NULL, which leaves that side open. */
bool cli_read_span(const Store *store, const char *begin, const char *end, int64_t *begin_ns, int64_t *end_ns,
                   GError **error);

/* Says what a trace can give away, when one is about to be handed to others. */
void cli_note_trace_contents(void);
