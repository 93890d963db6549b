/* The store's blocks of consecutive events, column by column: the fast way through many events. */
#pragma once

#include "store/rising.h"
#include "store/store.h"

#define BLOCK_MAX_EVENTS 4096

typedef struct {
	const void *items;
	uint8_t width; /* bytes an item: 1, 2, 4 or 8 */
} Column;

static inline uint64_t column_at(Column column, uint32_t i)
{
	switch (column.width) {
	case 1:
		return ((const uint8_t *)column.items)[i];
	case 2:
		return ((const uint16_t *)column.items)[i];
	case 4:
		return ((const uint32_t *)column.items)[i];
	default:
		return ((const uint64_t *)column.items)[i];
	}
}

typedef struct {
	uint32_t class_index, event_count;
} ClassCount;

typedef struct {
	const Store *store;
	uint64_t first_rank;
	uint32_t event_count;
	int64_t first_ns, last_ns;
	const ClassCount *class_counts; /* the classes that occur here: a way to skip the block unread */
	uint32_t class_count;
	RisingColumn time_offsets;
	Column classes, origins, threads, payload_offsets;
	Cursor payloads;
} Block;

/* What rarely changes from one event to the next shares a column. */
typedef struct {
	uint32_t stream;
	int32_t cpu;
	uint32_t time_clamped;
} EventOrigin;

uint32_t store_origin_count(const Store *store);
const EventOrigin *store_origin(const Store *store, uint32_t index);

/* Which events have a given thread or origin. */
typedef struct {
	uint64_t event_count, first_rank, last_rank;
} Presence;

/* NULL until the index is complete. */
const Presence *store_thread_presence(const Store *store, uint32_t index);
const Presence *store_origin_presence(const Store *store, uint32_t index);

uint32_t store_block_count(const Store *store);
Block store_block(const Store *store, uint32_t index);

/* The block that holds rank, which must be below the event count. O(log n). */
uint32_t store_block_of(const Store *store, uint64_t rank);

/* Whether it has an event of one of these classes. Does not read the events. */
static inline bool block_holds_any(const Block *block, const bool *by_class)
{
	uint32_t known = store_class_count(block->store);
	for (const ClassCount *count = block->class_counts; count < block->class_counts + block->class_count;
	     count++)
		if (count->class_index < known && by_class[count->class_index])
			return true;
	return false;
}

static inline int64_t block_time_ns(const Block *block, uint32_t i)
{
	return (int64_t)((uint64_t)block->first_ns + rising_at(block->time_offsets, i));
}

/* Event i's packed context and fields, for event_class_unpack(). */
static inline Cursor block_payload(const Block *block, uint32_t i)
{
	Cursor payload = block->payloads;
	unpack_bytes(&payload, column_at(block->payload_offsets, i));
	return unpack_bytes(&payload, unpack_count(&payload));
}

/* So many events of the block, from its event first on. */
void block_read_events(const Block *block, uint32_t first, uint32_t count, Event *restrict events);

/* The events at these places in the block. */
void block_read_chosen(const Block *block, const uint16_t *places, uint32_t count, Event *restrict events);

/* Event i of the block. The class index alone is much cheaper, and always below store_class_count(). */
static inline Event block_event(const Block *block, uint32_t i)
{
	Event event;
	block_read_events(block, i, 1, &event);
	return event;
}

uint32_t block_class_index(const Block *block, uint32_t i);
