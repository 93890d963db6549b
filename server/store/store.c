#include "base/cleanup.h"
#include "base/paths.h"
#include "store/catalog.h"
#include "store/reopen.h"

#include <fcntl.h>
#include <unistd.h>

struct Store {
	Catalog catalog;
	GMappedFile *blocks;
	const uint8_t *block_bytes;
	char *index_folder, *trace_folder, *derived_folder;
};

/* The catalog file from an offset on. */
static GBytes *read_catalog(const char *index_folder, uint64_t offset, GError **error)
{
	g_autofree char *path = g_build_filename(index_folder, STORE_CATALOG, NULL);
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	struct stat status;
	bool is_open = fd >= 0 && fstat(fd, &status) == 0;
	size_t size = is_open ? status.st_size - MIN(offset, (uint64_t)status.st_size) : 0;
	g_autofree char *bytes = is_open ? g_try_malloc(size + 1) : NULL;
	ssize_t count = bytes ? pread(fd, bytes, size, (off_t)offset) : -1;
	if (count < 0) {
		td_fail_errno(error, "cannot read %s", path);
		return NULL;
	}
	return g_bytes_new_take(g_steal_pointer(&bytes), count);
}

/* Checksumming gigabytes would make opening slow, so a finished file is trusted while its time stands. */
static bool map_blocks(Store *store, GError **error)
{
	const Catalog *catalog = &store->catalog;
	g_autofree char *path = g_build_filename(store->index_folder, STORE_BLOCKS, NULL);
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	struct stat status;
	if (fd < 0 || fstat(fd, &status) != 0)
		return td_fail_errno(error, "cannot open %s", path);
	if (!(store->blocks = g_mapped_file_new_from_fd(fd, false, error)))
		return false;

	store->block_bytes = (const uint8_t *)g_mapped_file_get_contents(store->blocks);
	if (g_mapped_file_get_length(store->blocks) < catalog->blocks_size ||
	    memcmp(store->block_bytes, &catalog->header, sizeof(FileHeader)) != 0 ||
	    (catalog->is_complete && timespec_ns(status.st_mtim) != catalog->blocks_modified_ns))
		return td_fail(error, TD_ERROR_INPUT, "%s was changed after it was written", path);
	return true;
}

static Store *store_new(const char *index_folder, const char *trace_folder)
{
	Store *store = g_atomic_rc_box_new0(Store);
	store->index_folder = g_strdup(index_folder);
	store->trace_folder = g_strdup(trace_folder);
	store->derived_folder = g_build_filename(index_folder, STORE_DERIVED, NULL);
	return store;
}

Store *store_open(const char *index_folder, const char *trace_folder, GError **error)
{
	g_autoptr(Store) store = store_new(index_folder, trace_folder);
	g_autoptr(GBytes) bytes = read_catalog(index_folder, 0, error);
	if (!bytes || !catalog_read(&store->catalog, cursor_of_bytes(bytes), error) ||
	    !map_blocks(store, error))
		return NULL;
	return g_steal_pointer(&store);
}

Store *store_reopen(const Store *earlier, GError **error)
{
	g_autoptr(GBytes) bytes = read_catalog(earlier->index_folder, earlier->catalog.size, error);
	if (!bytes || g_bytes_get_size(bytes) == 0)
		return bytes ? store_ref(earlier) : NULL;
	g_autoptr(Store) store = store_new(earlier->index_folder, earlier->trace_folder);
	if (!catalog_continue(&store->catalog, &earlier->catalog, cursor_of_bytes(bytes), error) ||
	    !map_blocks(store, error))
		return NULL;
	return g_steal_pointer(&store);
}

Store *store_ref(const Store *store)
{
	return g_atomic_rc_box_acquire((Store *)store);
}

static void store_clear(void *data)
{
	Store *store = data;
	catalog_clear(&store->catalog);
	g_clear_pointer(&store->blocks, g_mapped_file_unref);
	g_free(store->index_folder);
	g_free(store->trace_folder);
	g_free(store->derived_folder);
}

void store_unref(Store *store)
{
	if (store)
		g_atomic_rc_box_release_full(store, store_clear);
}

