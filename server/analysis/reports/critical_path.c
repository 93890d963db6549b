/* Follows a thread's waits through its wakers, so that each moment is charged to whoever held it up. */
#include "analysis/reports/rows.h"

#define MAX_DEPTH 256

typedef struct {
	const GArray *lives;
	json_t *rows;
	json_t **row_by_life;
	int64_t total_ns;
} Path;

static void add_to(json_t *row, const char *member, int64_t duration_ns)
{
	json_t *total = json_object_get(row, member);
	json_integer_set(total, json_integer_value(total) + duration_ns);
}

/* A NULL span stands for a time of which nothing is known. */
static void charge(Path *path, uint32_t life, const Span *span, int64_t begin_ns, int64_t end_ns)
{
	if (end_ns <= begin_ns)
		return;
	json_t *row = path->row_by_life[life];
	if (!row) {
		row = path->row_by_life[life] = rows_for_life(&g_array_index(path->lives, Life, life));
		json_object_update_new(row, json_pack("{si sf si si si si s[]}", "total_ns", 0, "share", 0.0,
		                                      "running_ns", 0, "runnable_ns", 0, "blocked_ns", 0,
		                                      "unknown_ns", 0, "segments"));
		json_array_append_new(path->rows, row);
	}
	const char *state = task_state_name(span ? span->state : TASK_UNKNOWN);
	g_autofree char *member = g_strconcat(state, "_ns", NULL);
	add_to(row, member, end_ns - begin_ns);
	add_to(row, "total_ns", end_ns - begin_ns);
	path->total_ns += end_ns - begin_ns;
	json_array_append_new(json_object_get(row, "segments"),
	                      json_pack("{so so ss ss? so}", "begin", rows_time(begin_ns), "end",
	                                rows_time(end_ns), "state", state, "waker",
	                                span ? cause_name(span->cause) : NULL, "rank",
	                                rows_id(span ? (int64_t)span->begin_rank : ID_NONE)));
}

static unsigned first_ending_after(const GArray *spans, int64_t time_ns)
{
	unsigned low = 0, high = spans->len;
	while (low < high) {
		unsigned middle = low + (high - low) / 2;
		if (g_array_index(spans, Span, middle).end_ns <= time_ns)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void follow(Path *path, uint32_t index, int64_t begin_ns, int64_t end_ns, unsigned depth)
{
	const Life *life = &g_array_index(path->lives, Life, index);
	bool may_descend = depth < MAX_DEPTH;
	/* Before a waker was born, the wait was for the thread that went on to create it. */
	int64_t born_ns =
	        life->spans->len ? MIN(g_array_index(life->spans, Span, 0).begin_ns, end_ns) : begin_ns;
	if (begin_ns < born_ns && life->creator < path->lives->len && may_descend) {
		follow(path, life->creator, begin_ns, born_ns, depth + 1);
		begin_ns = born_ns;
	}
	for (unsigned i = first_ending_after(life->spans, begin_ns); i < life->spans->len; i++) {
		const Span *span = &g_array_index(life->spans, Span, i);
		if (span->begin_ns >= end_ns)
			break;
		int64_t from_ns = MAX(span->begin_ns, begin_ns), to_ns = MIN(span->end_ns, end_ns);
		charge(path, index, NULL, begin_ns, from_ns);
		if (span->waker < path->lives->len && may_descend)
			follow(path, span->waker, from_ns, to_ns, depth + 1);
		else
			charge(path, index, span, from_ns, to_ns);
		begin_ns = to_ns;
	}
	charge(path, index, NULL, begin_ns, end_ns);
}

static json_t *make(const Store *store, const ReportRequest *request, GError **error)
{
	if (request->tid == ID_NONE) {
		td_fail(error, TD_ERROR_USAGE,
		        "the critical path needs a thread, as --tid N; the cpu report lists them");
		return NULL;
	}
	g_autoptr(GArray) lives = rows_collect_lives(store, true, error);
	if (!lives)
		return NULL;
	g_autofree json_t **row_by_life = g_new0(json_t *, lives->len + 1);
	Path path = { lives, json_array(), row_by_life, 0 };
	for (uint32_t i = 0; i < lives->len; i++) {
		const GArray *spans = g_array_index(lives, Life, i).spans;
		if (g_array_index(lives, Life, i).tid == request->tid && spans->len)
			follow(&path, i, MAX(g_array_index(spans, Span, 0).begin_ns, request->begin_ns),
			       MIN(g_array_index(spans, Span, spans->len - 1).end_ns, request->end_ns), 0);
	}
	for (size_t i = 0; i < json_array_size(path.rows); i++) {
		const json_t *row = json_array_get(path.rows, i);
		json_real_set(json_object_get(row, "share"),
		              json_number_value(json_object_get(row, "total_ns")) / (double)path.total_ns);
	}
	return rows_sort(path.rows, "total_ns");
}

static const ReportColumn columns[] = {
	{ "tid", CELL_NUMBER },          { "comm", CELL_TEXT },           { "total_ns", CELL_DURATION },
	{ "share", CELL_SHARE },         { "running_ns", CELL_DURATION }, { "runnable_ns", CELL_DURATION },
	{ "blocked_ns", CELL_DURATION }, { "unknown_ns", CELL_DURATION }, { 0 },
};
const Report report_critical_path = { "critical-path", columns, make };
