#include "ingest/ingest.h"

#include "base/cleanup.h"
#include "base/paths.h"
#include "ingest/merge.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

#define LOCK_RETRY_US 50000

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
	g_autoptr(StoreWriter) writer =
	        store_writer_new(build->index_folder, files->id, files->fingerprint, error);
	if (writer && files->unread_folder)
		store_writer_add_warning(writer, files->unread_folder);
	return writer &&
	       merge_trace(files, &(ReadOptions){ READER_AUTO }, writer, report_progress, build, error) &&
	       store_writer_finish(writer, error);
}

/* The lock's descriptor, or -1. Polls, so that the wait for another builder can be given up. */
static int take_turn(const Build *build, GError **error)
{
	g_autofree char *path = g_build_filename(build->index_folder, "lock", NULL);
	int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	bool is_wanted = true;
	while (fd >= 0 && is_wanted) {
		if (flock(fd, LOCK_EX | LOCK_NB) == 0)
			return fd;
		if (errno != EWOULDBLOCK)
			break;
		g_usleep(LOCK_RETRY_US);
		is_wanted = build->progress(NULL, 0, build->data);
	}
	if (is_wanted)
		td_fail(error, TD_ERROR_SYSTEM,
		        "cannot lock %s (%s); set XDG_CACHE_HOME to a writable folder", path,
		        g_strerror(errno));
	else
		td_fail(error, TD_ERROR_SYSTEM, "indexing was stopped");
	if (fd >= 0)
		close(fd);
	return -1;
}

Store *ingest_build(const TraceFiles *files, const char *index_folder, IngestProgress progress, void *data,
                    GError **error)
{
	if (!build_index(&(Build){ files, index_folder, progress, data }, error))
		return NULL;
	return store_open(index_folder, files->folder, error);
}

Store *ingest_open(const TraceFiles *files, IngestProgress progress, void *data, GError **error)
{
	g_autofree char *index_folder = index_folder_of(files, error);
	if (!index_folder)
		return NULL;
	Build build = { files, index_folder, progress, data };
	g_auto(Fd) lock = take_turn(&build, error);
	if (lock < 0)
		return NULL;
	Store *store = ingest_open_cached(files);
	return store ? store : ingest_build(files, index_folder, progress, data, error);
}