bool store_is_complete(const Store *store)
{
	return store->catalog.is_complete;
}

const char *store_trace_folder(const Store *store)
{
	return store->trace_folder;
}

const char *store_trace_id(const Store *store)
{
	return store->catalog.trace_id;
}

const char *store_fingerprint(const Store *store)
{
	return store->catalog.fingerprint;
}

const char *store_generation(const Store *store)
{
	return store->catalog.header.generation;
}

const char *store_derived_folder(const Store *store)
{
	return store->derived_folder;
}

uint64_t store_event_count(const Store *store)
{
	return store->catalog.event_count;
}

uint32_t store_class_count(const Store *store)
{
	return store->catalog.classes->len;
}

uint32_t store_thread_count(const Store *store)
{
	return store->catalog.threads->len;
}

uint32_t store_stream_count(const Store *store)
{
	return store->catalog.streams->len;
}

uint32_t store_block_count(const Store *store)
{
	return store->catalog.blocks->len;
}

int32_t store_cpu_count(const Store *store)
{
	return store->catalog.cpu_count;
}

const json_t *store_environments(const Store *store)
{
	return store->catalog.environments;
}

uint64_t store_lost_event_count(const Store *store)
{
	return store->catalog.lost_event_count;
}

const EventClass *store_class(const Store *store, uint32_t index)
{
	return &g_array_index(store->catalog.classes, EventClass, index);
}

const Thread *store_thread(const Store *store, uint32_t index)
{
	return &g_array_index(store->catalog.threads, Thread, index);
}

uint32_t store_origin_count(const Store *store)
{
	return store->catalog.origins->len;
}

const EventOrigin *store_origin(const Store *store, uint32_t index)
{
	return &g_array_index(store->catalog.origins, EventOrigin, index);
}

static const Presence *presence_at(const GArray *presences, uint32_t index)
{
	return index < presences->len ? &g_array_index(presences, Presence, index) : NULL;
}

const Presence *store_thread_presence(const Store *store, uint32_t index)
{
	return presence_at(store->catalog.thread_presences, index);
}

const Presence *store_origin_presence(const Store *store, uint32_t index)
{
	return presence_at(store->catalog.origin_presences, index);
}

const char *store_stream_name(const Store *store, uint32_t index)
{
	return g_array_index(store->catalog.streams, StreamEntry, index).name;
}

void store_stream_span(const Store *store, uint32_t index, int64_t *first_ns, int64_t *last_ns)
{
	const StreamEntry *stream = &g_array_index(store->catalog.streams, StreamEntry, index);
	*first_ns = stream->first_ns;
	*last_ns = stream->last_ns;
}

const char *store_reader(const Store *store)
{
	return store->catalog.reader;
}

const char *const *store_warnings(const Store *store)
{
	return (const char *const *)store->catalog.warnings->data;
}

const Loss *store_losses(const Store *store, size_t *count)
{
	*count = store->catalog.losses->len;
	return (const Loss *)store->catalog.losses->data;
}

static const BlockEntry *entry_of(const Store *store, uint32_t index)
{
	return &g_array_index(store->catalog.blocks, BlockEntry, index);
}

int64_t store_begin_ns(const Store *store)
{
	uint64_t rank = store_rank_at(store, TIME_NONE + 1);
	return rank < store_event_count(store) ? store_event(store, rank).time_ns : TIME_NONE;
}

int64_t store_end_ns(const Store *store)
{
	return store_block_count(store) ? entry_of(store, store_block_count(store) - 1)->last_ns : TIME_NONE;
}

Block store_block(const Store *store, uint32_t index)
{
	const BlockEntry *entry = entry_of(store, index);
	const uint8_t *at = store->block_bytes + entry->offset;
	Block block = {
		.store = store,
		.first_rank = entry->first_rank,
		.event_count = entry->event_count,
		.first_ns = entry->first_ns,
		.last_ns = entry->last_ns,
		.class_counts = (const ClassCount *)at,
		.class_count = entry->class_count,
	};
	Column *columns[COLUMN_COUNT] = { &block.classes, &block.origins, &block.threads,
		                          &block.payload_offsets };
	at += entry->class_count * sizeof(ClassCount);
	block.time_offsets = rising_column(at, entry->times, entry->event_count);
	at += rising_size(entry->times, entry->event_count);
	for (int i = 0; i < COLUMN_COUNT; i++) {
		*columns[i] = (Column){ at, entry->widths[i] };
		at += layout_align((uint64_t)entry->event_count * entry->widths[i]);
	}
	block.payloads = (Cursor){ at, at + entry->payload_bytes };
	return block;
}

