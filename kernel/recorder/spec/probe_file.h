/* Finding and reading probe files. */
#pragma once

#include "recorder/spec/node.h"

#define PROBE_FILE_MAX_BYTES (4 << 20)

/* The names of the ready sets, sorted. */
GPtrArray *probe_file_sets(void);

/* A ready set's file, else the file of that name, relative to the folder (NULL for the working one). */
char *probe_file_find(const char *set_or_file, const char *folder, bool *is_ready_set, GError **error);

/* path must outlive the document. */
xmlDoc *probe_file_read(const char *path, GError **error);
