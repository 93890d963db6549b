/*
 * What the cache holds, and keeping it small. An entry is a folder that is removed whole or not at all, and
 * never while a process holds it through paths_cache(). Any thread, and any number of processes.
 */
#pragma once

#include "base/error.h"

#include <stdint.h>

#define CACHE_INDEXES "index"
#define CACHE_UNPACKED "unpacked"
#define CACHE_UPLOADS "uploads"

typedef struct {
	char *path;
	char *kind;       /* the name of its folder at the top of the cache */
	bool is_of_trace; /* only such entries count toward the cap */
	bool is_in_use;
	uint64_t bytes; /* on disk */
	int64_t used_ns;
} CacheEntry;

/* TRACEDECK_CACHE_SIZE, or the default. */
bool trace_cache_cap(uint64_t *cap_bytes, GError **error);

/* A held entry of the kind. The same key gives the same entry; NULL gives a new one. */
char *trace_cache_entry(const char *kind, const char *key, GError **error);

/* Lets go of an entry, and removes it unless another process holds it. */
void trace_cache_discard(const char *entry);

/* Every CacheEntry, the least recently used first. */
GArray *trace_cache_list(void);

/* False if the entry is in use. */
bool trace_cache_remove(const char *entry);

/* Removes the traces' entries, the least recently used first, until they fit the cap. */
void trace_cache_trim(void);

/* Removes such entries until the disk has room for so many more bytes. False if it still has not. */
bool trace_cache_make_room(uint64_t bytes);

/* The sum of the lengths of the files below a folder, and what they take on disk. */
typedef struct {
	uint64_t length_bytes, disk_bytes;
} TreeSize;

TreeSize trace_cache_measure(const char *folder);
