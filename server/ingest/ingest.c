#include "ingest/ingest.h"

#include "analysis/model.h"
#include "base/cleanup.h"
#include "base/paths.h"
#include "ingest/analyst.h"
#include "ingest/cache.h"
#include "ingest/clocks.h"
#include "ingest/merge.h"
#include "ingest/offsets.h"
#include "store/layout.h"
#include "store/reopen.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

#define LOCK_RETRY_US 50000
#define LAST_FRACTION 0.99

typedef struct {
	const TraceFiles *files;
	ReadOptions options;
	const char *index_folder;
	IngestProgress progress;
	void *data;

	Reader *source;   /* in place of the files; or NULL */
	Analyst *analyst; /* or NULL */
	Store *snapshot;
	double fraction; /* as last told */
} Build;

static void build_clear(Build *build)
{
	store_unref(build->snapshot);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, build_clear)

/* By path rather than by ID, which different traces may share. */
static char *index_folder_of(const TraceFiles *files, ReaderChoice reader, GError **error)
{
	g_autofree char *offsets = offsets_format(files);
	g_autofree char *key = g_strdup_printf("%d%s %s", reader, offsets, files->folder);
	return trace_cache_entry(CACHE_INDEXES, key, error);
}

static Store *open_if_current(const TraceFiles *files, const char *index_folder)
{
	g_autoptr(Store) store = store_open(index_folder, files->folder, NULL);
	if (!store || !store_is_complete(store) || !g_str_equal(store_fingerprint(store), files->fingerprint))
		return NULL;
	return g_steal_pointer(&store);
}

Store *ingest_open_cached(const TraceFiles *files, ReaderChoice reader)
{
	g_autofree char *index_folder = index_folder_of(files, reader, NULL);
	return index_folder ? open_if_current(files, index_folder) : NULL;
}

static Store *take_snapshot(const Build *build, GError **error)
{
	return build->snapshot ? store_reopen(build->snapshot, error)
	                       : store_open(build->index_folder, build->files->folder, error);
}

static void renew_snapshot(Build *build)
{
	Store *snapshot = take_snapshot(build, NULL);
	if (!snapshot)
		return;
	if (build->analyst && snapshot != build->snapshot)
		analyst_offer(build->analyst, snapshot);
	store_unref(build->snapshot);
	build->snapshot = snapshot;
}

/* The model comes last, so its share of the events that were read tells how far the whole is. */
static bool tell_progress(Build *build, double fraction_read, uint64_t events_read, uint64_t events_done)
{
	double fraction = fraction_read * (double)events_done / (double)MAX(events_read, 1);
	build->fraction = CLAMP(fraction, build->fraction, LAST_FRACTION);
	return build->progress(build->snapshot, build->fraction, build->data);
}

static bool report_progress(uint64_t bytes_read, uint64_t events_read, void *data)
{
	Build *build = data;
	renew_snapshot(build);
	return tell_progress(build, (double)bytes_read / MAX(build->files->stream_bytes, 1), events_read,
	                     build->analyst ? analyst_events_done(build->analyst) : events_read);
}

static bool write_index(Build *build, GError **error)
{
	const TraceFiles *files = build->files;
	g_autoptr(StoreWriter) writer =
	        store_writer_new(build->index_folder, files->id, files->fingerprint, error);
	if (!writer)
		return false;
	if (files->omission)
		store_writer_add_warning(writer, files->omission);
	bool is_merged = build->source
	                         ? merge_reader(build->source, writer, report_progress, build, error)
	                         : merge_trace(files, &build->options, writer, report_progress, build, error);
	if (!is_merged || !clocks_note(files, writer, build->index_folder, error) ||
	    !store_writer_publish(writer, error))
		return false;
	renew_snapshot(build); /* so that every event can be shown while the model catches up */
	if (!build->options.follow && trace_files_have_changed(files))
		store_writer_add_warning(writer,
		                         "the trace changed while it was read, so its newest events may be "
		                         "missing; to watch it grow, use 'tracedeck serve --follow'");
	return store_writer_finish(writer, error);
}

static Store *build_index(Build *build, GError **error)
{
	build->options.offsets_ns = build->files->offsets_ns;
	return write_index(build, error) ? take_snapshot(build, error) : NULL;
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

Store *ingest_build(const TraceFiles *files, ReaderChoice reader, const char *index_folder,
                    IngestProgress progress, void *data, GError **error)
{
	g_auto(Build) build = { files, { .reader = reader }, index_folder, progress, .data = data };
	return build_index(&build, error);
}

/* Giving up loses nothing, since whoever needs the model makes what it lacks. */
static void finish_analysis(Build *build, const Store *store)
{
	uint64_t events_done;
	while (!model_advance(store, g_get_monotonic_time() + ANALYST_SLICE_US, &events_done) &&
	       tell_progress(build, 1, store_event_count(store), events_done))
		;
}

/* Builds in a cache entry, with the analyses, and leaves the cache within its cap. */
static Store *build_entry(Build *build, GError **error)
{
	/* An index is rarely larger than its trace. If this one does not fit, writing it will tell. */
	trace_cache_make_room(build->files->stream_bytes);
	build->analyst = analyst_new();
	build->options.other_threads = analyst_busy_threads(build->analyst);
	Store *store = build_index(build, error);
	g_clear_pointer(&build->analyst, analyst_free);
	if (!store) {
		trace_cache_discard(build->index_folder);
		return NULL;
	}
	finish_analysis(build, store);
	trace_cache_trim();
	return store;
}

Store *ingest_follow(const TraceFiles *files, Reader *source, IngestProgress progress, void *data,
                     GError **error)
{
	g_autofree char *index_folder = trace_cache_entry(CACHE_INDEXES, NULL, error);
	g_auto(Build) build = { files, { .follow = true }, index_folder, progress, data, .source = source };
	return index_folder ? build_entry(&build, error) : NULL;
}

void ingest_discard_followed(const Store *store)
{
	g_autofree char *index_folder = g_path_get_dirname(store_derived_folder(store));
	trace_cache_discard(index_folder);
}

Store *ingest_open(const TraceFiles *files, ReaderChoice reader, IngestProgress progress, void *data,
                   GError **error)
{
	g_autofree char *index_folder = index_folder_of(files, reader, error);
	if (!index_folder)
		return NULL;
	g_auto(Build) build = { files, { .reader = reader }, index_folder, progress, .data = data };
	g_auto(Fd) lock = take_turn(&build, error);
	if (lock < 0)
		return NULL;
	return open_if_current(files, index_folder) ?: build_entry(&build, error);
}
