/* Finds a stream's packets and their bounds, from their headers alone, and whatever state they are in. */
#pragma once

#include "ingest/ctf/decoder.h"
#include "ingest/ctf/window.h"

/* What one thread decodes with. */
typedef struct {
	Window window;
	GString *context; /* the last packet context read, packed */
	uint64_t effort;  /* that events_resume() has spent in the present packet */
	Decoder decoder;
} Bench;

Bench *bench_new(void);
void bench_free(Bench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

typedef enum {
	PACKET_WHOLE,
	PACKET_UNSIZED, /* it has no size, so it is the rest of the file */
	PACKET_CUT,
	PACKET_BAD_SIZE,
} PacketState;

typedef struct {
	const StreamPlan *plan; /* NULL for no packet */
	uint64_t offset, size;
	uint64_t header_bits, content_bits;
	PacketState state;
	bool is_foreign; /* its UUID is not the metadata's */
	uint64_t values[CTF_ROLE_COUNT];
	uint8_t bits[CTF_ROLE_COUNT]; /* 0 for a role that it lacks */
} Packet;

typedef enum {
	HEADER_OK,
	HEADER_CUT,
	HEADER_UNDECLARED, /* its kind of stream is */
	HEADER_BAD,
} HeaderStatus;

/* Reads the header and the context at offset of the bench's file, and the sizes that they claim. */
HeaderStatus packet_read(Bench *bench, const TracePlan *trace, uint64_t offset, Packet *packet);

/* The offset of the next packet from offset on, or stop. like is an earlier one of the stream, if any. */
uint64_t packet_find(Bench *bench, const TracePlan *trace, const Packet *like, uint64_t offset,
                     uint64_t stop);

/* Checks the sizes against the file and the next packet, and corrects them. */
void packet_bound(Bench *bench, const TracePlan *trace, const Packet *previous, Packet *packet);

/* Points the decoder at size bytes of the packet from the bit `at` on, or at as many as there are. */
void packet_show(Bench *bench, const Packet *packet, uint64_t at, size_t size);

/* Orders two packets of one stream by their begin times and numbers. */
int packet_compare(const Packet *a, const Packet *b);
