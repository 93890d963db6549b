/* What the user asked of a recording. Lists are NULL-terminated, or NULL. A pattern is a glob of event names.
 */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
	char *folder;

	char **probes;
	char **functions;
	char **call_graphs;
	char **markers;
	char **debug_paths;
	uint64_t min_duration_ns;
	gboolean user_callers;

	char **command;
	GArray *pids; /* int */
	gboolean all;
	gboolean from_main;
	char **disabled;

	char **channels; /* NAME=PATTERN */
	uint64_t buffer_bytes;
	uint64_t duration_ns; /* 0 for no limit */
	uint64_t max_bytes;   /* the same */
	gboolean flight_recorder;
	char **snapshot_on;
	char **start_on;
	char **stop_on;
	gboolean is_watched; /* someone is shown the trace as it grows */

	/* How the user is told. */
	void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
	void (*inform)(const char *sentence);
	void (*progress)(const char *line);
} SessionOptions;
