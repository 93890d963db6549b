/*
 * A walk through one stream, packet by packet, that writes batches (ingest/reader.h). A Walk is plain data:
 * a copy that was moved on by whole packets can be decoded by another thread at the same time.
 */
#pragma once

#include "ingest/ctf/event.h"
#include "ingest/reader.h"

typedef struct {
	const TracePlan *trace;
	uint32_t first_class_number; /* in the batches, of the trace's first event class */
	const GPtrArray *files;      /* of StreamFile, in time order */
	bool is_growing;             /* more may be written, so an unfinished packet is waited for */
	bool may_await_metadata;     /* and so is the declaration of an unknown id */

	uint32_t file;
	uint64_t offset; /* of the next packet */
	uint64_t packets_left;
	Packet packet; /* the present one, or the last */
	bool is_in_packet;
	Spot spot;
	uint8_t clock_bits;     /* in the timestamp of an event that was read lately */
	uint64_t repeated_bits; /* of the packet, which were read from an earlier file */
	unsigned vain_doubts;   /* leaps of time in the packet that were tried as the start of damage */
	uint64_t effort;        /* spent in the packet on finding the end of damage */
	bool has_overflowed;
} Walk;

typedef enum {
	WALK_PAUSED, /* the batch is long enough */
	WALK_DONE,   /* with packets_left */
	WALK_ENDED,
	WALK_WAITS,
	WALK_AWAITS_METADATA,
} WalkStatus;

/* Appends about `size` bytes of records to batch. */
WalkStatus walk_read(Walk *walk, Bench *bench, size_t size, GString *batch);

/* Whether its packets can be decoded without the events before them. */
bool walk_can_split(const Packet *first);

/* Moves on by whole packets, `size` bytes or more of them, unread. Returns how many; sets *has_ended. */
uint64_t walk_skip(Walk *walk, Bench *bench, uint64_t size, bool *has_ended);

/* No later event is before this time. */
int64_t walk_reached_ns(const Walk *walk);

/* For walk.c alone: the events of the present packet, up to its end (WALK_DONE). */
WalkStatus walk_read_events(Walk *walk, Bench *bench, size_t size, GString *batch);
void walk_add_place(const Walk *walk, uint64_t offset, GString *batch);
void walk_add_damage(const Walk *walk, uint64_t offset, LossKind kind, GString *batch, const char *format,
                     ...) G_GNUC_PRINTF(5, 6);

static inline int64_t walk_ns(const Walk *walk, uint64_t cycles)
{
	const CtfClock *clock = walk->packet.plan ? walk->packet.plan->class->clock : NULL;
	return clock ? ctf_clock_ns(clock, cycles) : TIME_NONE;
}
