/* Traces that come packed. */
#pragma once

#include "base/error.h"

/* The folder in the cache that holds the archive's regular files, unpacking them if they are not there yet.
 */
char *unpack_archive(const char *path, GError **error);
