/* The reports that read straight off the threads' spans. */
#include "analysis/reports/distribution.h"
#include "analysis/spans.h"
#include "base/conveyor.h"
#include "base/parallel.h"
#include "base/text.h"

#define MAX_PIECES 1024

/* The spans that touch the request's, and maybe one before. */
static SpanCursor spans_within(const Model *model, uint32_t serial, const ReportRequest *request)
{
	return spans_from(model, serial, request->begin_ns == TIME_NONE ? TIME_NONE : request->begin_ns - 1);
}

static bool next_within(SpanCursor *cursor, const ReportRequest *request, Span *span)
{
	return spans_next(cursor, span) && span->begin_ns <= request->end_ns;
}

static bool is_asked_for(const Lifetime *thread, const ReportRequest *request)
{
	return thread->tid > 0 && request_takes_thread(request, thread->tid);
}

typedef struct {
	int64_t cpu_ns;
	uint64_t rank; /* where it first runs in the span */
	/* The rest is kept in the entry of a process's first thread. */
	uint32_t first;
	int64_t process_ns, thread_count;
	bool has_asked_thread;
} Usage;

typedef struct {
	const Model *model;
	const ReportRequest *request;
	Usage *usages; /* by serial */
} Meter;

static void measure_thread(uint32_t serial, G_GNUC_UNUSED uint32_t worker, void *data)
{
	const Meter *meter = data;
	Usage *usage = &meter->usages[serial];
	if (model_lifetime(meter->model, serial)->tid <= 0 ||
	    !progress_note(meter->request->progress, serial, model_lifetime_count(meter->model)))
		return;
	SpanCursor cursor = spans_within(meter->model, serial, meter->request);
	for (Span span; next_within(&cursor, meter->request, &span);) {
		if (span.state != TASK_RUNNING)
			continue;
		usage->rank = usage->cpu_ns ? usage->rank : span.begin_rank;
		rows_add(&usage->cpu_ns, request_overlap_ns(meter->request, span.begin_ns, span.end_ns));
	}
}

/* A pid that a fork gives out again is another process. The caller frees the array. */
static Usage *measure_threads(const Model *model, const ReportRequest *request)
{
	Usage *usages = g_new0(Usage, model_lifetime_count(model) + 1);
	parallel_for(model_lifetime_count(model), measure_thread, &(Meter){ model, request, usages });
	g_autoptr(GHashTable) by_pid = g_hash_table_new(g_int64_hash, g_int64_equal);
	for (uint32_t serial = 0; serial < model_lifetime_count(model); serial++) {
		const Lifetime *thread = model_lifetime(model, serial);
		Usage *process = g_hash_table_lookup(by_pid, &thread->pid);
		if (!process || thread->pid == ID_NONE ||
		    (thread->tid == thread->pid && thread->creator != INDEX_NONE))
			g_hash_table_insert(by_pid, (void *)&thread->pid, process = &usages[serial]);
		usages[serial].first = process - usages;
		if (!usages[serial].cpu_ns)
			continue;
		process->rank = process->process_ns || process->cpu_ns ? process->rank : usages[serial].rank;
		rows_add(&process->process_ns, usages[serial].cpu_ns);
		process->thread_count++;
		process->has_asked_thread |= is_asked_for(thread, request);
	}
	return usages;
}

static Cell share_of(const Model *model, const ReportRequest *request, int64_t cpu_ns)
{
	const Store *store = model_store(model);
	int64_t span_ns = request_overlap_ns(request, store_begin_ns(store), store_end_ns(store));
	return (Cell){ .share = (double)cpu_ns / (double)MAX(span_ns, 1) };
}

static const TableColumn cpu_columns[] = {
	COLUMN("tid", CELL_ID),
	COLUMN("comm", CELL_TEXT),
	COLUMN("cpu_ns", CELL_DURATION),
	COLUMN("share", CELL_SHARE),
	COLUMN("pid", CELL_ID),
	COLUMN("process_cpu_ns", CELL_DURATION),
	DETAIL("rank", CELL_RANK),
	FILTER_COLUMN,
	{ 0 },
};

