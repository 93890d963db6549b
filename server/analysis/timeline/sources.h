/* The kinds of Series. Each is held as series_hold() does. */
#pragma once

#include "analysis/timeline/definition.h"
#include "analysis/timeline/series.h"

#define MEMORY_KEY_KERNEL "kernel"
#define MEMORY_KEY_PAGES "pages"
#define MEMORY_KEY_MALLOC "malloc" /* and a dot and the process, if it is known */

/* A counter with an empty key. NULL if no event of that name has such a numeric field. */
CacheSlot *source_hold_field(const Model *model, const char *event_name, const char *path,
                             int64_t deadline_us);

/* Adds the paths of a class's numeric fields, those in structures too, to an array that owns them. */
void source_list_fields(const EventClass *class, GPtrArray *paths);

/* Counters of the bytes allocated since the trace began and not yet freed. */
CacheSlot *source_hold_memory(const Model *model, int64_t deadline_us);

CacheSlot *source_hold_defined(const Model *model, const LaneDefinition *definition, int64_t deadline_us);
