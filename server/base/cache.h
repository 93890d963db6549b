/* Objects that are slow to make, by name. The least recently used go when there are too many. Any thread. */
#pragma once

#include <glib.h>

typedef struct Cache Cache;

/* The sole use of one slot until it is released. value is NULL until a holder fills it. */
typedef struct {
	void *value;
	GDestroyNotify free_value;
} CacheSlot;

Cache *cache_new(unsigned capacity);
void cache_free(Cache *cache);

/* Waits for whoever else holds the slot of that name. */
CacheSlot *cache_hold(Cache *cache, const char *name);
void cache_release(CacheSlot *slot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CacheSlot, cache_release)
