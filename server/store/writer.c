#include "store/writer.h"

#include "base/fd.h"
#include "base/memory.h"
#include "base/paths.h"
#include "store/layout.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define STRIDE 16 /* loops over a multiple of this become vector instructions */

struct StoreWriter {
	char *folder;
	int catalog_fd, blocks_fd;
	GString *commit;      /* a CommitHeader's room, then the records not yet published */
	GHashTable *interned; /* a record's bytes to its index */
	uint32_t interned_counts[RECORD_END];
	GString *record; /* scratch */
	json_t *environments;
	GPtrArray *classes;
	GArray *tallies; /* a Tally for each class */

	GArray *thread_presences, *origin_presences;

	BlockEntry block; /* the one being filled */
	OpenBlock open;
	GString *unwritten; /* the end of the blocks file */
	uint64_t written_bytes;
};

typedef struct {
	uint32_t in_block;
	uint64_t written, published;
} Tally;

static bool cannot_write(const StoreWriter *writer, GError **error)
{
	return td_fail(
	        error, TD_ERROR_SYSTEM,
	        "cannot write the index in %s (%s); make room there or set XDG_CACHE_HOME to another folder",
	        writer->folder, g_strerror(errno));
}

static int create_file(const StoreWriter *writer, const char *name, const FileHeader *header)
{
	g_autofree char *path = g_build_filename(writer->folder, name, NULL);
	paths_remove_tree(path);
	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (fd >= 0 && !fd_write_all(fd, header, sizeof *header)) {
		close(fd);
		return -1;
	}
	return fd;
}

StoreWriter *store_writer_new(const char *index_folder, const char *trace_id, const char *fingerprint,
                              GError **error)
{
	g_autoptr(StoreWriter) writer = g_new0(StoreWriter, 1);
	writer->folder = g_strdup(index_folder);
	writer->blocks_fd = -1;
	writer->commit = g_string_set_size(g_string_new(NULL), sizeof(CommitHeader));
	writer->interned =
	        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
	writer->record = g_string_new(NULL);
	writer->environments = json_array();
	writer->classes = g_ptr_array_new_with_free_func((GDestroyNotify)event_class_free);
	writer->tallies = g_array_new(false, true, sizeof(Tally));
	writer->thread_presences = g_array_new(false, true, sizeof(Presence));
	writer->origin_presences = g_array_new(false, true, sizeof(Presence));
	writer->open.payloads.bytes = g_string_new(NULL);
	writer->unwritten = g_string_new(NULL);
	writer->block.offset = writer->written_bytes = sizeof(FileHeader);

	FileHeader header = { .magic = STORE_MAGIC, .version = STORE_VERSION };
	g_autofree char *generation = g_uuid_string_random();
	g_strlcpy(header.generation, generation, sizeof header.generation);
	g_autofree char *derived = g_build_filename(index_folder, STORE_DERIVED, NULL);
	paths_remove_tree(derived);
	if ((writer->catalog_fd = create_file(writer, STORE_CATALOG, &header)) < 0 ||
	    (writer->blocks_fd = create_file(writer, STORE_BLOCKS, &header)) < 0 ||
	    mkdir(derived, 0700) != 0) {
		cannot_write(writer, error);
		return NULL;
	}
	pack_count(writer->commit, RECORD_TRACE);
	pack_text(writer->commit, trace_id);
	pack_text(writer->commit, fingerprint);
	return g_steal_pointer(&writer);
}

void store_writer_free(StoreWriter *writer)
{
	if (!writer)
		return;
	close(writer->catalog_fd);
	close(writer->blocks_fd);
	g_free(writer->folder);
	g_string_free(writer->commit, true);
	g_hash_table_unref(writer->interned);
	g_string_free(writer->record, true);
	json_decref(writer->environments);
	g_ptr_array_unref(writer->classes);
	g_array_unref(writer->tallies);
	g_array_unref(writer->thread_presences);
	g_array_unref(writer->origin_presences);
	g_string_free(writer->open.payloads.bytes, true);
	g_string_free(writer->unwritten, true);
	g_free(writer);
}

