/* Traces that come packed. */
#pragma once

#include "base/error.h"

#include <stdint.h>

#define UNPACK_MAX_BYTES (256LL << 30)

/* Called now and then. Returning false gives up. */
typedef bool (*UnpackProgress)(double fraction, void *data);

/* Whether the file starts as an archive does. Quick. */
bool unpack_check(const char *path, GError **error);

/* The folder that unpack_archive() would return, if it has nothing to do; else NULL. */
char *unpack_cached(const char *path);

/*
 * The folder in the cache that holds the archive's regular files, unpacking them if they are not there yet.
 * path is absolute. progress may be NULL.
 */
char *unpack_archive(const char *path, UnpackProgress progress, void *data, GError **error);
