#include "recorder/session/stream.h"

#include "base/fd.h"

#include <unistd.h>

static bool write_packet(Stream *stream, const uint8_t *packet, GError **error)
{
	struct td_packet header = packet_header(packet);
	if (!fd_write_all(stream->fd, packet, header.packet_bits / 8)) {
		output_fail(stream->output, error);
		if (ftruncate(stream->fd, stream->bytes) == 0)
			lseek(stream->fd, stream->bytes, SEEK_SET);
		return false;
	}
	stream->last = header;
	stream->bytes += header.packet_bits / 8;
	stream->events += header.event_count;
	return true;
}

static uint64_t missing_events(const Stream *stream)
{
	return stream->overflowed + stream->overwritten + stream->dropped;
}

/* Readers place a loss anywhere up to the end of the packet that reports it, so an empty one pins it down. */
static bool write_empty_packet(Stream *stream, uint64_t end_ns, GError **error)
{
	struct td_packet empty = stream->last;
	empty.event_count = 0;
	empty.begin_ns = stream->last.end_ns;
	empty.end_ns = MAX(end_ns, empty.begin_ns);
	empty.lost_events = missing_events(stream);
	empty.content_bits = empty.packet_bits = sizeof empty * 8;
	return write_packet(stream, (const uint8_t *)&empty, error);
}

Stream *stream_open(Output *output, const char *channel_name, unsigned channel, unsigned cpu,
                    uint64_t begin_ns, GError **error)
{
	g_autofree char *name = g_strdup_printf("%s_%u", channel_name, cpu);
	g_autoptr(Stream) stream = g_new(Stream, 1);
	*stream = (Stream){
		.output = output,
		.fd = output_create(output, name, error),
		.last = { .magic = TD_CTF_MAGIC, .channel = channel, .cpu = cpu, .end_ns = begin_ns },
	};
	/* Losses are counted from one packet to the next, so the first must have none. */
	return stream->fd >= 0 && write_empty_packet(stream, begin_ns, error) ? g_steal_pointer(&stream)
	                                                                      : NULL;
}

void stream_free(Stream *stream)
{
	if (stream && stream->fd >= 0)
		close(stream->fd);
	g_free(stream);
}

bool stream_finish(Stream *stream, uint64_t end_ns, GError **error)
{
	return missing_events(stream) == stream->last.lost_events ||
	       write_empty_packet(stream, end_ns, error);
}

void stream_drop(Stream *stream, const uint8_t *packet)
{
	struct td_packet header = packet_header(packet);
	stream->overflowed = header.lost_events;
	stream->dropped += header.event_count;
}

bool stream_append(Stream *stream, uint8_t *packet, GError **error)
{
	struct td_packet header = packet_header(packet);
	stream->overflowed = header.lost_events;
	header.lost_events = missing_events(stream);
	memcpy(packet, &header, sizeof header);
	if (stream_finish(stream, header.begin_ns, error) && write_packet(stream, packet, error))
		return true;
	stream->dropped += header.event_count;
	return false;
}
