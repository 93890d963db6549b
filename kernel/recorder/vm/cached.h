/* Folders in the cache that are slow to make: kernels, headers, modules and snapshots. */
#pragma once

#include "base/error.h"

/* A short name for a cache entry, from everything that has gone into the checksum. */
char *cached_name(GChecksum *checksum);

/* Adds a file's name, size and modification time to a checksum. */
void cached_add_stamp(GChecksum *checksum, const char *path);

/* Fills the empty folder that it is given. */
typedef bool (*CacheFiller)(const char *folder, const void *data, GError **error);

/*
 * The folder kind/name in the cache, made by fill if it is not there. It appears whole or not at all, and
 * processes that want the same one wait for the first.
 */
char *cached_folder(const char *kind, const char *name, CacheFiller fill, const void *data, GError **error);
