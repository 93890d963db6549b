/* The reports that read straight off the threads' spans. */
#include "analysis/reports/distribution.h"
#include "base/text.h"

static int64_t running_ns(const Life *life, const ReportRequest *request)
{
	int64_t total_ns = 0;
	for (unsigned i = 0; i < life->spans->len; i++) {
		const Span *span = &g_array_index(life->spans, Span, i);
		total_ns += span->state == TASK_RUNNING
		                    ? request_overlap_ns(request, span->begin_ns, span->end_ns)
		                    : 0;
	}
	return total_ns;
}

static void release(void *json)
{
	json_decref(json);
}

static json_t *make_cpu(const Store *store, const ReportRequest *request, GError **error)
{
	g_autoptr(GArray) lives = rows_collect_lives(store, false, error);
	if (!lives)
		return NULL;
	g_autoptr(GHashTable) by_process = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, release);
	int64_t range_ns = request_overlap_ns(request, store_begin_ns(store), store_end_ns(store));
	json_t *rows = json_array();
	for (unsigned i = 0; i < lives->len; i++) {
		Life *life = &g_array_index(lives, Life, i);
		int64_t cpu_ns = running_ns(life, request);
		if (cpu_ns == 0)
			continue;
		/* The threads of a process share one JSON number, which grows as they are counted. */
		json_t *process_ns = g_hash_table_lookup(by_process, &life->pid);
		if (!process_ns)
			g_hash_table_insert(by_process, &life->pid,
			                    process_ns =
			                            life->pid == ID_NONE ? json_null() : json_integer(0));
		json_integer_set(process_ns, json_integer_value(process_ns) + cpu_ns);
		if (!request_takes_thread(request, life->tid))
			continue;
		json_t *row = rows_for_life(life);
		json_object_update_new(row, json_pack("{sI sf sO}", "cpu_ns", (json_int_t)cpu_ns, "share",
		                                      (double)cpu_ns / (double)range_ns, "process_cpu_ns",
		                                      process_ns));
		json_array_append_new(rows, row);
	}
	return rows_sort(rows, "cpu_ns");
}

static json_t *make_wakeup(const Store *store, const ReportRequest *request, GError **error)
{
	g_autoptr(GArray) lives = rows_collect_lives(store, true, error);
	if (!lives)
		return NULL;
	json_t *rows = json_array();
	for (unsigned i = 0; i < lives->len; i++) {
		const Life *life = &g_array_index(lives, Life, i);
		g_autoptr(Distribution) latencies = distribution_new(rows_for_life(life));
		for (unsigned j = 0; request_takes_thread(request, life->tid) && j < life->spans->len; j++) {
			const Span *span = &g_array_index(life->spans, Span, j);
			if (span->was_woken && span->end_rank != RANK_NONE &&
			    request_takes_time(request, span->begin_ns))
				distribution_add(latencies,
				                 (Case){ span->end_ns - span->begin_ns, span->begin_rank,
				                         span->end_rank, life->tid });
		}
		distribution_finish(latencies, rows);
	}
	return rows_sort(rows, "max_ns");
}

static json_t *describe_wait(const GArray *lives, const Life *life, const Span *span)
{
	const Life *waker = span->waker < lives->len ? &g_array_index(lives, Life, span->waker) : NULL;
	json_t *row = rows_for_life(life);
	json_object_update_new(
	        row, json_pack("{so sI ss? so so so sI so}", "syscall", text_to_json(span->syscall),
	                       "duration_ns", (json_int_t)(span->end_ns - span->begin_ns), "waker",
	                       cause_name(span->cause), "waker_tid", rows_id(waker ? waker->tid : ID_NONE),
	                       "waker_comm", text_to_json(waker ? waker->comm : NULL), "begin",
	                       rows_time(span->begin_ns), "rank", (json_int_t)span->begin_rank, "end_rank",
	                       rows_id((int64_t)span->end_rank)));
	return row;
}

static json_t *make_blocking(const Store *store, const ReportRequest *request, GError **error)
{
	g_autoptr(GArray) lives = rows_collect_lives(store, true, error);
	if (!lives)
		return NULL;
	json_t *rows = json_array();
	for (unsigned i = 0; i < lives->len; i++) {
		const Life *life = &g_array_index(lives, Life, i);
		for (unsigned j = 0; request_takes_thread(request, life->tid) && j < life->spans->len; j++) {
			const Span *span = &g_array_index(life->spans, Span, j);
			if (span->state == TASK_BLOCKED && span->end_ns >= request->begin_ns &&
			    span->begin_ns <= request->end_ns)
				json_array_append_new(rows, describe_wait(lives, life, span));
		}
	}
	return rows_sort(rows, "duration_ns");
}

static const ReportColumn cpu_columns[] = {
	{ "tid", CELL_NUMBER },
	{ "comm", CELL_TEXT },
	{ "cpu_ns", CELL_DURATION },
	{ "share", CELL_SHARE },
	{ "pid", CELL_NUMBER },
	{ "process_cpu_ns", CELL_DURATION },
	{ 0 },
};
const Report report_cpu = { "cpu", cpu_columns, make_cpu };

static const ReportColumn wakeup_columns[] = {
	{ "tid", CELL_NUMBER }, { "comm", CELL_TEXT }, DISTRIBUTION_COLUMNS, { 0 }
};
const Report report_wakeup = { "wakeup", wakeup_columns, make_wakeup };

static const ReportColumn blocking_columns[] = {
	{ "tid", CELL_NUMBER },      { "comm", CELL_TEXT },
	{ "syscall", CELL_TEXT },    { "duration_ns", CELL_DURATION },
	{ "waker", CELL_TEXT },      { "waker_tid", CELL_NUMBER },
	{ "waker_comm", CELL_TEXT }, { "rank", CELL_NUMBER },
	{ "end_rank", CELL_NUMBER }, { 0 },
};
const Report report_blocking = { "blocking", blocking_columns, make_blocking };
