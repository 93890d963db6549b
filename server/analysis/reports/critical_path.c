/* Follows a thread's waits through its wakers, so that each moment is charged to whoever held it up. */
#include "analysis/reports/rows.h"
#include "analysis/spans.h"
#include "base/text.h"

#define MAX_DEPTH 256

/* A stretch of the path. It has the state of its longest part, if it is several that were too short to see.
 */
typedef struct {
	int64_t begin_ns, end_ns, longest_ns;
	Span span;
} Segment;

/* A thread's part in the path. */
typedef struct {
	uint32_t serial;
	int64_t total_ns, by_state_ns[TASK_EXITED];
	Segment open;               /* the last one, which may yet grow */
	GString *segments;          /* those before it, as JSON */
	Segment longest, preempted; /* the longest of all, and the longest time spent preempted */
} Share;

typedef struct {
	const Model *model;
	Share **by_serial;
	GPtrArray *shares;
	int64_t total_ns, grain_ns;
} Path;

static const Span unknown_span = { .begin_rank = RANK_NONE, .state = TASK_UNKNOWN };

static void share_free(void *data)
{
	g_string_free(((Share *)data)->segments, true);
	g_free(data);
}

static bool is_preempted(const Span *span)
{
	return span->state == TASK_RUNNABLE && !span->was_woken;
}

/* The thread that took the CPU at the start of the span; ID_NONE if none did. The caller frees comm. */
static int64_t find_preemptor(const Path *path, const Span *span, char **comm)
{
	if (!is_preempted(span))
		return ID_NONE;
	Event event = store_event(model_store(path->model), span->begin_rank);
	Slots slots;
	slots_read(&slots, &event.class->meaning.role_slots, event.fields);
	size_t length;
	const char *text = slot_string(&slots, SLOT_OTHER_COMM, &length);
	int64_t tid = event.class->meaning.role == ROLE_SWITCH ? slot_integer(&slots, SLOT_OTHER_TID, 0) : 0;
	*comm = tid > 0 && text ? g_strndup(text, length) : NULL;
	return tid > 0 ? tid : ID_NONE;
}

static void append_member(GString *out, const char *start, const char *text)
{
	g_string_append(out, start);
	if (text)
		text_append_json(out, text, strlen(text));
	else
		g_string_append(out, "null");
}

static void close_segment(const Path *path, Share *share)
{
	const Segment *segment = &share->open;
	GString *out = share->segments;
	if (!segment->longest_ns)
		return;
	text_append_signed(g_string_append(out, out->len ? ",{\"begin\":\"" : "[{\"begin\":\""),
	                   segment->begin_ns);
	text_append_signed(g_string_append(out, "\",\"end\":\""), segment->end_ns);
	append_member(out, "\",\"state\":", task_state_name(segment->span.state));
	append_member(out, ",\"waker\":", cause_name(segment->span.cause));
	g_autofree char *comm = NULL;
	int64_t preemptor = find_preemptor(path, &segment->span, &comm);
	if (preemptor != ID_NONE) {
		text_append_signed(g_string_append(out, ",\"preemptor_tid\":"), preemptor);
		append_member(out, ",\"preemptor_comm\":", comm);
	}
	if (segment->span.begin_rank == RANK_NONE)
		g_string_append(out, ",\"rank\":null");
	else
		text_append_unsigned(g_string_append(out, ",\"rank\":"), segment->span.begin_rank);
	g_string_append_c(out, '}');
}

static Share *share_of(Path *path, uint32_t serial)
{
	if (!path->by_serial[serial]) {
		Share share = { serial, .segments = g_string_new(NULL) };
		g_ptr_array_add(path->shares, path->by_serial[serial] = g_memdup2(&share, sizeof share));
	}
	return path->by_serial[serial];
}

static void charge(Path *path, uint32_t serial, const Span *span, int64_t begin_ns, int64_t end_ns)
{
	if (end_ns <= begin_ns)
		return;
	Share *share = share_of(path, serial);
	Segment segment = { begin_ns, end_ns, end_ns - begin_ns, *span };
	rows_add(&share->by_state_ns[span->state], segment.longest_ns);
	rows_add(&share->total_ns, segment.longest_ns);
	rows_add(&path->total_ns, segment.longest_ns);
	if (segment.longest_ns > share->longest.longest_ns)
		share->longest = segment;
	if (is_preempted(span) && segment.longest_ns > share->preempted.longest_ns)
		share->preempted = segment;

	if (!share->open.longest_ns || end_ns - share->open.begin_ns > path->grain_ns) {
		close_segment(path, share);
		share->open = segment;
	} else if (segment.longest_ns > share->open.longest_ns) {
		share->open = (Segment){ share->open.begin_ns, end_ns, segment.longest_ns, *span };
	} else {
		share->open.end_ns = end_ns;
	}
}

static void follow(Path *path, uint32_t serial, int64_t begin_ns, int64_t end_ns, unsigned depth);

static bool may_descend(const Path *path, uint32_t serial, unsigned depth)
{
	return serial < model_lifetime_count(path->model) && depth < MAX_DEPTH;
}

