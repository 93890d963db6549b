#include "ingest/ingest.h"

#include "base/cleanup.h"
#include "base/paths.h"
#include "ingest/merge.h"

typedef struct {
	const TraceFiles *files;
	const char *index_folder;
	IngestProgress progress;
	void *data;
} Build;

/* By path rather than by ID, which different traces may share. */
static char *index_folder_of(const TraceFiles *files, GError **error)
{
	g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, files->folder, -1);
	g_autofree char *relative = g_strdup_printf("index/%.24s", key);
	return paths_cache(relative, error);
}

Store *ingest_open_cached(const TraceFiles *files)
{
	g_autofree char *index_folder = index_folder_of(files, NULL);
	g_autoptr(Store) store = index_folder ? store_open(index_folder, files->folder, NULL) : NULL;
	if (!store || !store_is_complete(store) || !g_str_equal(store_fingerprint(store), files->fingerprint))
		return NULL;
	return g_steal_pointer(&store);
}

static bool report_progress(uint64_t bytes_read, void *data)
{
	const Build *build = data;
	double fraction = (double)bytes_read / MAX(build->files->stream_bytes, 1);
	return build->progress(build->index_folder, MIN(fraction, 0.99), build->data);
}

static bool build_index(Build *build, GError **error)
{
	const TraceFiles *files = build->files;
	g_autoptr(Reader) reader = babeltrace_reader_open(files, error);
	if (!reader)
		return false;
	g_autoptr(StoreWriter) writer =
	        store_writer_new(build->index_folder, files->id, files->fingerprint, error);
	return writer && merge_streams(reader, writer, report_progress, build, error) &&
	       store_writer_finish(writer, error);
}

Store *ingest_open(const TraceFiles *files, IngestProgress progress, void *data, GError **error)
{
	g_autofree char *index_folder = index_folder_of(files, error);
	if (!index_folder)
		return NULL;
	g_autofree char *lock_path = g_build_filename(index_folder, "lock", NULL);
	g_auto(Fd) lock = paths_lock(lock_path, error);
	if (lock < 0)
		return NULL;
	Store *store = ingest_open_cached(files);
	if (store || !build_index(&(Build){ files, index_folder, progress, data }, error))
		return store;
	return store_open(index_folder, files->folder, error);
}
