#include "ingest/merge.h"

#include "ingest/attribution.h"

#include <inttypes.h>

#define PUBLISH_INTERVAL_US 150000
#define EVENTS_BETWEEN_CLOCK_READS 4096
#define MAX_STREAM_WARNINGS 50

typedef struct {
	uint32_t source; /* the reader's number for it */
	uint32_t index;  /* the store's: its place by name */
	char *name;
	uint32_t environment;
	GBytes *batch;
	Cursor unread;
	GPtrArray *classes; /* of EventClass, by the stream's own numbers */
	GBytes *new_class;  /* the description of the next event's class, if that is new */
	int32_t cpu;
	bool carries_switches;

	/* The next event. */
	int64_t own_ns, time_ns; /* time_ns is own_ns, but never less than the time before it */
	int64_t first_ns;
	uint32_t class_number;
	Cursor payload;

	struct {
		int32_t cpu;
		bool clamped;
		uint32_t index;
	} origin; /* the last event's */
	uint64_t event_count, clamped_count;
	char *failure;
} Stream;

typedef struct {
	Reader *reader;
	StoreWriter *writer;
	Attribution *attribution;
	GPtrArray *streams;
	Stream **heap; /* the streams that have a next event, earliest first */
	uint32_t heap_size;
	uint64_t event_count, bytes_read;
	uint64_t lost_events, lost_packets, uncounted_losses;
	GError *interruption; /* a reader's failure that is not the trace's fault */
} Merge;

static void stream_free(void *data)
{
	Stream *stream = data;
	g_free(stream->name);
	g_bytes_unref(stream->batch);
	g_ptr_array_unref(stream->classes);
	g_bytes_unref(stream->new_class);
	g_free(stream->failure);
	g_free(stream);
}

static bool fetch_batch(Merge *merge, Stream *stream)
{
	g_autoptr(GError) error = NULL;
	g_bytes_unref(stream->batch);
	stream->batch = merge->reader->next_batch(merge->reader, stream->source, &error);
	if (stream->batch)
		stream->unread = cursor_of_bytes(stream->batch);
	else
		stream->failure = g_strdup(error->message);
	if (!merge->interruption && g_error_matches(error, TD_ERROR, TD_ERROR_SYSTEM))
		merge->interruption = g_steal_pointer(&error);
	return stream->batch != NULL;
}

static void read_loss(Merge *merge, Stream *stream)
{
	Loss loss = { .stream = stream->index, .cpu = stream->cpu };
	loss.events = unpack_count(&stream->unread);
	loss.packets = unpack_count(&stream->unread);
	loss.begin_ns = (int64_t)unpack_integer(&stream->unread);
	loss.end_ns = (int64_t)unpack_integer(&stream->unread);
	store_writer_add_loss(merge->writer, loss);
	merge->lost_events += loss.events;
	merge->lost_packets += loss.packets;
	merge->uncounted_losses += !loss.events && !loss.packets;
	if (stream->carries_switches)
		attribution_forget_cpu(merge->attribution, stream->cpu);
}

/* Reads up to the stream's next event. False at its end. */
static bool advance(Merge *merge, Stream *stream)
{
	Cursor *unread = &stream->unread;
	while (unread->at < unread->end || (!stream->failure && fetch_batch(merge, stream))) {
		uint64_t kind = unpack_count(unread);
		if (G_LIKELY(kind >= BATCH_EVENT)) {
			stream->class_number = kind - BATCH_EVENT;
			stream->own_ns = (int64_t)((uint64_t)stream->own_ns + unpack_integer(unread));
			stream->time_ns = MAX(stream->time_ns, stream->own_ns);
			stream->payload = unpack_bytes(unread, unpack_count(unread));
			return true;
		}
		if (kind == BATCH_CLASS) {
			Cursor description = unpack_bytes(unread, unpack_count(unread));
			stream->new_class = g_bytes_new(description.at, description.end - description.at);
		} else if (kind == BATCH_CPU) {
			stream->cpu = store_cpu_number((int64_t)unpack_integer(unread));
		} else if (kind == BATCH_LOSS) {
			read_loss(merge, stream);
		} else if (kind == BATCH_PROGRESS) {
			merge->bytes_read += unpack_count(unread);
		} else if (kind == BATCH_FAILURE) {
			stream->failure = unpack_text(unread);
		} else {
			break;
		}
	}
	if (stream->failure && stream->carries_switches)
		attribution_forget_cpu(merge->attribution, stream->cpu);
	return false;
}

