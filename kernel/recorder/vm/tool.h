/* The other programs that the guest and the module builder run. */
#pragma once

#include "base/error.h"

/* The path of a program, looked for in PATH and the sbin folders. The error names the Debian package. */
char *tool_find(const char *name, const char *package, GError **error);

/*
 * Runs argv in folder (NULL for the current one) and returns its standard output. If it fails, the error is a
 * phrase for the caller to put into a sentence: the line of its standard error that best names the cause.
 */
char *tool_run(const char *folder, const char *const *argv, GError **error);

/* The first line of text that contains one of the NULL-terminated needles, or NULL. */
char *tool_find_line(const char *text, const char *const *needles);

/* Says on standard error, if that is a terminal, why the user is about to wait. */
void tool_announce(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A short name for a cache entry, from everything that has gone into the checksum. */
char *tool_cache_key(GChecksum *checksum);

/* Adds a file's name, size and modification time to a checksum. */
void tool_checksum_stamp(GChecksum *checksum, const char *path);

/* Fills the empty folder that it is given. */
typedef bool (*CacheFiller)(const char *folder, const void *data, GError **error);

/*
 * The folder kind/name in the cache, made by fill if it is not there. It appears whole or not at all, and
 * processes that want the same one wait for the first.
 */
char *tool_cached_folder(const char *kind, const char *name, CacheFiller fill, const void *data,
                         GError **error);