/* Before a waker was born, the wait was for the thread that went on to create it. */
static void charge_gap(Path *path, uint32_t serial, int64_t begin_ns, int64_t end_ns, unsigned depth)
{
	if (end_ns <= begin_ns)
		return;
	uint32_t creator = model_lifetime(path->model, serial)->creator;
	SpanCursor cursor = spans_from(path->model, serial, TIME_NONE);
	Span first;
	if (may_descend(path, creator, depth) && spans_next(&cursor, &first) && first.begin_ns >= end_ns)
		follow(path, creator, begin_ns, end_ns, depth + 1);
	else
		charge(path, serial, &unknown_span, begin_ns, end_ns);
}

/* Returns how far the thread's spans reach. */
static int64_t follow_spans(Path *path, uint32_t serial, int64_t begin_ns, int64_t end_ns, unsigned depth)
{
	SpanCursor cursor = spans_from(path->model, serial, begin_ns);
	for (Span span; begin_ns < end_ns && spans_next(&cursor, &span);) {
		if (span.end_ns <= begin_ns)
			continue;
		int64_t from_ns = CLAMP(span.begin_ns, begin_ns, end_ns), to_ns = MIN(span.end_ns, end_ns);
		charge_gap(path, serial, begin_ns, from_ns, depth);
		if (from_ns < to_ns && may_descend(path, span.waker, depth))
			follow(path, span.waker, from_ns, to_ns, depth + 1);
		else
			charge(path, serial, &span, from_ns, to_ns);
		begin_ns = to_ns;
	}
	return begin_ns;
}

static void follow(Path *path, uint32_t serial, int64_t begin_ns, int64_t end_ns, unsigned depth)
{
	charge_gap(path, serial, follow_spans(path, serial, begin_ns, end_ns, depth), end_ns, depth);
}

static const TableColumn columns[] = {
	COLUMN("tid", CELL_ID),
	COLUMN("comm", CELL_TEXT),
	COLUMN("total_ns", CELL_DURATION),
	COLUMN("share", CELL_SHARE),
	COLUMN("running_ns", CELL_DURATION),
	COLUMN("runnable_ns", CELL_DURATION),
	COLUMN("blocked_ns", CELL_DURATION),
	COLUMN("unknown_ns", CELL_DURATION),
	COLUMN("preemptor_tid", CELL_ID),
	COLUMN("preemptor_comm", CELL_TEXT),
	DETAIL("pid", CELL_ID),
	DETAIL("begin", CELL_TIME),
	DETAIL("duration_ns", CELL_DURATION),
	DETAIL("rank", CELL_RANK),
	DETAIL("segments", CELL_LIST),
	{ 0 },
};

static void add_row(const Path *path, Share *share, Table *table)
{
	const Lifetime *thread = model_lifetime(path->model, share->serial);
	close_segment(path, share);
	g_autofree char *comm = NULL;
	int64_t preemptor = find_preemptor(path, &share->preempted.span, &comm);
	const int64_t *by_state = share->by_state_ns;
	table_add(table, (Cell[]){ cell_id(thread->tid),
	                           cell_text(thread->comm),
	                           { share->total_ns },
	                           { .share = (double)share->total_ns / (double)path->total_ns },
	                           { by_state[TASK_RUNNING] },
	                           { by_state[TASK_RUNNABLE] },
	                           { by_state[TASK_BLOCKED] },
	                           { by_state[TASK_UNKNOWN] },
	                           cell_id(preemptor),
	                           cell_text(comm),
	                           cell_id(thread->pid),
	                           { share->longest.begin_ns },
	                           { share->longest.longest_ns },
	                           cell_id((int64_t)share->longest.span.begin_rank),
	                           cell_text(g_string_append_c(share->segments, ']')->str) });
}

static bool fill(const Store *store, const ReportRequest *request, Table *table, GError **error)
{
	if (request->tid == ID_NONE)
		return td_fail(error, TD_ERROR_USAGE,
		               "the critical path needs a thread, as --tid N; the cpu report lists them");
	g_autoptr(Model) model = model_open(store);
	g_autofree Share **by_serial = g_new0(Share *, model_lifetime_count(model) + 1);
	g_autoptr(GPtrArray) shares = g_ptr_array_new_with_free_func(share_free);
	int64_t span_ns = request_overlap_ns(request, store_begin_ns(store), store_end_ns(store));
	Path path = { model, by_serial, shares, 0, request->width ? span_ns / request->width : 0 };
	for (uint32_t serial = 0; serial < model_lifetime_count(model); serial++) {
		if (model_lifetime(model, serial)->tid != request->tid || request->tid == 0)
			continue;
		SpanCursor cursor = spans_from(model, serial, TIME_NONE);
		Span first;
		if (spans_next(&cursor, &first))
			follow_spans(&path, serial, MAX(first.begin_ns, request->begin_ns), request->end_ns,
			             0);
	}
	for (unsigned i = 0; i < shares->len; i++)
		add_row(&path, shares->pdata[i], table);
	rows_note_unseen_interrupts(store, table);
	return true;
}

const Report reports_critical_path[] = {
	{ "critical-path", NULL, columns, "total_ns", rows_check_wakeups, fill }, { 0 }
};
