#include "http/shelf.h"

#include "base/text.h"
#include "ingest/ingest.h"
#include "query/summary.h"
#include "source/beneath.h"

#include <stdatomic.h>

#define INDEXING_THREADS 2
#define FILTERS_KEPT 64
#define README_MAX_BYTES (1 << 20)

typedef struct {
	char *text;
	Matches *matches;
} KeptFilter;

struct ServedTrace {
	Shelf *shelf;
	char *id, *name, *title, *description;
	TraceFiles *files; /* NULL if it is no trace */

	GMutex lock; /* for all below */
	GCond changed;
	Store *store; /* NULL before the first snapshot, and after a failure */
	double progress;
	GError *failure;
	GQueue filters; /* of KeptFilter, the latest first */
};

struct Shelf {
	GPtrArray *traces;
	SourceFinder *finder;
	ShelfReport report;
	GThreadPool *indexers;
	atomic_bool is_closing;
};

static void kept_filter_free(void *data)
{
	KeptFilter *filter = data;
	g_free(filter->text);
	matches_unref(filter->matches);
	g_free(filter);
}

static void served_trace_free(void *data)
{
	ServedTrace *trace = data;
	g_free(trace->id);
	g_free(trace->name);
	g_free(trace->title);
	g_free(trace->description);
	trace_files_free(trace->files);
	g_mutex_clear(&trace->lock);
	g_cond_clear(&trace->changed);
	store_unref(trace->store);
	g_clear_error(&trace->failure);
	g_queue_clear_full(&trace->filters, kept_filter_free);
	g_free(trace);
}

/* Takes over the store and the failure, of which one is NULL. */
static void update(ServedTrace *trace, Store *store, double progress, GError *failure)
{
	if (store && !trace->store)
		source_finder_prepare(trace->shelf->finder, store);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&trace->lock);
	store_unref(trace->store);
	trace->store = store;
	trace->progress = progress;
	trace->failure = failure;
	g_cond_broadcast(&trace->changed);
}

static bool show_progress(const char *index_folder, double fraction, void *data)
{
	ServedTrace *trace = data;
	Store *store = index_folder ? store_open(index_folder, trace->files->folder, NULL) : NULL;
	if (store)
		update(trace, store, fraction, NULL);
	return !trace->shelf->is_closing;
}

static void finish(ServedTrace *trace, Store *store, GError *failure)
{
	if (failure && !trace->shelf->is_closing)
		trace->shelf->report(trace->name, failure->message);
	for (const char *const *warning = store ? store_warnings(store) : NULL; warning && *warning;
	     warning++)
		trace->shelf->report(trace->name, *warning);
	update(trace, store, 1, failure);
}

static void index_trace(void *data, G_GNUC_UNUSED void *pool_data)
{
	ServedTrace *trace = data;
	GError *failure = NULL;
	Store *store = NULL;
	if (trace->shelf->is_closing)
		td_fail(&failure, TD_ERROR_SYSTEM, "indexing was stopped");
	else
		store = ingest_open(trace->files, show_progress, trace, &failure);
	finish(trace, store, failure);
}

Shelf *shelf_new(SourceFinder *finder, ShelfReport report)
{
	Shelf *shelf = g_new(Shelf, 1);
	*shelf = (Shelf){ g_ptr_array_new_with_free_func(served_trace_free), finder, report,
		          g_thread_pool_new(index_trace, NULL, INDEXING_THREADS, false, NULL), false };
	return shelf;
}

void shelf_cancel(Shelf *shelf)
{
	shelf->is_closing = true;
}

void shelf_free(Shelf *shelf)
{
	shelf_cancel(shelf);
	g_thread_pool_free(shelf->indexers, true, true);
	g_ptr_array_unref(shelf->traces);
	g_free(shelf);
}

