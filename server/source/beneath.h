/* Opening files below a folder that a stranger may have filled: no symbolic link and no ".." is followed. */
#pragma once

#include "store/store.h"

/* A descriptor of the regular file or the folder at base/relative, or -1. base itself may be a link. */
int beneath_open_file(const char *base, const char *relative);
int beneath_open_folder(const char *base, const char *relative);

/* The content of a regular file, followed by a NUL; NULL if it is unreadable or larger than max_size. */
GBytes *beneath_read(const char *base, const char *relative, size_t max_size);

/*
 * The folders called name ("source", "symbols") that the trace carries, relative to its folder: at its top,
 * and beside or above any of its streams.
 */
GPtrArray *beneath_trace_folders(const Store *store, const char *name);

/* As beneath_open_file(), for the first of those folders that has the file. */
int beneath_open_in_trace(const Store *store, const char *name, const char *relative);