static GString *begin_record(StoreWriter *writer, RecordKind kind)
{
	pack_count(g_string_truncate(writer->record, 0), kind);
	return writer->record;
}

/* The index of the record begun last, which joins the catalog if it is new. */
static uint32_t intern_record(StoreWriter *writer, RecordKind kind)
{
	g_autoptr(GBytes) key = g_bytes_new(writer->record->str, writer->record->len);
	void *index;
	if (g_hash_table_lookup_extended(writer->interned, key, NULL, &index))
		return GPOINTER_TO_UINT(index);
	pack_bytes(writer->commit, writer->record->str, writer->record->len);
	g_hash_table_insert(writer->interned, g_steal_pointer(&key),
	                    GUINT_TO_POINTER(writer->interned_counts[kind]));
	return writer->interned_counts[kind]++;
}

uint32_t store_writer_environment(StoreWriter *writer, Cursor description)
{
	const char *text = (const char *)description.at;
	size_t length = description.end - description.at;
	pack_string(begin_record(writer, RECORD_ENVIRONMENT), text, length);
	uint32_t index = intern_record(writer, RECORD_ENVIRONMENT);
	if (index == json_array_size(writer->environments))
		json_array_append_new(writer->environments, json_loadb(text, length, 0, NULL));
	return index;
}

const EventClass *store_writer_class(StoreWriter *writer, uint32_t environment, Cursor description,
                                     GError **error)
{
	GString *record = begin_record(writer, RECORD_CLASS);
	pack_count(record, environment);
	pack_string(record, (const char *)description.at, description.end - description.at);
	uint32_t index = intern_record(writer, RECORD_CLASS);
	if (index == writer->classes->len) {
		EventClass *class = event_class_new(index, description,
		                                    json_array_get(writer->environments, environment), error);
		if (!class)
			return NULL;
		g_ptr_array_add(writer->classes, class);
		g_array_set_size(writer->tallies, writer->classes->len);
	}
	return writer->classes->pdata[index];
}

uint32_t store_writer_origin(StoreWriter *writer, uint32_t stream, int32_t cpu, bool time_clamped)
{
	pack_bytes(begin_record(writer, RECORD_ORIGIN), &(EventOrigin){ stream, cpu, time_clamped },
	           sizeof(EventOrigin));
	return intern_record(writer, RECORD_ORIGIN);
}

uint32_t store_writer_thread(StoreWriter *writer, int64_t pid, int64_t tid, const char *comm)
{
	GString *record = begin_record(writer, RECORD_THREAD);
	pack_integer(record, pid);
	pack_integer(record, tid);
	pack_count(record, comm != NULL);
	if (comm)
		pack_text(record, comm);
	return intern_record(writer, RECORD_THREAD);
}

void store_writer_add_stream(StoreWriter *writer, const char *name)
{
	pack_count(writer->commit, RECORD_STREAM);
	pack_text(writer->commit, name);
}

void store_writer_set_span(StoreWriter *writer, uint32_t stream, int64_t first_ns, int64_t last_ns)
{
	pack_count(writer->commit, RECORD_SPAN);
	pack_count(writer->commit, stream);
	pack_integer(writer->commit, first_ns);
	pack_integer(writer->commit, last_ns);
}

void store_writer_set_reader(StoreWriter *writer, const char *name)
{
	pack_count(writer->commit, RECORD_READER);
	pack_text(writer->commit, name);
}

void store_writer_add_warning(StoreWriter *writer, const char *sentence)
{
	pack_count(writer->commit, RECORD_WARNING);
	pack_text(writer->commit, sentence);
}