/* A README.md at the top of the trace gives it a title, from its heading, and a description. */
static void read_readme(ServedTrace *trace)
{
	g_autoptr(GBytes) bytes = beneath_read(trace->files->folder, "README.md", README_MAX_BYTES);
	g_autofree char *text = bytes ? g_utf8_make_valid(g_bytes_get_data(bytes, NULL), -1) : NULL;
	g_autoptr(GRegex) opening = g_regex_new("\\A\\x{feff}?# +(.+)\\R+((?:\\S.*\\R?)*)", 0,
	                                        G_REGEX_MATCH_NEWLINE_ANYCRLF, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	if (!text || !g_regex_match(opening, text, 0, &match))
		return;
	trace->title = g_match_info_fetch(match, 1);
	trace->description = g_strchomp(g_strdelimit(g_match_info_fetch(match, 2), "\r\n", ' '));
}

/* Different traces that start alike, such as one and its cut copy, are told apart by a suffix. */
static char *unused_id(const Shelf *shelf, const char *wanted)
{
	char *id = g_strdup(wanted);
	for (unsigned number = 2; shelf_find(shelf, id, NULL); number++) {
		g_free(id);
		id = g_strdup_printf("%s-%u", wanted, number);
	}
	return id;
}

bool shelf_add(Shelf *shelf, const char *path, GError **error)
{
	ServedTrace *trace = g_new0(ServedTrace, 1);
	trace->shelf = shelf;
	g_mutex_init(&trace->lock);
	g_cond_init(&trace->changed);
	trace->files = trace_files_find(path, &trace->failure);
	if (trace->files) {
		trace->id = unused_id(shelf, trace->files->id);
		trace->name = g_strdup(trace->files->name);
		read_readme(trace);
	} else {
		trace->id = unused_id(shelf, "unreadable");
		trace->name = g_filename_display_basename(path);
		g_propagate_error(error, g_error_copy(trace->failure));
	}
	g_ptr_array_add(shelf->traces, trace);
	return trace->files != NULL;
}

void shelf_start(Shelf *shelf)
{
	for (unsigned i = 0; i < shelf->traces->len; i++) {
		ServedTrace *trace = shelf->traces->pdata[i];
		Store *store = trace->files ? ingest_open_cached(trace->files) : NULL;
		if (store)
			finish(trace, store, NULL);
		else if (trace->files)
			g_thread_pool_push(shelf->indexers, trace, NULL);
	}
}

json_t *shelf_list(const Shelf *shelf)
{
	json_t *list = json_array();
	for (unsigned i = 0; i < shelf->traces->len; i++)
		json_array_append_new(list, served_trace_describe(shelf->traces->pdata[i], false));
	return json_pack("{so}", "traces", list);
}

ServedTrace *shelf_find(const Shelf *shelf, const char *id, GError **error)
{
	for (unsigned i = 0; i < shelf->traces->len; i++)
		if (g_str_equal(((ServedTrace *)shelf->traces->pdata[i])->id, id))
			return shelf->traces->pdata[i];
	td_fail(error, TD_ERROR_NOT_FOUND,
	        "this server has no trace with the ID %s; start 'tracedeck serve' with that trace", id);
	return NULL;
}

json_t *served_trace_describe(ServedTrace *trace, bool full)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&trace->lock);
	const Store *store = trace->store;
	const char *state = trace->failure                      ? "failed"
	                    : store && store_is_complete(store) ? "ready"
	                                                        : "indexing";
	json_t *entry = json_pack("{ss ss ss ss? ss sf so}", "id", trace->id, "name", trace->name, "title",
	                          trace->title ? trace->title : trace->name, "description",
	                          trace->description, "state", state, "progress", trace->progress, "error",
	                          text_to_json(trace->failure ? trace->failure->message : NULL));
	json_object_update_missing_new(entry, !store ? summary_of_nothing(full)
	                                      : full ? summary_full(store)
	                                             : summary_brief(store));
	return entry;
}

Store *served_trace_store(ServedTrace *trace, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&trace->lock);
	/* A trace that someone waits for goes before those that nobody has opened. */
	if (!trace->store && !trace->failure)
		g_thread_pool_move_to_front(trace->shelf->indexers, trace);
	while (!trace->store && !trace->failure)
		g_cond_wait(&trace->changed, &trace->lock);
	if (trace->store)
		return store_ref(trace->store);
	td_fail(error, TD_ERROR_INPUT, "%s", trace->failure->message);
	return NULL;
}

static int compare_filter_text(const void *kept, const void *text)
{
	return strcmp(((const KeptFilter *)kept)->text, text);
}

Matches *served_trace_matches(ServedTrace *trace, const char *filter, FilterSpan *fault, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&trace->lock);
	GList *link = g_queue_find_custom(&trace->filters, filter, compare_filter_text);
	if (link) {
		g_queue_unlink(&trace->filters, link);
		g_queue_push_head_link(&trace->filters, link);
		return matches_ref(((KeptFilter *)link->data)->matches);
	}
	Matches *matches = matches_new(filter, fault, error);
	if (!matches)
		return NULL;
	g_queue_push_head(&trace->filters,
	                  g_memdup2(&(KeptFilter){ g_strdup(filter), matches }, sizeof(KeptFilter)));
	if (trace->filters.length > FILTERS_KEPT)
		kept_filter_free(g_queue_pop_tail(&trace->filters));
	return matches_ref(matches);
}