uint32_t store_block_of(const Store *store, uint64_t rank)
{
	uint32_t low = 0, high = store_block_count(store);
	while (high - low > 1) {
		uint32_t middle = low + (high - low) / 2;
		if (entry_of(store, middle)->first_rank <= rank)
			low = middle;
		else
			high = middle;
	}
	return low;
}

/* A damaged column must not index past its table. */
static inline uint32_t index_at(Column column, uint32_t i, uint32_t table_size)
{
	uint64_t index = column_at(column, i);
	return index < table_size ? index : 0;
}

uint32_t block_class_index(const Block *block, uint32_t i)
{
	return index_at(block->classes, i, store_class_count(block->store));
}

/* Member by member: an Event that is built elsewhere and copied stalls the CPU on its own stores. */
static inline void read_event(const Block *restrict block, const Catalog *restrict catalog, uint32_t i,
                              Event *restrict event)
{
	const EventOrigin *origin = &g_array_index(catalog->origins, EventOrigin,
	                                           index_at(block->origins, i, catalog->origins->len));
	const EventClass *class = &g_array_index(catalog->classes, EventClass,
	                                         index_at(block->classes, i, catalog->classes->len));
	event->rank = block->first_rank + i;
	event->time_ns = block_time_ns(block, i);
	event->class = class;
	event->thread =
	        &g_array_index(catalog->threads, Thread, index_at(block->threads, i, catalog->threads->len));
	event->cpu = origin->cpu;
	event->stream = origin->stream;
	event->time_clamped = origin->time_clamped;
	event_class_unpack(class, block_payload(block, i), &event->context, &event->fields);
}

/* The events at these places, or else those from first on. */
static inline void read_events(const Block *block, const uint16_t *places, uint32_t first, uint32_t count,
                               Event *restrict events)
{
	const Catalog *catalog = &block->store->catalog;
	/* The same loop twice: the compiler makes the first much quicker, as it knows the widths. */
	if (block->classes.width == 1 && block->origins.width == 1 && block->threads.width <= 2 &&
	    block->payload_offsets.width == 2)
		for (uint32_t i = 0; i < count; i++)
			read_event(block, catalog, places ? places[i] : first + i, &events[i]);
	else
		for (uint32_t i = 0; i < count; i++)
			read_event(block, catalog, places ? places[i] : first + i, &events[i]);
}

__attribute__((flatten)) void block_read_events(const Block *block, uint32_t first, uint32_t count,
                                                Event *restrict events)
{
	read_events(block, NULL, first, count, events);
}

__attribute__((flatten)) void block_read_chosen(const Block *block, const uint16_t *places, uint32_t count,
                                                Event *restrict events)
{
	read_events(block, places, 0, count, events);
}

Event store_event(const Store *store, uint64_t rank)
{
	g_assert(rank < store_event_count(store));
	Block block = store_block(store, store_block_of(store, rank));
	return block_event(&block, rank - block.first_rank);
}

uint64_t store_rank_at(const Store *store, int64_t time_ns)
{
	uint32_t low = 0, high = store_block_count(store);
	while (low < high) {
		uint32_t middle = low + (high - low) / 2;
		if (entry_of(store, middle)->last_ns < time_ns)
			low = middle + 1;
		else
			high = middle;
	}
	if (low == store_block_count(store))
		return store_event_count(store);

	Block block = store_block(store, low);
	for (low = 0, high = block.event_count; low < high;) {
		uint32_t middle = low + (high - low) / 2;
		if (block_time_ns(&block, middle) < time_ns)
			low = middle + 1;
		else
			high = middle;
	}
	return block.first_rank + low;
}
