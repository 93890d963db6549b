#include "store/catalog.h"

static bool unpack_struct(Cursor *bytes, void *out, size_t size)
{
	Cursor own = unpack_bytes(bytes, size);
	memcpy(out, own.at, own.end - own.at);
	return own.at + size == own.end;
}

static char *keep_text(const Catalog *catalog, Cursor *bytes)
{
	char *text = unpack_text(bytes);
	g_ptr_array_add(catalog->kept_texts, text);
	return text;
}

static bool read_stream(Catalog *catalog, Cursor *bytes)
{
	StreamEntry stream = { keep_text(catalog, bytes), TIME_NONE, TIME_NONE };
	g_array_append_val(catalog->streams, stream);
	return true;
}

static bool read_span(Catalog *catalog, Cursor *bytes)
{
	uint64_t index = unpack_count(bytes);
	if (index >= catalog->streams->len)
		return false;
	StreamEntry *stream = &g_array_index(catalog->streams, StreamEntry, index);
	stream->first_ns = (int64_t)unpack_integer(bytes);
	stream->last_ns = (int64_t)unpack_integer(bytes);
	return true;
}

static bool read_environment(Catalog *catalog, Cursor *bytes)
{
	g_autofree char *text = unpack_text(bytes);
	return json_array_append_new(catalog->environments, json_loads(text, 0, NULL)) == 0;
}

static bool read_class(Catalog *catalog, Cursor *bytes)
{
	const json_t *environment = json_array_get(catalog->environments, unpack_count(bytes));
	Cursor description = unpack_bytes(bytes, unpack_count(bytes));
	EventClass *class =
	        environment ? event_class_new(catalog->classes->len, description, environment, NULL) : NULL;
	if (!class)
		return false;
	g_ptr_array_add(catalog->kept_classes, class);
	g_array_append_vals(catalog->classes, class, 1);
	return true;
}

static bool read_origin(Catalog *catalog, Cursor *bytes)
{
	EventOrigin origin;
	if (!unpack_struct(bytes, &origin, sizeof origin) || origin.stream >= catalog->streams->len ||
	    origin.cpu < ID_NONE || origin.cpu >= CPU_LIMIT)
		return false;
	g_array_append_val(catalog->origins, origin);
	catalog->cpu_count = MAX(catalog->cpu_count, origin.cpu + 1);
	return true;
}

static bool read_thread(Catalog *catalog, Cursor *bytes)
{
	Thread thread = { .index = catalog->threads->len };
	thread.pid = (int64_t)unpack_integer(bytes);
	thread.tid = (int64_t)unpack_integer(bytes);
	if (unpack_count(bytes))
		thread.comm = keep_text(catalog, bytes);
	g_array_append_val(catalog->threads, thread);
	return true;
}

static bool read_block(Catalog *catalog, Cursor *bytes)
{
	BlockEntry entry;
	if (!unpack_struct(bytes, &entry, sizeof entry) || entry.offset != catalog->blocks_size ||
	    entry.first_rank != catalog->event_count || entry.event_count - 1 >= BLOCK_MAX_EVENTS ||
	    entry.payload_bytes > UINT32_MAX || !rising_is_valid(entry.times) || !catalog->classes->len ||
	    !catalog->origins->len || !catalog->threads->len)
		return false;
	for (int column = 0; column < COLUMN_COUNT; column++)
		if (entry.widths[column] > 8 || __builtin_popcount(entry.widths[column]) != 1)
			return false;
	g_array_append_val(catalog->blocks, entry);
	catalog->event_count += entry.event_count;
	catalog->blocks_size += layout_block_bytes(&entry);
	return true;
}

static bool read_tally(Catalog *catalog, Cursor *bytes)
{
	uint64_t index = unpack_count(bytes);
	if (index >= catalog->classes->len)
		return false;
	g_array_index(catalog->classes, EventClass, index).event_count = unpack_count(bytes);
	return true;
}

static bool read_loss(Catalog *catalog, Cursor *bytes)
{
	Loss loss;
	if (!unpack_struct(bytes, &loss, sizeof loss) || loss.stream >= catalog->streams->len ||
	    loss.kind > LOSS_TIME)
		return false;
	loss.cause = loss.kind == LOSS_TRACER ? NULL : keep_text(catalog, bytes);
	g_array_append_val(catalog->losses, loss);
	catalog->lost_event_count += loss.events;
	return true;
}

static bool read_presences(GArray *presences, unsigned known, Cursor *bytes)
{
	if (presences->len > 0 || unpack_count(bytes) != known)
		return false;
	while (presences->len < known) {
		Presence presence = { .event_count = unpack_count(bytes) };
		presence.first_rank = unpack_count(bytes);
		presence.last_rank = unpack_count(bytes);
		g_array_append_val(presences, presence);
	}
	return true;
}