static int compare_names(const void *a, const void *b)
{
	return strcmp((*(Stream *const *)a)->name, (*(Stream *const *)b)->name);
}

static void open_streams(Merge *merge)
{
	for (uint32_t source = 0; source < merge->reader->stream_count; source++) {
		Stream *stream = g_new(Stream, 1);
		*stream = (Stream){
			.source = source, .classes = g_ptr_array_new(), .cpu = ID_NONE, .time_ns = TIME_NONE
		};
		g_ptr_array_add(merge->streams, stream);
		if (fetch_batch(merge, stream) && *stream->unread.at == BATCH_STREAM) {
			unpack_count(&stream->unread);
			stream->name = unpack_text(&stream->unread);
			stream->environment = store_writer_environment(
			        merge->writer, unpack_bytes(&stream->unread, unpack_count(&stream->unread)));
		} else {
			stream->name = g_strdup_printf("number %u", source + 1);
		}
	}
	g_ptr_array_sort(merge->streams, compare_names);
	for (uint32_t i = 0; i < merge->streams->len; i++) {
		Stream *stream = merge->streams->pdata[i];
		stream->index = i;
		store_writer_add_stream(merge->writer, stream->name);
	}
}

static inline bool is_before(const Stream *a, const Stream *b)
{
	return a->time_ns < b->time_ns || (a->time_ns == b->time_ns && a->index < b->index);
}

static void sift_down(Merge *merge, uint32_t at)
{
	Stream **heap = merge->heap, *moving = heap[at];
	for (uint32_t child; (child = 2 * at + 1) < merge->heap_size; at = child) {
		if (child + 1 < merge->heap_size && is_before(heap[child + 1], heap[child]))
			child++;
		if (!is_before(heap[child], moving))
			break;
		heap[at] = heap[child];
	}
	heap[at] = moving;
}

/* A class enters the store with its first event, so that every snapshot lists only classes that have events.
 */
static bool declare_class(Merge *merge, Stream *stream, GError **error)
{
	g_autoptr(GBytes) description = g_steal_pointer(&stream->new_class);
	const EventClass *class =
	        store_writer_class(merge->writer, stream->environment, cursor_of_bytes(description), error);
	if (!class)
		return false;
	g_ptr_array_add(stream->classes, (void *)class);
	stream->carries_switches |= class->meaning.role == ROLE_SWITCH;
	return true;
}

static bool write_event(Merge *merge, Stream *stream, GError **error)
{
	if (G_UNLIKELY(stream->new_class) && !declare_class(merge, stream, error))
		return false;
	g_assert(stream->class_number < stream->classes->len);
	const EventClass *class = stream->classes->pdata[stream->class_number];
	int32_t cpu = stream->cpu;
	uint32_t thread = attribution_add(merge->attribution, class, stream->payload, &cpu);

	if (stream->event_count == 0)
		stream->first_ns = stream->time_ns;
	bool clamped = stream->time_ns != stream->own_ns;
	if (stream->event_count++ == 0 || cpu != stream->origin.cpu || clamped != stream->origin.clamped) {
		stream->origin.cpu = cpu;
		stream->origin.clamped = clamped;
		stream->origin.index = store_writer_origin(merge->writer, stream->index, cpu, clamped);
	}
	stream->clamped_count += clamped;
	merge->event_count++;
	return store_writer_add_event(merge->writer, stream->time_ns, class->index, stream->origin.index,
	                              thread, stream->payload, error);
}