static bool fill_cpu(const Store *store, const ReportRequest *request, Table *table,
                     G_GNUC_UNUSED GError **error)
{
	g_autoptr(Model) model = model_open(store);
	g_autofree Usage *usages = measure_threads(model, request);
	for (uint32_t serial = 0; serial < model_lifetime_count(model); serial++) {
		const Lifetime *thread = model_lifetime(model, serial);
		const Usage *usage = &usages[serial];
		if (!usage->cpu_ns || !is_asked_for(thread, request))
			continue;
		g_autofree char *filter = g_strdup_printf("$tid == %jd", (intmax_t)thread->tid);
		table_add(table,
		          (Cell[]){ { thread->tid },
		                    cell_text(thread->comm),
		                    { usage->cpu_ns },
		                    share_of(model, request, usage->cpu_ns),
		                    cell_id(thread->pid),
		                    { thread->pid == ID_NONE ? CELL_NONE : usages[usage->first].process_ns },
		                    { (int64_t)usage->rank },
		                    cell_text(filter) });
	}
	return true;
}

static const TableColumn process_columns[] = {
	COLUMN("pid", CELL_ID),
	COLUMN("comm", CELL_TEXT),
	COLUMN("cpu_ns", CELL_DURATION),
	COLUMN("share", CELL_SHARE),
	COLUMN("threads", CELL_COUNT),
	DETAIL("rank", CELL_RANK),
	FILTER_COLUMN,
	{ 0 },
};

/* A thread whose process is not known stands for one. */
static bool fill_processes(const Store *store, const ReportRequest *request, Table *table,
                           G_GNUC_UNUSED GError **error)
{
	g_autoptr(Model) model = model_open(store);
	g_autofree Usage *usages = measure_threads(model, request);
	for (uint32_t serial = 0; serial < model_lifetime_count(model); serial++) {
		const Lifetime *first = model_lifetime(model, serial);
		const Usage *usage = &usages[serial];
		if (!usage->has_asked_thread)
			continue;
		int64_t pid = first->pid == ID_NONE ? first->tid : first->pid;
		g_autofree char *filter =
		        g_strdup_printf("$%cid == %jd", first->pid == ID_NONE ? 't' : 'p', (intmax_t)pid);
		table_add(table, (Cell[]){ { pid },
		                           cell_text(first->comm),
		                           { usage->process_ns },
		                           share_of(model, request, usage->process_ns),
		                           { usage->thread_count },
		                           { (int64_t)usage->rank },
		                           cell_text(filter) });
	}
	return true;
}

/* What the tracer calls the field that fills a slot. The trace must have events of that role. */
static const char *field_name(const Store *store, Role role, Slot slot)
{
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		const EventClass *class = store_class(store, i);
		if (class->meaning.role == role)
			return class->fields->members[class->meaning.role_slots.members[slot]].name;
	}
	return NULL;
}

typedef struct {
	const Model *model;
	const ReportRequest *request;
	void (*add_rows)(const Model *model, uint32_t serial, const ReportRequest *request, Table *table);
	Table *table;
	uint32_t piece_threads;
	Table *parts[CONVEYOR_SLOTS];
} Survey;

static void survey_piece(uint32_t piece, uint32_t slot, void *data)
{
	Survey *survey = data;
	uint32_t count = model_lifetime_count(survey->model), serial = piece * survey->piece_threads;
	survey->parts[slot] = table_new_part(survey->table);
	if (!progress_note(survey->request->progress, serial, count))
		return;
	for (uint32_t stop = MIN(serial + survey->piece_threads, count); serial < stop; serial++)
		if (is_asked_for(model_lifetime(survey->model, serial), survey->request))
			survey->add_rows(survey->model, serial, survey->request, survey->parts[slot]);
}

/* Each thread's rows are made on any core, and added in the order of the threads. */
static void survey_threads(Survey *survey)
{
	uint32_t count = model_lifetime_count(survey->model);
	survey->piece_threads = count / MAX_PIECES + 1;
	g_autoptr(Conveyor) conveyor = conveyor_new(count / survey->piece_threads + 1, survey_piece, survey);
	for (uint32_t slot; conveyor_next(conveyor, &slot);)
		table_add_part(survey->table, survey->parts[slot]);
}

