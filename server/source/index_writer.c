#include "source/index_writer.h"

#include "base/fd.h"
#include "base/litter.h"
#include "base/order.h"
#include "source/beneath.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <zstd.h>

#define MAX_THREADS 8
#define BATCH_BYTES (1 << 20) /* waking a thread for each small file would cost more than scanning it */
#define BATCH_FILES 64

typedef struct {
	char *path;
	GBytes *text; /* NULL for a file of a tree */
	uint64_t stamp;
} Job;

struct IndexWriter {
	char *path, *partial_path;
	const Place *place;
	int fd;
	GThreadPool *pool;
	GArray *batch; /* of Job */
	size_t batch_bytes;

	GMutex lock;
	GCond batch_done;
	int batches_queued;
	GArray *files, *entries;
	GString *paths;
	uint64_t size;
	int write_errno;
};

bool index_wants_text(const char *path)
{
	static const char *const suffixes[] = {
		".c", ".h", ".S", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".rs", ".go", NULL,
	};
	const char *name = index_base_name(path), *dot = strrchr(name, '.');
	return dot ? g_strv_contains(suffixes, dot) : g_str_equal(name, "Makefile");
}

static void add_entry(IndexWriter *writer, uint32_t key, uint32_t file)
{
	IndexEntry entry = (uint64_t)key << 32 | file;
	g_array_append_val(writer->entries, entry);
}

static uint32_t add_file_record(IndexWriter *writer, const char *path, IndexFile file)
{
	file.path_offset = writer->paths->len;
	g_string_append_len(writer->paths, path, strlen(path) + 1);
	g_array_append_val(writer->files, file);
	return writer->files->len - 1;
}

static void record(IndexWriter *writer, const Job *job, const GArray *hits, const char *data,
                   size_t data_size)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&writer->lock);
	IndexFile file = { .stamp = job->stamp, .data_offset = writer->size, .data_size = data_size };
	if (!writer->write_errno && !fd_write_all(writer->fd, data, data_size))
		writer->write_errno = errno;
	writer->size += data_size;
	uint32_t number = add_file_record(writer, job->path, file);
	add_entry(writer, index_key(INDEX_KIND_FILE_NAME, span_of(index_base_name(job->path))), number);
	for (guint i = 0; i < hits->len; i++) {
		const Hit *hit = &g_array_index(hits, Hit, i);
		add_entry(writer, index_key(hit->kind, hit->name), number);
	}
}

static void scan_tree_file(IndexWriter *writer, const Job *job)
{
	g_autofree char *path = g_build_filename(writer->place->folder, job->path, NULL);
	g_autoptr(GBytes) text =
	        index_wants_text(path) ? beneath_read(writer->place->base, path, INDEX_MAX_FILE_BYTES) : NULL;
	g_autoptr(GArray) hits = scan_source(path, text ? span_of_bytes(text) : span_of(""), span_of(""));
	record(writer, job, hits, NULL, 0);
}

static void scan_member(IndexWriter *writer, const Job *job, ZSTD_CCtx *compressor)
{
	Span text = span_of_bytes(job->text);
	g_autoptr(GArray) hits = scan_source(job->path, text, span_of(""));
	/* Headers that hold no code are 40% of Linux, and no event leads to them. */
	if (!hits->len && g_str_has_suffix(job->path, ".h"))
		return;
	size_t room = ZSTD_compressBound(span_length(text));
	g_autofree char *data = g_malloc(room);
	size_t size = ZSTD_compress2(compressor, data, room, text.at, span_length(text));
	if (ZSTD_isError(size))
		g_error("cannot compress: %s", ZSTD_getErrorName(size));
	record(writer, job, hits, data, size);
}

static void run_batch(void *data, void *user_data)
{
	g_autoptr(GArray) batch = data;
	IndexWriter *writer = user_data;
	ZSTD_CCtx *compressor = ZSTD_createCCtx();
	ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, 1);
	ZSTD_CCtx_setParameter(compressor, ZSTD_c_checksumFlag, 1);
	for (guint i = 0; i < batch->len; i++) {
		const Job *job = &g_array_index(batch, Job, i);
		if (job->text)
			scan_member(writer, job, compressor);
		else
			scan_tree_file(writer, job);
	}
	ZSTD_freeCCtx(compressor);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&writer->lock);
	writer->batches_queued--;
	g_cond_signal(&writer->batch_done);
}

static void clear_job(void *data)
{
	Job *job = data;
	g_free(job->path);
	g_bytes_unref(job->text);
}

static GArray *new_batch(void)
{
	GArray *batch = g_array_new(false, false, sizeof(Job));
	g_array_set_clear_func(batch, clear_job);
	return batch;
}

static bool fail_to_write(const IndexWriter *writer, int cause, GError **error)
{
	return td_fail(error, TD_ERROR_SYSTEM,
	               "cannot write the source cache %s (%s); make room there, or set XDG_CACHE_HOME",
	               writer->path, g_strerror(cause));
}

