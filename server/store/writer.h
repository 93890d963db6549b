/* Writes an index. Memory use depends on the numbers of classes and threads, not of events. One thread. */
#pragma once

#include "store/block.h"
#include "store/payloads.h"

typedef struct StoreWriter StoreWriter;

/* Replaces whatever index the folder holds; its open snapshots stay valid. The caller holds the folder's
 * lock. */
StoreWriter *store_writer_new(const char *index_folder, const char *trace_id, const char *fingerprint,
                              GError **error);
void store_writer_free(StoreWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoreWriter, store_writer_free)

/* Each of these returns the index of an equal entry if there is one. Descriptions are JSON text. */
uint32_t store_writer_environment(StoreWriter *writer, Cursor description);
const EventClass *store_writer_class(StoreWriter *writer, uint32_t environment, Cursor description,
                                     GError **error);
uint32_t store_writer_origin(StoreWriter *writer, uint32_t stream, int32_t cpu, bool time_clamped);
uint32_t store_writer_thread(StoreWriter *writer, int64_t pid, int64_t tid, const char *comm);

/* Streams are numbered in the order they are added. */
void store_writer_add_stream(StoreWriter *writer, const char *name);
void store_writer_set_span(StoreWriter *writer, uint32_t stream, int64_t first_ns, int64_t last_ns);
void store_writer_set_reader(StoreWriter *writer, const char *name);
void store_writer_add_warning(StoreWriter *writer, const char *sentence);
void store_writer_add_loss(StoreWriter *writer, Loss loss); /* sets its rank */

/* The block that is being filled. It is public so that adding an event needs no call. */
typedef struct {
	uint32_t event_count;
	Payloads payloads;
	int64_t times_ns[BLOCK_MAX_EVENTS];
	uint32_t classes[BLOCK_MAX_EVENTS], origins[BLOCK_MAX_EVENTS], threads[BLOCK_MAX_EVENTS];
	uint32_t payload_offsets[BLOCK_MAX_EVENTS];
} OpenBlock;

OpenBlock *store_writer_block(StoreWriter *writer);
bool store_writer_end_block(StoreWriter *writer, GError **error);

/*
 * Times must not decrease. The bytes up to readable_end may be read. True if the block must now be ended: it
 * is full, or the next payload would not start at a two-byte offset.
 */
static inline bool open_block_add(OpenBlock *block, int64_t time_ns, uint32_t class, uint32_t origin,
                                  uint32_t thread, Cursor payload, const uint8_t *readable_end)
{
	uint32_t i = block->event_count++;
	block->times_ns[i] = time_ns;
	block->classes[i] = class;
	block->origins[i] = origin;
	block->threads[i] = thread;
	block->payload_offsets[i] = payloads_add(&block->payloads, payload, readable_end);
	return i + 1 == BLOCK_MAX_EVENTS || block->payloads.bytes->len > UINT16_MAX;
}

/* Makes all that was added visible to store_open(). */
bool store_writer_publish(StoreWriter *writer, GError **error);

/* Publishes, and marks the index complete. */
bool store_writer_finish(StoreWriter *writer, GError **error);
