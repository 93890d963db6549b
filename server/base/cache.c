#include "base/cache.h"

typedef struct {
	CacheSlot slot;
	char *name;
	GMutex lock;
} Entry;

struct Cache {
	GMutex lock;
	GQueue entries; /* most recently used first */
	unsigned capacity;
};

static void clear_entry(void *data)
{
	Entry *entry = data;
	if (entry->slot.value)
		entry->slot.free_value(entry->slot.value);
	g_free(entry->name);
	g_mutex_clear(&entry->lock);
}

static void unref_entry(void *entry)
{
	g_atomic_rc_box_release_full(entry, clear_entry);
}

Cache *cache_new(unsigned capacity)
{
	Cache *cache = g_new0(Cache, 1);
	g_mutex_init(&cache->lock);
	cache->capacity = capacity;
	return cache;
}

void cache_free(Cache *cache)
{
	g_queue_clear_full(&cache->entries, unref_entry);
	g_mutex_clear(&cache->lock);
	g_free(cache);
}

static int compare_name(const void *entry, const void *name)
{
	return strcmp(((const Entry *)entry)->name, name);
}

static Entry *ref_entry(Cache *cache, const char *name)
{
	g_mutex_lock(&cache->lock);
	GList *link = g_queue_find_custom(&cache->entries, name, compare_name);
	Entry *entry = link ? link->data : g_atomic_rc_box_new0(Entry);
	if (link) {
		g_queue_delete_link(&cache->entries, link);
	} else {
		entry->name = g_strdup(name);
		g_mutex_init(&entry->lock);
	}
	g_queue_push_head(&cache->entries, entry);
	if (cache->entries.length > cache->capacity)
		unref_entry(g_queue_pop_tail(&cache->entries));
	entry = g_atomic_rc_box_acquire(entry);
	g_mutex_unlock(&cache->lock);
	return entry;
}

CacheSlot *cache_hold(Cache *cache, const char *name)
{
	Entry *entry = ref_entry(cache, name);
	g_mutex_lock(&entry->lock);
	return &entry->slot;
}

void cache_release(CacheSlot *slot)
{
	Entry *entry = (Entry *)slot;
	g_mutex_unlock(&entry->lock);
	unref_entry(entry);
}