IndexWriter *index_writer_new(const char *path, const Place *place, GError **error)
{
	g_autoptr(IndexWriter) writer = g_new0(IndexWriter, 1);
	g_mutex_init(&writer->lock);
	g_cond_init(&writer->batch_done);
	writer->path = g_strdup(path);
	writer->partial_path = g_strconcat(path, ".partial", NULL);
	writer->place = place;
	writer->batch = new_batch();
	writer->files = g_array_new(false, false, sizeof(IndexFile));
	writer->entries = g_array_new(false, false, sizeof(IndexEntry));
	writer->paths = g_string_new(NULL);
	writer->size = sizeof(IndexHeader);
	litter_add(writer->partial_path);
	writer->fd = open(writer->partial_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
	if (writer->fd < 0 || lseek(writer->fd, writer->size, SEEK_SET) < 0) {
		fail_to_write(writer, errno, error);
		return NULL;
	}
	writer->pool =
	        g_thread_pool_new(run_batch, writer, MIN(g_get_num_processors(), MAX_THREADS), true, error);
	return writer->pool ? g_steal_pointer(&writer) : NULL;
}

static void drain_pool(IndexWriter *writer)
{
	if (writer->pool)
		g_thread_pool_free(g_steal_pointer(&writer->pool), false, true);
}

void index_writer_free(IndexWriter *writer)
{
	if (!writer)
		return;
	drain_pool(writer);
	if (writer->fd >= 0)
		close(writer->fd);
	unlink(writer->partial_path);
	litter_forget(writer->partial_path);
	g_array_unref(writer->batch);
	g_array_unref(writer->files);
	g_array_unref(writer->entries);
	g_string_free(writer->paths, true);
	g_mutex_clear(&writer->lock);
	g_cond_clear(&writer->batch_done);
	g_free(writer->partial_path);
	g_free(writer->path);
	g_free(writer);
}

static void submit_batch(IndexWriter *writer)
{
	g_mutex_lock(&writer->lock);
	while (writer->batches_queued >= 2 * MAX_THREADS)
		g_cond_wait(&writer->batch_done, &writer->lock);
	writer->batches_queued++;
	g_mutex_unlock(&writer->lock);
	g_thread_pool_push(writer->pool, writer->batch, NULL);
	writer->batch = new_batch();
	writer->batch_bytes = 0;
}

static void add_job(IndexWriter *writer, Job job)
{
	g_array_append_val(writer->batch, job);
	writer->batch_bytes += job.text ? g_bytes_get_size(job.text) : 0;
	if (writer->batch_bytes >= BATCH_BYTES || writer->batch->len >= BATCH_FILES)
		submit_batch(writer);
}

void index_writer_add_text(IndexWriter *writer, const char *path, GBytes *text)
{
	add_job(writer, (Job){ .path = g_strdup(path), .text = text });
}

void index_writer_add_file(IndexWriter *writer, const char *path, uint64_t stamp)
{
	add_job(writer, (Job){ .path = g_strdup(path), .stamp = stamp });
}

void index_writer_add_unchanged(IndexWriter *writer, const SourceIndex *earlier, const bool *keep)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&writer->lock);
	g_autofree uint32_t *numbers = g_new0(uint32_t, source_index_file_count(earlier) + 1);
	for (uint32_t i = 0; i < source_index_file_count(earlier); i++)
		if (keep[i])
			numbers[i] =
			        add_file_record(writer, source_index_path(earlier, i),
			                        (IndexFile){ .stamp = source_index_file_stamp(earlier, i) });
	uint32_t count;
	const IndexEntry *entries = source_index_entries(earlier, &count);
	for (uint32_t i = 0; i < count; i++)
		if (keep[(uint32_t)entries[i]])
			add_entry(writer, entries[i] >> 32, numbers[(uint32_t)entries[i]]);
}

static void sort_unique(GArray *array)
{
	g_array_sort(array, order_words);
	IndexEntry *entries = (IndexEntry *)array->data;
	guint kept = 0;
	for (guint i = 0; i < array->len; i++)
		if (kept == 0 || entries[i] != entries[kept - 1])
			entries[kept++] = entries[i];
	g_array_set_size(array, kept);
}

/* The length of "linux-6.1/" if every path starts so and that folder has the Makefile; else 0. */
static uint32_t wrapping_folder_length(const IndexWriter *writer)
{
	const char *first = writer->paths->str, *slash = strchr(first, '/');
	if (writer->place->folder || !slash)
		return 0;
	size_t length = slash + 1 - first;
	bool has_makefile = false;
	for (const char *path = first; path < first + writer->paths->len; path += strlen(path) + 1) {
		if (strncmp(path, first, length) != 0)
			return 0;
		has_makefile |= g_str_equal(path + length, "Makefile");
	}
	return has_makefile ? length : 0;
}

bool index_writer_finish(IndexWriter *writer, uint64_t stamp, GError **error)
{
	submit_batch(writer);
	drain_pool(writer);
	if (writer->write_errno)
		return fail_to_write(writer, writer->write_errno, error);
	sort_unique(writer->entries);

	g_autoptr(GString) tables = g_string_new(NULL);
	g_string_append_len(tables, writer->files->data, writer->files->len * sizeof(IndexFile));
	g_string_append_len(tables, writer->entries->data, writer->entries->len * sizeof(IndexEntry));
	g_string_append_len(tables, writer->paths->str, writer->paths->len);
	IndexHeader header = {
		.magic = INDEX_MAGIC,
		.stamp = stamp,
		.tables_offset = (writer->size + 7) & ~(uint64_t)7,
		.file_count = writer->files->len,
		.entry_count = writer->entries->len,
		.paths_size = writer->paths->len,
		.top_length = wrapping_folder_length(writer),
	};
	header.tables_hash = index_hash(header.top_length, tables->str, tables->len);
	if (lseek(writer->fd, header.tables_offset, SEEK_SET) < 0 ||
	    !fd_write_all(writer->fd, tables->str, tables->len) || lseek(writer->fd, 0, SEEK_SET) < 0 ||
	    !fd_write_all(writer->fd, &header, sizeof header) ||
	    rename(writer->partial_path, writer->path) != 0)
		return fail_to_write(writer, errno, error);
	return true;
}
