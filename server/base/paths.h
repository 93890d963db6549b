/* Where tracedeck's own files are, and small file chores. Every returned path is the caller's to free. */
#pragma once

#include "base/clock.h"
#include "base/error.h"

#include <stdint.h>
#include <sys/stat.h>

/* A bundled file or folder, by its path in the checkout ("views", "kernel/module"), installed or not. */
char *paths_data(const char *relative);

/* A path below $TRACEDECK_SYSROOT, or below / if that is not set. */
char *paths_system(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* $XDG_CACHE_HOME/tracedeck */
char *paths_cache_top(void);

/* A folder below that, created if need be. It is held against removal until it is released or we end. */
char *paths_cache(const char *relative, GError **error);
void paths_cache_release(const char *folder);

/* The names in a folder, sorted bytewise; NULL if it cannot be read. */
GPtrArray *paths_list(const char *folder, GError **error);

/* Removes a file or a folder with all below it, following no link. What cannot be removed stays. */
void paths_remove_tree(const char *path);

/* Whether path lies in folder, by their text alone. */
bool paths_is_below(const char *path, const char *folder);

/* Makes a symbolic link at path, and the folders that lead to it. */
bool paths_link(const char *target, const char *path, GError **error);

/* Waits for an exclusive lock on path, creating it. Closing the descriptor unlocks; -1 on failure. */
int paths_lock(const char *path, GError **error);

/* A descriptor with flock(operation) on a folder; -1 if that fails or the folder has gone meanwhile. */
int paths_lock_folder(const char *folder, int operation);
