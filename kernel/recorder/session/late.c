#include "recorder/session/late.h"

typedef struct {
	uint64_t time_ns;
	size_t offset;
	uint32_t size;
	uint32_t cpu;
} Entry;

struct LateEntries {
	GArray *entries;
	GString *bytes; /* the events as they will be written */
	bool sorted;
};

LateEntries *late_entries_new(void)
{
	LateEntries *entries = g_new0(LateEntries, 1);
	entries->entries = g_array_new(false, false, sizeof(Entry));
	entries->bytes = g_string_new(NULL);
	return entries;
}

void late_entries_free(LateEntries *entries)
{
	if (!entries)
		return;
	g_array_unref(entries->entries);
	g_string_free(entries->bytes, true);
	g_free(entries);
}

/* Returns the next event. */
static const char *add_event(LateEntries *entries, const char *event)
{
	struct td_event_header header;
	struct td_late_entry late;
	const char *context = event + sizeof header;
	size_t context_size = strlen(context) + 2;
	const char *payload = context + context_size + sizeof late;
	memcpy(&header, event, sizeof header);
	memcpy(&late, context + context_size, sizeof late);

	Entry entry = { late.time_ns, entries->bytes->len, sizeof header + context_size + late.size,
		        late.cpu };
	g_array_append_val(entries->entries, entry);
	header.time_ns = late.time_ns;
	g_string_append_len(entries->bytes, (const char *)&header, sizeof header);
	g_string_append_len(entries->bytes, context, context_size);
	g_string_append_len(entries->bytes, payload, late.size);
	return payload + late.size;
}

void late_entries_add(LateEntries *entries, const uint8_t *packet)
{
	const char *event = (const char *)packet + sizeof(struct td_packet);
	for (uint32_t left = packet_header(packet).event_count; left > 0; left--)
		event = add_event(entries, event);
}

/* Of two entries at the same time, the outer call's came in later. */
static int compare_entries(const void *left, const void *right)
{
	const Entry *a = left, *b = right;
	if (a->time_ns != b->time_ns)
		return a->time_ns < b->time_ns ? -1 : 1;
	return (a->offset < b->offset) - (a->offset > b->offset);
}

/* Fills a packet with the CPU's entries from *next on. Returns false if there is none. */
static bool fill_packet(const LateEntries *entries, guint *next, struct td_packet header, uint8_t *packet)
{
	size_t size = sizeof header;
	header.event_count = 0;
	header.begin_ns = header.end_ns;
	for (; *next < entries->entries->len; ++*next) {
		const Entry *entry = &g_array_index(entries->entries, Entry, *next);
		if (entry->cpu != header.cpu)
			continue;
		if (size + entry->size > TD_PACKET_BYTES)
			break;
		memcpy(packet + size, entries->bytes->str + entry->offset, entry->size);
		size += entry->size;
		header.event_count++;
		header.end_ns = entry->time_ns;
	}
	header.content_bits = header.packet_bits = size * 8;
	memcpy(packet, &header, sizeof header);
	return header.event_count > 0;
}

bool late_entries_write(LateEntries *entries, Stream *stream, GError **error)
{
	if (!entries->sorted)
		g_array_sort(entries->entries, compare_entries);
	entries->sorted = true;

	g_autofree uint8_t *packet = g_malloc(TD_PACKET_BYTES);
	bool written = true;
	for (guint next = 0;;) {
		struct td_packet header = stream->last;
		header.lost_events = stream->overflowed;
		if (!fill_packet(entries, &next, header, packet))
			return written;
		if (written)
			written = stream_append(stream, packet, error);
		else
			stream_drop(stream, packet);
	}
}