void store_writer_add_loss(StoreWriter *writer, Loss loss)
{
	loss.rank = writer->block.first_rank + writer->open.event_count;
	pack_count(writer->commit, RECORD_LOSS);
	const char *cause = g_steal_pointer(&loss.cause);
	pack_bytes(writer->commit, &loss, sizeof loss);
	if (loss.kind != LOSS_TRACER)
		pack_text(writer->commit, cause);
}

static void pad(GString *out)
{
	pack_bytes(out, &(uint64_t){ 0 }, layout_align(out->len) - out->len);
}

static inline void narrow_to_bytes(uint8_t *restrict items, const uint32_t *restrict values)
{
	for (size_t i = 0; i < STRIDE; i++)
		items[i] = values[i];
}

static inline void narrow_to_pairs(uint16_t *restrict items, const uint32_t *restrict values)
{
	for (size_t i = 0; i < STRIDE; i++)
		items[i] = values[i];
}

/* Appends the values in the narrowest width that holds them all, and returns that width. */
static uint8_t pack_column(GString *out, uint32_t *values, size_t count)
{
	size_t rounded = (count + STRIDE - 1) / STRIDE * STRIDE;
	memset(values + count, 0, (rounded - count) * sizeof *values);
	uint32_t all = 0;
	for (size_t i = 0; i < rounded; i++)
		all |= values[i];
	uint8_t width = all <= UINT8_MAX ? 1 : all <= UINT16_MAX ? 2 : 4;
	void *items = pack_reserve(out, rounded * width);
	for (size_t i = 0; width == 1 && i < count; i += STRIDE)
		narrow_to_bytes((uint8_t *)items + i, values + i);
	for (size_t i = 0; width == 2 && i < count; i += STRIDE)
		narrow_to_pairs((uint16_t *)items + i, values + i);
	if (width == 4)
		memcpy(items, values, count * width);
	out->len += count * width;
	pad(out);
	return width;
}

static Presence *presences_of(const StoreWriter *writer, RecordKind kind, GArray *presences)
{
	return (Presence *)g_array_set_size(presences, writer->interned_counts[kind])->data;
}

static inline void add_to_presence(Presence *presence, uint64_t rank)
{
	if (G_UNLIKELY(presence->event_count++ == 0))
		presence->first_rank = rank;
	presence->last_rank = rank;
}

/* Counts the open block's events by thread, origin and class. Appends its ClassCounts, and returns how many.
 */
static uint32_t count_events(StoreWriter *writer, GString *out)
{
	const OpenBlock *open = &writer->open;
	Presence *threads = presences_of(writer, RECORD_THREAD, writer->thread_presences);
	Presence *origins = presences_of(writer, RECORD_ORIGIN, writer->origin_presences);
	Tally *tallies = (Tally *)writer->tallies->data;
	ClassCount *counts = (ClassCount *)pack_reserve(out, open->event_count * sizeof *counts);
	uint32_t distinct = 0;
	uint64_t rank = writer->block.first_rank;
	for (uint32_t i = 0, count = open->event_count; i < count; i++, rank++) {
		add_to_presence(&threads[open->threads[i]], rank);
		add_to_presence(&origins[open->origins[i]], rank);
		if (G_UNLIKELY(tallies[open->classes[i]].in_block++ == 0))
			counts[distinct++].class_index = open->classes[i];
	}
	for (uint32_t i = 0; i < distinct; i++) {
		Tally *tally = &tallies[counts[i].class_index];
		tally->written += counts[i].event_count = tally->in_block;
		tally->in_block = 0;
	}
	out->len += distinct * sizeof *counts;
	return distinct;
}

OpenBlock *store_writer_block(StoreWriter *writer)
{
	return &writer->open;
}

static bool write_blocks_up_to(StoreWriter *writer, uint64_t offset, GError **error)
{
	if (offset <= writer->written_bytes)
		return true;
	size_t size = offset - writer->written_bytes;
	if (!fd_write_all(writer->blocks_fd, writer->unwritten->str, size))
		return cannot_write(writer, error);
	g_string_erase(writer->unwritten, 0, (gssize)size);
	writer->written_bytes = offset;
	return true;
}

