/* Hands items from one thread to another, in order and in batches, so that a second core shares the work. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define COURIER_AHEAD_BYTES 512

/* Runs on any thread, one call at a time. */
typedef void (*CourierTake)(const void *items, uint32_t count, void *data);

typedef struct {
	char *next, *end; /* the room in the batch that is being filled */
	size_t item_bytes;
	CourierTake take;
	void *data;
	GThreadPool *taker; /* NULL until a batch is full */
	GAsyncQueue *empty_batches;
} Courier;

/* It must stay where it is until it is finished. */
void courier_start(Courier *courier, size_t item_bytes, CourierTake take, void *data);

/* Returns when all items have been taken. */
void courier_finish(Courier *courier);

void courier_send(Courier *courier);

/* Room for an item. Waits if the other thread is far behind. */
static inline void *courier_add(Courier *courier)
{
	if (G_UNLIKELY(courier->next == courier->end))
		courier_send(courier);
	__builtin_prefetch(courier->next + COURIER_AHEAD_BYTES, 1);
	courier->next += courier->item_bytes;
	return courier->next - courier->item_bytes;
}