static bool read_record(Catalog *catalog, Cursor *bytes)
{
	switch (unpack_count(bytes)) {
	case RECORD_TRACE:
		if (catalog->trace_id)
			return false;
		catalog->trace_id = keep_text(catalog, bytes);
		catalog->fingerprint = keep_text(catalog, bytes);
		return true;
	case RECORD_ENVIRONMENT:
		return read_environment(catalog, bytes);
	case RECORD_CLASS:
		return read_class(catalog, bytes);
	case RECORD_STREAM:
		return read_stream(catalog, bytes);
	case RECORD_SPAN:
		return read_span(catalog, bytes);
	case RECORD_READER:
		catalog->reader = keep_text(catalog, bytes);
		return true;
	case RECORD_ORIGIN:
		return read_origin(catalog, bytes);
	case RECORD_THREAD:
		return read_thread(catalog, bytes);
	case RECORD_BLOCK:
		return read_block(catalog, bytes);
	case RECORD_TALLY:
		return read_tally(catalog, bytes);
	case RECORD_LOSS:
		return read_loss(catalog, bytes);
	case RECORD_WARNING:
		g_array_append_vals(catalog->warnings, &(char *){ keep_text(catalog, bytes) }, 1);
		return true;
	case RECORD_THREAD_RANKS:
		return read_presences(catalog->thread_presences, catalog->threads->len, bytes);
	case RECORD_ORIGIN_RANKS:
		return read_presences(catalog->origin_presences, catalog->origins->len, bytes);
	case RECORD_END:
		catalog->is_complete = true;
		catalog->blocks_modified_ns = (int64_t)unpack_integer(bytes);
		return true;
	default:
		return false;
	}
}

static bool read_commits(Catalog *catalog, Cursor bytes)
{
	for (CommitHeader commit; unpack_struct(&bytes, &commit, sizeof commit);) {
		Cursor records = unpack_bytes(&bytes, commit.size);
		if ((uint64_t)(records.end - records.at) < commit.size)
			break;
		if (layout_checksum(records.at, commit.size) != commit.checksum)
			return false;
		while (records.at < records.end)
			if (!read_record(catalog, &records))
				return false;
		catalog->size += sizeof commit + commit.size;
	}
	return catalog->trace_id != NULL;
}

static bool fail_as_damaged(GError **error)
{
	return td_fail(error, TD_ERROR_INPUT, "the index's catalog is damaged");
}

bool catalog_read(Catalog *catalog, Cursor bytes, GError **error)
{
	*catalog = (Catalog){
		.environments = json_array(),
		.kept_texts = g_ptr_array_new_with_free_func(g_free),
		.kept_classes = g_ptr_array_new_with_free_func((GDestroyNotify)event_class_free),
		.classes = g_array_new(false, false, sizeof(EventClass)),
		.threads = g_array_new(false, false, sizeof(Thread)),
		.streams = g_array_new(false, false, sizeof(StreamEntry)),
		.warnings = g_array_new(true, false, sizeof(char *)),
		.origins = g_array_new(false, false, sizeof(EventOrigin)),
		.blocks = g_array_new(false, false, sizeof(BlockEntry)),
		.losses = g_array_sized_new(false, false, sizeof(Loss), 1), /* so its data is never NULL */
		.thread_presences = g_array_new(false, false, sizeof(Presence)),
		.origin_presences = g_array_new(false, false, sizeof(Presence)),
		.size = sizeof(FileHeader),
		.blocks_size = sizeof(FileHeader),
	};
	FileHeader *header = &catalog->header;
	if (!unpack_struct(&bytes, header, sizeof *header) ||
	    memcmp(header->magic, STORE_MAGIC, sizeof header->magic) != 0 ||
	    header->version != STORE_VERSION || header->generation[sizeof header->generation - 1])
		return td_fail(error, TD_ERROR_INPUT, "the index is of another version");
	return read_commits(catalog, bytes) || fail_as_damaged(error);
}

static void for_each_table(Catalog *catalog, void (*visit)(GArray **table))
{
	GArray **tables[] = { &catalog->classes,  &catalog->threads,          &catalog->streams,
		              &catalog->warnings, &catalog->origins,          &catalog->blocks,
		              &catalog->losses,   &catalog->thread_presences, &catalog->origin_presences };
	for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
		visit(tables[i]);
}

/* The warnings end in a NULL, and of such an array g_array_copy() doubles the room each time. */
static void copy_table(GArray **table)
{
	GArray *copy = g_array_new(true, false, g_array_get_element_size(*table));
	*table = g_array_append_vals(copy, (*table)->data, (*table)->len);
}

static void free_table(GArray **table)
{
	g_array_unref(*table);
}

bool catalog_continue(Catalog *catalog, const Catalog *earlier, Cursor bytes, GError **error)
{
	*catalog = *earlier;
	catalog->environments = json_copy(earlier->environments);
	g_ptr_array_ref(catalog->kept_texts);
	g_ptr_array_ref(catalog->kept_classes);
	for_each_table(catalog, copy_table);
	return read_commits(catalog, bytes) || fail_as_damaged(error);
}

void catalog_clear(Catalog *catalog)
{
	if (!catalog->environments)
		return;
	json_decref(catalog->environments);
	g_ptr_array_unref(catalog->kept_texts);
	g_ptr_array_unref(catalog->kept_classes);
	for_each_table(catalog, free_table);
}
