/*
 * The index on disk, shared by the writer and the reader. It is a cache in this machine's byte order.
 *
 * Two files, each a FileHeader and then only appended to:
 *   blocks   for each block, 8-byte aligned: its ClassCounts, its times, its four columns, its payloads
 *   catalog  commits: a CommitHeader and packed records that describe blocks already written
 * A reader takes the whole commits that it finds, and so sees a consistent prefix of the trace.
 *
 * A payload is a string of the packed fields, which several events may share. If the class has a context, its
 * size as a count and its bytes come first.
 */
#pragma once

#include "store/block.h"

#define STORE_MAGIC "tdindex"
#define STORE_VERSION 6
#define STORE_CATALOG "catalog"
#define STORE_BLOCKS "blocks"
#define STORE_DERIVED "derived"

typedef struct {
	char magic[8];
	uint64_t version;
	char generation[40];
} FileHeader;

typedef struct {
	uint64_t size;
	uint64_t checksum;
} CommitHeader;

/* A record is its kind as a count, then what is listed. Each kind numbers its records from 0. */
typedef enum {
	RECORD_TRACE,        /* id, fingerprint */
	RECORD_ENVIRONMENT,  /* JSON */
	RECORD_CLASS,        /* environment, JSON */
	RECORD_STREAM,       /* name */
	RECORD_ORIGIN,       /* an EventOrigin's bytes */
	RECORD_THREAD,       /* pid, tid, whether it has a name, name */
	RECORD_BLOCK,        /* a BlockEntry's bytes */
	RECORD_TALLY,        /* class, its events so far */
	RECORD_LOSS,         /* a Loss's bytes; its cause, unless it is the tracer's */
	RECORD_WARNING,      /* sentence */
	RECORD_SPAN,         /* stream, first time, last time */
	RECORD_READER,       /* name */
	RECORD_THREAD_RANKS, /* a count, and for so many threads the members of a Presence */
	RECORD_ORIGIN_RANKS, /* the same for origins */
	RECORD_END,          /* the blocks file's modification time in nanoseconds */
} RecordKind;

enum {
	COLUMN_CLASS,
	COLUMN_ORIGIN,
	COLUMN_THREAD,
	COLUMN_PAYLOAD,
	COLUMN_COUNT,
};

typedef struct {
	uint64_t offset, payload_bytes;
	uint64_t first_rank;
	int64_t first_ns, last_ns;
	uint32_t event_count, class_count;
	uint8_t widths[COLUMN_COUNT];
	RisingShape times;
	uint16_t unused;
} BlockEntry;

static inline uint64_t layout_align(uint64_t size)
{
	return (size + 7) & ~(uint64_t)7;
}

static inline uint64_t layout_block_bytes(const BlockEntry *entry)
{
	uint64_t size = (uint64_t)entry->class_count * sizeof(ClassCount) +
	                rising_size(entry->times, entry->event_count) + layout_align(entry->payload_bytes);
	for (int column = 0; column < COLUMN_COUNT; column++)
		size += layout_align((uint64_t)entry->event_count * entry->widths[column]);
	return size;
}

/* FNV-1a */
static inline uint64_t layout_checksum(const uint8_t *bytes, size_t size)
{
	uint64_t hash = 0xcbf29ce484222325;
	for (size_t i = 0; i < size; i++)
		hash = (hash ^ bytes[i]) * 0x100000001b3;
	return hash;
}
