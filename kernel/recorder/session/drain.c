#include "recorder/session/drain.h"

#include "recorder/session/late.h"

#include <errno.h>
#include <sys/resource.h>

/* Small enough to stay in the processor's cache between the read and the write. */
enum {
	READ_BYTES = 4 * TD_PACKET_BYTES
};

struct Drain {
	Device *device;
	const Catalog *catalog;
	struct td_setup setup;
	GPtrArray *streams;
	LateEntries *late;
	bool failed;
	uint8_t bytes[READ_BYTES];
};

static void allow_many_files(void)
{
	struct rlimit limit;
	if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
		return;
	limit.rlim_cur = limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &limit);
}

static bool has_buffers(Drain *drain, unsigned cpu)
{
	struct td_read request = { .cpu = cpu, .bytes = (uintptr_t)drain->bytes, .size = READ_BYTES };
	return ioctl(drain->device->fd, TD_READ, &request) == 0 || errno != ENODEV;
}

Drain *drain_new(Device *device, Output *output, const Catalog *catalog, const struct td_setup *setup,
                 GError **error)
{
	const GPtrArray *channels = catalog_channels(catalog);
	g_autoptr(Drain) drain = g_new0(Drain, 1);
	drain->device = device;
	drain->catalog = catalog;
	drain->setup = *setup;
	drain->streams = g_ptr_array_new_with_free_func((GDestroyNotify)stream_free);
	drain->late = late_entries_new();

	allow_many_files();
	for (unsigned cpu = 0; cpu < setup->cpu_limit; cpu++) {
		if (!has_buffers(drain, cpu))
			continue;
		for (guint channel = 0; channel < channels->len; channel++) {
			Stream *stream = stream_open(output, channels->pdata[channel], channel, cpu,
			                             setup->now_ns, error);
			if (!stream)
				return NULL;
			g_ptr_array_add(drain->streams, stream);
		}
	}
	return g_steal_pointer(&drain);
}

void drain_free(Drain *drain)
{
	if (!drain)
		return;
	g_ptr_array_unref(drain->streams);
	late_entries_free(drain->late);
	g_free(drain);
}

static bool is_late(const Drain *drain, const Stream *stream)
{
	return (int)stream->last.channel == catalog_late_channel(drain->catalog);
}

/* Only the first failure is reported. */
static GError **unless_failed(const Drain *drain, GError **error)
{
	return drain->failed ? NULL : error;
}

static void take_packet(Drain *drain, Stream *stream, uint8_t *packet, GError **error)
{
	if (drain->failed && stream->last.channel != TD_STATUS_CHANNEL) {
		stream_drop(stream, packet);
	} else if (is_late(drain, stream)) {
		stream->overflowed = packet_header(packet).lost_events;
		late_entries_add(drain->late, packet);
	} else if (!stream_append(stream, packet, unless_failed(drain, error))) {
		drain->failed = true;
	}
}

/* Returns whether the stream may have more. */
static bool read_once(Drain *drain, Stream *stream, GError **error)
{
	struct td_read request = { .channel = stream->last.channel,
		                   .cpu = stream->last.cpu,
		                   .bytes = (uintptr_t)drain->bytes,
		                   .size = READ_BYTES };
	device_must(drain->device, TD_READ, (uintptr_t)&request);
	stream->overwritten = request.overwritten_events;
	for (size_t at = 0; at < request.size; at += packet_header(drain->bytes + at).packet_bits / 8)
		take_packet(drain, stream, drain->bytes + at, error);
	return request.size > READ_BYTES - TD_PACKET_BYTES;
}

bool drain_run(Drain *drain, GError **error)
{
	bool had_failed = drain->failed;
	for (guint i = 0; i < drain->streams->len; i++) {
		Stream *stream = drain->streams->pdata[i];
		unsigned reads =
		        drain->setup.channels[stream->last.channel].packets / (READ_BYTES / TD_PACKET_BYTES);
		while (reads-- > 0 && read_once(drain, stream, error))
			;
	}
	return drain->failed == had_failed;
}

void drain_give_up(Drain *drain)
{
	drain->failed = true;
}

static bool close_stream(Stream *stream, GError **error)
{
	/* A network file system may report a full disk only now. */
	int fd = stream->fd;
	stream->fd = -1;
	return close(fd) == 0 || output_fail(stream->output, error);
}

bool drain_finish(Drain *drain, uint64_t end_ns, GError **error)
{
	bool had_failed = drain->failed;
	for (guint i = 0; i < drain->streams->len; i++) {
		Stream *stream = drain->streams->pdata[i];
		if (is_late(drain, stream) &&
		    !late_entries_write(drain->late, stream, unless_failed(drain, error)))
			drain->failed = true;
		if (!stream_finish(stream, end_ns, unless_failed(drain, error)) ||
		    !close_stream(stream, unless_failed(drain, error)))
			drain->failed = true;
	}
	return drain->failed == had_failed;
}

DrainTotals drain_totals(const Drain *drain)
{
	DrainTotals totals = { 0 };
	uint64_t most_overflowed = 0;
	for (guint i = 0; i < drain->streams->len; i++) {
		const Stream *stream = drain->streams->pdata[i];
		totals.events += stream->events;
		totals.bytes += stream->bytes;
		totals.overflowed += stream->overflowed;
		totals.overwritten += stream->overwritten;
		totals.dropped += stream->dropped;
		if (stream->overflowed > most_overflowed) {
			most_overflowed = stream->overflowed;
			totals.worst_channel = catalog_channels(drain->catalog)->pdata[stream->last.channel];
		}
	}
	return totals;
}
