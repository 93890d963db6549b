/* One stream file. It only ever holds whole packets, and says where events are missing from it. */
#pragma once

#include "module/abi.h"
#include "recorder/session/output.h"

#include <stdint.h>

typedef struct {
	Output *output;
	int fd;
	struct td_packet last; /* the header most recently written */
	uint64_t bytes;
	uint64_t events;
	uint64_t overflowed;  /* events that the module had no room for */
	uint64_t overwritten; /* events that the module gave up for newer ones */
	uint64_t dropped;     /* events that could not be written */
} Stream;

/* Creates the file CHANNEL_CPU, which begins at begin_ns. */
Stream *stream_open(Output *output, const char *channel_name, unsigned channel, unsigned cpu,
                    uint64_t begin_ns, GError **error);
void stream_free(Stream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stream, stream_free)

/* Appends a packet, whose count of losses it may raise. After a failure the packet counts as dropped. */
bool stream_append(Stream *stream, uint8_t *packet, GError **error);
void stream_drop(Stream *stream, const uint8_t *packet);

/* Writes out the losses that no packet has told of. */
bool stream_finish(Stream *stream, uint64_t end_ns, GError **error);

/* Packets lie at any alignment. */
static inline struct td_packet packet_header(const uint8_t *packet)
{
	struct td_packet header;
	memcpy(&header, packet, sizeof header);
	return header;
}
