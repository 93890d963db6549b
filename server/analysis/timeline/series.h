/*
 * Tracks that are made when they are first asked for, by a pass over the events that concern them: a field's
 * values, the memory in use, a user's lanes. They are kept for a while, and grow with the trace.
 */
#pragma once

#include "analysis/model.h"
#include "analysis/timeline/raster.h"

#define SERIES_MAX_KEYS 10000

/* The tracks of one key. */
typedef struct {
	char *key;
	Track states, counter;
	double total;
	GHashTable *blocks; /* of memory: bytes by address; may be NULL */
} SeriesEntry;

typedef struct {
	char *label, *color; /* the color may be NULL */
	uint64_t value;
} SeriesState;

typedef struct {
	Heap *heap;
	GPtrArray *entries, *states; /* a value's detail indexes the states */
	GHashTable *entry_by_key, *state_by_name;
	uint32_t next_block;
	size_t next_loss;
	int64_t end_ns; /* how far it goes */
} Series;

typedef struct {
	const char *name; /* equal for sources that make the same tracks */
	bool (*concerns)(const EventClass *class, void *data);
	void (*follow)(Series *series, const Event *event, void *data);
	bool forgets_counters; /* where events are lost, as it always does states */
	void *data;
} SeriesSource;

/* The Series, as far as it gets by the deadline, in a slot that the caller releases. Hold one at a time. */
CacheSlot *series_hold(const Model *model, const SeriesSource *source, int64_t deadline_us);

/* Whether it has reached the end of the model's snapshot. */
bool series_is_current(const Series *series, const Model *model);

/* For sources. Adds the entry if there is none; NULL past the limit on keys. */
SeriesEntry *series_entry(Series *series, const char *key);
void series_set_counter(Series *series, SeriesEntry *entry, const Event *event, double number);
