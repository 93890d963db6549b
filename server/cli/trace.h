/* Opening the trace that a subcommand names. */
#pragma once

#include "store/store.h"

/* Opens argv[1], which must be the only operand. Indexes it if need be, and prints its warnings. */
Store *cli_open_trace(int argc, char **argv, GError **error);

/* The event that the text of --event names. Missing or malformed text is a usage error. */
bool cli_pick_event(const Store *store, const char *rank_text, Event *event, GError **error);

/* The times of --begin and --end. Either text may be NULL, which leaves that side open. */
bool cli_read_span(const Store *store, const char *begin, const char *end, int64_t *begin_ns, int64_t *end_ns,
                   GError **error);
