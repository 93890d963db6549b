#include "base/text.h"
#include "http/shelf_private.h"
#include "query/summary.h"

#define FILTERS_KEPT 64
#define CHECK_INTERVAL_US 1000000

typedef struct {
	char *text;
	Matches *matches;
} KeptFilter;

static void kept_filter_free(void *data)
{
	KeptFilter *filter = data;
	g_free(filter->text);
	matches_unref(filter->matches);
	g_free(filter);
}

ServedTrace *served_trace_new(Shelf *shelf, const char *path)
{
	ServedTrace *trace = g_new(ServedTrace, 1);
	*trace = (ServedTrace){ .shelf = shelf,
		                .path = g_strdup(path),
		                .name = g_filename_display_basename(path),
		                .is_listed = true,
		                .phase = PHASE_INDEXING };
	return trace;
}

void served_trace_free(ServedTrace *trace)
{
	g_clear_pointer(&trace->relay, reader_free);
	g_free(trace->path);
	g_free(trace->name);
	g_free(trace->pending_id);
	trace_files_free(trace->files);
	g_free(trace->id);
	g_free(trace->title);
	g_free(trace->description);
	store_unref(trace->store);
	g_clear_error(&trace->failure);
	g_queue_clear_full(&trace->filters, kept_filter_free);
	g_free(trace);
}

/* The trace's own members, and the snapshot that they describe. */
static json_t *describe_state(ServedTrace *trace, Store **store)
{
	static const char *const phases[] = {
		[PHASE_WAITING] = "waiting", [PHASE_UNPACKING] = "unpacking", [PHASE_INDEXING] = "indexing"
	};
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&trace->shelf->lock);
	*store = trace->store ? store_ref(trace->store) : NULL;
	bool is_busy = !trace->failure && !(*store && store_is_complete(*store));
	const char *state = is_busy ? "indexing" : trace->failure ? "failed" : "ready";
	return json_pack("{ss ss ss ss? ss ss? sb sf so so}", "id", trace->id ?: trace->pending_id, "name",
	                 trace->name, "title", trace->title ?: trace->name, "description", trace->description,
	                 "state", state, "phase", is_busy ? phases[trace->phase] : NULL, "live",
	                 is_busy && trace->is_live, "progress", trace->pace.fraction, "seconds_left",
	                 is_busy && trace->pace.seconds_left ? json_integer(trace->pace.seconds_left)
	                                                     : json_null(),
	                 "error", text_to_json(trace->failure ? trace->failure->message : NULL));
}

static bool has_changed(ServedTrace *trace)
{
	g_mutex_lock(&trace->shelf->lock);
	bool is_changed = trace->has_changed;
	bool is_due = !is_changed && g_get_monotonic_time() >= trace->next_check_us;
	if (is_due)
		trace->next_check_us = g_get_monotonic_time() + CHECK_INTERVAL_US;
	g_mutex_unlock(&trace->shelf->lock);
	if (!is_due || !trace_files_have_changed(trace->files))
		return is_changed;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&trace->shelf->lock);
	return trace->has_changed = true;
}

json_t *served_trace_describe(ServedTrace *trace, bool full)
{
	g_autoptr(Store) store = NULL;
	json_t *entry = describe_state(trace, &store);
	json_object_update_missing_new(entry, !store ? summary_of_nothing(full)
	                                      : full ? summary_full(store)
	                                             : summary_brief(store));
	if (full && store && store_is_complete(store) && !trace->is_live && has_changed(trace))
		json_array_append_new(
		        json_object_get(entry, "warnings"),
		        json_string("the trace's files have changed since they were read, and this is "
		                    "the trace as it was; start 'tracedeck serve' again, with "
		                    "--follow if it is still growing"));
	return entry;
}

Store *served_trace_store(ServedTrace *trace, GError **error)
{
	Shelf *shelf = trace->shelf;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
	/* A trace that someone waits for goes before those that nobody has opened. */
	if (!trace->store && !trace->failure)
		g_thread_pool_move_to_front(shelf->indexers, trace);
	while (!trace->store && !trace->failure && trace->phase != PHASE_WAITING)
		g_cond_wait(&shelf->changed, &shelf->lock);
	if (trace->store)
		return store_ref(trace->store);
	if (trace->failure)
		td_fail(error, TD_ERROR_INPUT, "%s", trace->failure->message);
	else
		td_fail(error, TD_ERROR_NOT_FOUND, "nothing has been recorded in %s yet; try again soon",
		        trace->name);
	return NULL;
}

static int compare_filter_text(const void *kept, const void *text)
{
	return strcmp(((const KeptFilter *)kept)->text, text);
}

Matches *served_trace_matches(ServedTrace *trace, const char *filter, FilterSpan *fault, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&trace->shelf->lock);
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
