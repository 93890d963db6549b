#include "analysis/files/checkpoints.h"
#include "http/shelf_private.h"
#include "ingest/cache.h"
#include "ingest/offsets.h"
#include "ingest/relay.h"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#define WAIT_POLL_US 50000

/* At the very lowest, a busy machine would keep a server that stops waiting for its preparer. */
#define PREPARER_NICENESS 10

/* Takes over the store and the failure, of which one is NULL. */
static void update(ServedTrace *trace, Store *store, double progress, GError *failure)
{
	Shelf *shelf = trace->shelf;
	if (store && store_event_count(store) && !(trace->store && store_event_count(trace->store)))
		source_finder_prepare(shelf->finder, store);
	g_autoptr(Store) earlier = trace->store;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
	trace->store = store;
	trace->phase = PHASE_INDEXING;
	pace_note(&trace->pace, progress, g_get_monotonic_time());
	trace->failure = failure;
	g_cond_broadcast(&shelf->changed);
}

static void finish(ServedTrace *trace, Store *store, GError *failure)
{
	if (failure && !trace->shelf->is_closing)
		trace->shelf->report(trace->name, failure->message);
	for (const char *const *warning = store ? store_warnings(store) : NULL; warning && *warning;
	     warning++)
		trace->shelf->report(trace->name, *warning);
	if (store && !trace->is_live)
		g_thread_pool_push(trace->shelf->preparer, store_ref(store), NULL);
	update(trace, store, 1, failure);
}

void shelf_prepare(void *store, void *shelf)
{
	const atomic_bool *is_closing = &((Shelf *)shelf)->is_closing;
	setpriority(PRIO_PROCESS, gettid(), PREPARER_NICENESS);
	if (!*is_closing)
		file_checkpoints_prepare(store, is_closing);
	store_unref(store);
}

static bool show_unpacking(double fraction, void *data)
{
	ServedTrace *trace = data;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&trace->shelf->lock);
	pace_note(&trace->pace, fraction, g_get_monotonic_time());
	return !trace->shelf->is_closing;
}

TraceFiles *shelf_find_files(ServedTrace *trace, GError **error)
{
	g_autoptr(TraceFiles) files =
	        trace_files_find_with_progress(trace->path, show_unpacking, trace, error);
	bool is_found =
	        files && (trace->is_upload || offsets_apply(files, trace->shelf->options.offsets, error));
	return is_found ? g_steal_pointer(&files) : NULL;
}

void shelf_name_upload(const char *path, GError *error)
{
	g_autofree char *entry = g_strndup(path, strrchr(path, '/') + 1 - path);
	GString *message = g_string_new(error->message);
	g_string_replace(message, entry, "", 0);
	g_free(error->message);
	error->message = g_string_free(message, false);
}

static bool unpack(ServedTrace *trace, GError **error)
{
	TraceFiles *files = shelf_find_files(trace, error);
	if (trace->is_upload) {
		g_autofree char *entry = g_path_get_dirname(trace->path);
		trace_cache_discard(entry);
		if (!files)
			shelf_name_upload(trace->path, *error);
	}
	if (files)
		shelf_adopt(trace, files);
	return files != NULL;
}

static bool show_indexing(const Store *snapshot, double fraction, void *data)
{
	ServedTrace *trace = data;
	if (snapshot)
		update(trace, store_ref(snapshot), fraction, NULL);
	return !trace->shelf->is_closing;
}

void shelf_index(void *data, G_GNUC_UNUSED void *unused)
{
	ServedTrace *trace = data;
	GError *failure = NULL;
	Store *store = NULL;
	if (trace->shelf->is_closing)
		td_fail(&failure, TD_ERROR_SYSTEM, "indexing was stopped");
	else if (trace->files || unpack(trace, &failure))
		store = ingest_open(trace->files, trace->shelf->options.reader, show_indexing, trace,
		                    &failure);
	finish(trace, store, failure);
}

static bool may_grow(const Shelf *shelf)
{
	const int *end_fd = shelf->options.end_fd;
	return !shelf->is_closing && !(end_fd && poll(&(struct pollfd){ *end_fd, POLLIN, 0 }, 1, 0) > 0);
}

static bool show_growth(const Store *snapshot, G_GNUC_UNUSED double fraction, void *data)
{
	ServedTrace *trace = data;
	if (snapshot && snapshot != trace->store)
		update(trace, store_ref(snapshot), 0, NULL);
	return may_grow(trace->shelf) && !(trace->relay && relay_reader_has_ended(trace->relay));
}

/* A trace's ID needs its metadata and a stream. Two looks must agree, since its files appear one by one. */
static bool await_files(ServedTrace *trace, GError **error)
{
	g_autoptr(TraceFiles) files = NULL;
	for (bool is_settled = false; !is_settled; g_usleep(WAIT_POLL_US)) {
		bool is_last = !may_grow(trace->shelf);
		g_autoptr(TraceFiles) earlier = g_steal_pointer(&files);
		g_autoptr(GError) cause = NULL;
		files = shelf_find_files(trace, &cause);
		if (cause && (is_last || cause->code == TD_ERROR_LIMIT)) {
			g_propagate_error(error, g_steal_pointer(&cause));
			return false;
		}
		is_settled = is_last || (files && earlier && earlier->stream_count &&
		                         g_str_equal(files->id, earlier->id));
	}
	shelf_adopt(trace, g_steal_pointer(&files));
	return true;
}

static void *follow(void *data)
{
	ServedTrace *trace = data;
	GError *failure = NULL;
	Store *store = trace->files || await_files(trace, &failure)
	                       ? ingest_follow(trace->files, trace->relay, show_growth, trace, &failure)
	                       : NULL;
	g_clear_pointer(&trace->relay, reader_free);
	finish(trace, store, failure);
	return NULL;
}

void shelf_begin_work(ServedTrace *trace)
{
	Shelf *shelf = trace->shelf;
	Store *store = trace->files && !trace->is_live
	                       ? ingest_open_cached(trace->files, shelf->options.reader)
	                       : NULL;
	if (store)
		finish(trace, store, NULL);
	else if (trace->is_live)
		trace->follower = g_thread_new("follow", follow, trace);
	else
		g_thread_pool_push(shelf->indexers, trace, NULL);
}
