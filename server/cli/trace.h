/* Opening the trace that a subcommand names. */
#pragma once

#include "store/store.h"

/* Opens argv[1], which must be the only operand. Indexes it if need be, and prints its warnings. */
Store *cli_open_trace(int argc, char **argv, GError **error);

/* The event that the text of --event names. Missing or malformed text is a usage error. */
bool cli_pick_event(const Store *store, const char *rank_text, Event *event, GError **error);