bool store_writer_end_block(StoreWriter *writer, GError **error)
{
	BlockEntry *block = &writer->block;
	OpenBlock *open = &writer->open;
	if (open->event_count == 0)
		return true;
	block->event_count = open->event_count;
	block->first_ns = open->times_ns[0];
	block->last_ns = open->times_ns[open->event_count - 1];
	block->payload_bytes = open->payloads.bytes->len;

	GString *out = writer->unwritten;
	block->class_count = count_events(writer, out);
	block->times = rising_pack(out, open->times_ns, open->event_count);
	block->widths[COLUMN_CLASS] = pack_column(out, open->classes, open->event_count);
	block->widths[COLUMN_ORIGIN] = pack_column(out, open->origins, open->event_count);
	block->widths[COLUMN_THREAD] = pack_column(out, open->threads, open->event_count);
	block->widths[COLUMN_PAYLOAD] = pack_column(out, open->payload_offsets, open->event_count);
	pack_bytes(out, open->payloads.bytes->str, open->payloads.bytes->len);
	pad(out);

	pack_count(writer->commit, RECORD_BLOCK);
	pack_bytes(writer->commit, block, sizeof *block);
	*block = (BlockEntry){ .offset = writer->written_bytes + out->len,
		               .first_rank = block->first_rank + block->event_count };
	open->event_count = 0;
	payloads_reset(&open->payloads);
	return write_blocks_up_to(writer, file_piece_start(block->offset), error);
}

static bool write_all_events(StoreWriter *writer, GError **error)
{
	return store_writer_end_block(writer, error) &&
	       write_blocks_up_to(writer, writer->block.offset, error);
}

bool store_writer_publish(StoreWriter *writer, GError **error)
{
	if (!write_all_events(writer, error))
		return false;
	GString *commit = writer->commit;
	for (uint32_t class = 0; class < writer->tallies->len; class ++) {
		Tally *tally = &g_array_index(writer->tallies, Tally, class);
		if (tally->published == tally->written)
			continue;
		pack_count(commit, RECORD_TALLY);
		pack_count(commit, class);
		pack_count(commit, tally->published = tally->written);
	}
	CommitHeader header = { .size = commit->len - sizeof header };
	if (header.size == 0)
		return true;
	header.checksum = layout_checksum((uint8_t *)commit->str + sizeof header, header.size);
	memcpy(commit->str, &header, sizeof header);
	if (!fd_write_all(writer->catalog_fd, commit->str, commit->len))
		return cannot_write(writer, error);
	g_string_truncate(commit, sizeof header);
	return true;
}

static void pack_presences(GString *commit, RecordKind kind, const GArray *presences)
{
	pack_count(commit, kind);
	pack_count(commit, presences->len);
	for (unsigned i = 0; i < presences->len; i++) {
		const Presence *presence = &g_array_index(presences, Presence, i);
		pack_count(commit, presence->event_count);
		pack_count(commit, presence->first_rank);
		pack_count(commit, presence->last_rank);
	}
}

bool store_writer_finish(StoreWriter *writer, GError **error)
{
	if (!write_all_events(writer, error))
		return false;

	/* Backdated, so that even a change within the same clock tick shows. */
	struct timespec times[2] = { { .tv_nsec = UTIME_OMIT }, { .tv_sec = time(NULL) - 2 } };
	struct stat status;
	if (futimens(writer->blocks_fd, times) != 0 || fstat(writer->blocks_fd, &status) != 0)
		return cannot_write(writer, error);
	pack_presences(writer->commit, RECORD_THREAD_RANKS, writer->thread_presences);
	pack_presences(writer->commit, RECORD_ORIGIN_RANKS, writer->origin_presences);
	pack_count(writer->commit, RECORD_END);
	pack_integer(writer->commit, timespec_ns(status.st_mtim));
	return store_writer_publish(writer, error);
}