static bool write_events(Merge *merge, MergeProgress progress, void *data, GError **error)
{
	for (uint32_t i = 0; i < merge->streams->len; i++)
		if (advance(merge, merge->streams->pdata[i]))
			merge->heap[merge->heap_size++] = merge->streams->pdata[i];
	for (uint32_t i = merge->heap_size / 2; i-- > 0;)
		sift_down(merge, i);

	for (int64_t publish_us = 0; merge->heap_size > 0 && !merge->interruption; sift_down(merge, 0)) {
		if (!write_event(merge, merge->heap[0], error))
			return false;
		if (!advance(merge, merge->heap[0]))
			merge->heap[0] = merge->heap[--merge->heap_size];
		if (merge->event_count % EVENTS_BETWEEN_CLOCK_READS || g_get_monotonic_time() < publish_us)
			continue;
		if (!store_writer_publish(merge->writer, error))
			return false;
		if (!progress(merge->bytes_read, data))
			return td_fail(error, TD_ERROR_SYSTEM, "indexing was stopped");
		publish_us = g_get_monotonic_time() + PUBLISH_INTERVAL_US;
	}
	return true;
}

static void describe_streams(const Merge *merge, GPtrArray *warnings)
{
	uint32_t troubled = 0;
	for (uint32_t i = 0; i < merge->streams->len; i++) {
		const Stream *stream = merge->streams->pdata[i];
		if (!(stream->failure || stream->clamped_count) || troubled++ >= MAX_STREAM_WARNINGS)
			continue;
		if (stream->failure)
			g_ptr_array_add(warnings,
			                g_strdup_printf("the stream %s cannot be read past its first %" PRIu64
			                                " events (%s); if it was cut short, copy it again",
			                                stream->name, stream->event_count, stream->failure));
		if (stream->clamped_count)
			g_ptr_array_add(
			        warnings,
			        g_strdup_printf("time steps back in the stream %s; %" PRIu64
			                        " of its events were given the time of the event before them",
			                        stream->name, stream->clamped_count));
	}
	if (troubled > MAX_STREAM_WARNINGS)
		g_ptr_array_add(warnings, g_strdup_printf("%u more streams are damaged",
		                                          troubled - MAX_STREAM_WARNINGS));
}

static void describe_losses(const Merge *merge, GPtrArray *warnings)
{
	static const char remedy[] = "record with larger buffers or fewer events to lose none";
	if (merge->lost_events)
		g_ptr_array_add(warnings, g_strdup_printf("the tracer lost %" PRIu64 " events; %s",
		                                          merge->lost_events, remedy));
	if (merge->lost_packets)
		g_ptr_array_add(warnings, g_strdup_printf("%" PRIu64 " packets are missing from the streams",
		                                          merge->lost_packets));
	if (merge->uncounted_losses)
		g_ptr_array_add(warnings,
		                g_strdup_printf("the tracer lost an unknown number of events in %" PRIu64
		                                " places; %s",
		                                merge->uncounted_losses, remedy));
}

bool merge_trace(const TraceFiles *files, G_GNUC_UNUSED const ReadOptions *options, StoreWriter *writer,
                 MergeProgress progress, void *data, GError **error)
{
	g_autoptr(Reader) reader = babeltrace_reader_open(files, error);
	if (!reader)
		return false;
	g_autoptr(Attribution) attribution = attribution_new(writer);
	g_autoptr(GPtrArray) streams = g_ptr_array_new_with_free_func(stream_free);
	g_autofree Stream **heap = g_new(Stream *, reader->stream_count);
	Merge merge = { .reader = reader,
		        .writer = writer,
		        .attribution = attribution,
		        .streams = streams,
		        .heap = heap };
	open_streams(&merge);
	bool written = write_events(&merge, progress, data, error);
	g_autoptr(GError) interruption = merge.interruption;
	if (!written)
		return false;
	if (interruption)
		return td_fail(error, TD_ERROR_SYSTEM, "%s", interruption->message);

	g_autoptr(GPtrArray) warnings = g_ptr_array_copy(reader->warnings, (GCopyFunc)(void *)g_strdup, NULL);
	describe_streams(&merge, warnings);
	if (merge.event_count == 0 && warnings->len > 0)
		return td_fail(error, TD_ERROR_INPUT, "%s", (const char *)warnings->pdata[0]);
	describe_losses(&merge, warnings);
	for (uint32_t i = 0; i < streams->len; i++) {
		const Stream *stream = streams->pdata[i];
		if (stream->event_count)
			store_writer_set_span(writer, i, stream->first_ns, stream->time_ns);
	}
	for (unsigned i = 0; i < warnings->len; i++)
		store_writer_add_warning(writer, warnings->pdata[i]);
	return true;
}