static void add_wakeups(const Model *model, uint32_t serial, const ReportRequest *request, Table *table)
{
	const Lifetime *thread = model_lifetime(model, serial);
	const Store *store = model_store(model);
	char *filter = g_strdup_printf("$name == \"*wak*\" && %s == %jd || %s == %jd",
	                               field_name(store, ROLE_WAKEUP, SLOT_TID), (intmax_t)thread->tid,
	                               field_name(store, ROLE_SWITCH, SLOT_OTHER_TID), (intmax_t)thread->tid);
	g_autoptr(Distribution) latencies = distribution_new(store, rows_for_thread(thread), filter);
	SpanCursor cursor = spans_within(model, serial, request);
	for (Span span; next_within(&cursor, request, &span);)
		if (span.was_woken && span.end_rank != RANK_NONE &&
		    request_takes_time(request, span.begin_ns))
			distribution_add(latencies, &(Case){ span.end_ns - span.begin_ns, span.begin_rank,
			                                     span.end_rank, thread->tid, span.begin_ns });
	distribution_finish(latencies, table);
}

static bool fill_wakeup(const Store *store, const ReportRequest *request, Table *table,
                        G_GNUC_UNUSED GError **error)
{
	g_autoptr(Model) model = model_open(store);
	survey_threads(&(Survey){ model, request, add_wakeups, .table = table });
	return true;
}

static const TableColumn wakeup_columns[] = {
	COLUMN("tid", CELL_ID), COLUMN("comm", CELL_TEXT), DISTRIBUTION_COLUMNS, DETAIL("pid", CELL_ID), { 0 }
};

static const TableColumn blocking_columns[] = {
	COLUMN("tid", CELL_ID),          COLUMN("comm", CELL_TEXT),
	COLUMN("syscall", CELL_TEXT),    COLUMN("duration_ns", CELL_DURATION),
	COLUMN("waker", CELL_TEXT),      COLUMN("waker_tid", CELL_ID),
	COLUMN("waker_comm", CELL_TEXT), COLUMN("rank", CELL_RANK),
	COLUMN("end_rank", CELL_RANK),   DETAIL("pid", CELL_ID),
	DETAIL("begin", CELL_TIME),      { 0 },
};

static void add_wait(Table *table, const Model *model, const Lifetime *thread, const Span *span)
{
	const Lifetime *waker =
	        span->waker < model_lifetime_count(model) ? model_lifetime(model, span->waker) : NULL;
	table_add(table, (Cell[]){ { thread->tid },
	                           cell_text(thread->comm),
	                           cell_text(span->syscall),
	                           { span->end_ns - span->begin_ns },
	                           cell_text(cause_name(span->cause)),
	                           cell_id(waker ? waker->tid : ID_NONE),
	                           cell_text(waker ? waker->comm : NULL),
	                           { (int64_t)span->begin_rank },
	                           cell_id((int64_t)span->end_rank),
	                           cell_id(thread->pid),
	                           { span->begin_ns } });
}

static void add_waits(const Model *model, uint32_t serial, const ReportRequest *request, Table *table)
{
	SpanCursor cursor = spans_within(model, serial, request);
	for (Span span; next_within(&cursor, request, &span);)
		if (span.state == TASK_BLOCKED && span.end_ns >= request->begin_ns)
			add_wait(table, model, model_lifetime(model, serial), &span);
}

static bool fill_blocking(const Store *store, const ReportRequest *request, Table *table,
                          G_GNUC_UNUSED GError **error)
{
	g_autoptr(Model) model = model_open(store);
	survey_threads(&(Survey){ model, request, add_waits, .table = table });
	rows_note_unseen_interrupts(store, table);
	if (!rows_have_calls(store, CALL_SYSCALL))
		table_note(
		        table,
		        "to see the system call of each wait, record system calls too (--probes syscalls)");
	return true;
}

const Report reports_cpu[] = {
	{ "cpu", "thread", cpu_columns, "cpu_ns", rows_check_switches, fill_cpu },
	{ "cpu", "process", process_columns, "cpu_ns", rows_check_switches, fill_processes },
	{ 0 },
};
const Report reports_wakeup[] = {
	{ "wakeup", NULL, wakeup_columns, "max_ns", rows_check_wakeups, fill_wakeup }, { 0 }
};
const Report reports_blocking[] = {
	{ "blocking", NULL, blocking_columns, "duration_ns", rows_check_wakeups, fill_blocking }, { 0 }
};
