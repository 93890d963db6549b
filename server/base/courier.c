#include "base/courier.h"

#define BATCH_ITEMS 8192
#define SPARE_BATCHES 7

static size_t batch_bytes(const Courier *courier)
{
	return BATCH_ITEMS * courier->item_bytes;
}

static void begin_batch(Courier *courier, char *batch)
{
	courier->next = batch;
	courier->end = batch + batch_bytes(courier);
}

void courier_start(Courier *courier, size_t item_bytes, CourierTake take, void *data)
{
	*courier = (Courier){ .item_bytes = item_bytes,
		              .take = take,
		              .data = data,
		              .empty_batches = g_async_queue_new_full(g_free) };
	begin_batch(courier, g_malloc(batch_bytes(courier)));
}

static void take_batch(void *batch, void *data)
{
	const Courier *courier = data;
	courier->take(batch, BATCH_ITEMS, courier->data);
	g_async_queue_push(courier->empty_batches, batch);
}

void courier_send(Courier *courier)
{
	if (!courier->taker) {
		courier->taker = g_thread_pool_new(take_batch, courier, 1, true, NULL);
		for (int i = 0; i < SPARE_BATCHES; i++)
			g_async_queue_push(courier->empty_batches, g_malloc(batch_bytes(courier)));
	}
	g_thread_pool_push(courier->taker, courier->end - batch_bytes(courier), NULL);
	begin_batch(courier, g_async_queue_pop(courier->empty_batches));
}

void courier_finish(Courier *courier)
{
	if (courier->taker)
		g_thread_pool_free(courier->taker, false, true);
	g_autofree char *batch = courier->end - batch_bytes(courier);
	courier->take(batch, (courier->next - batch) / courier->item_bytes, courier->data);
	g_async_queue_unref(courier->empty_batches);
}
