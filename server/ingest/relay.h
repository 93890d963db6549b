/* LTTng live sessions, which libbabeltrace2 reads from a relay daemon in a child process. */
#pragma once

#include "ingest/reader.h"

bool relay_is_address(const char *text);

/* Attaches to net://RELAY/host/HOST/SESSION. The reader follows the session from now on. */
Reader *relay_reader_open(const char *address, GError **error);

/* Whether the session or the connection has ended. On the thread that reads. */
bool relay_reader_has_ended(const Reader *reader);

/* A session's stand-in for files: a name, a new ID, and an empty folder in the cache. */
TraceFiles *relay_files_new(const char *address, GError **error);

/* The body of the child process. */
int babeltrace_relay_main(void);
