#include "analysis/reports/output.h"
#include "analysis/reports/report.h"
#include "base/cleanup.h"
#include "base/text.h"
#include "http/routes.h"
#include "query/position.h"

#define DEFAULT_ROWS 1000
#define MAX_ROWS 100000
#define DEFAULT_WIDTH 4096
#define MAX_WIDTH 65536

Reply route_reports(const Subject *subject)
{
	json_t *list = json_array();
	for (const Report *const *kind = report_kinds; *kind; kind++) {
		g_autoptr(GError) lack = NULL;
		if ((*kind)->check)
			(*kind)->check(subject->store, &lack);
		json_t *groupings = json_array();
		for (const Report *report = *kind; report->name; report++)
			if (report->by)
				json_array_append_new(groupings, json_string(report->by));
		json_array_append_new(list, json_pack("{ss so ss?}", "kind", (*kind)->name, "by", groupings,
		                                      "lacks", lack ? lack->message : NULL));
	}
	return reply_json(
	        json_pack("{so sb}", "reports", list, "complete", store_is_complete(subject->store)));
}

static bool read_count(const Subject *subject, const char *name, uint64_t least, uint64_t most,
                       uint64_t *count, GError **error)
{
	const char *text = request_parameter(subject->request, name);
	if (text && !position_parse_count(name, text, most, count, error))
		return false;
	return *count >= least ||
	       td_fail(error, TD_ERROR_USAGE, "%s is at least %ju", name, (uintmax_t)least);
}

static bool read_time(const Subject *subject, const char *name, int64_t *time_ns, GError **error)
{
	const char *text = request_parameter(subject->request, name);
	return !text || position_parse_time(subject->store, name, text, time_ns, error);
}

static bool read_request(const Subject *subject, ReportRequest *request, GError **error)
{
	const Request *http = subject->request;
	uint64_t tid = (uint64_t)ID_NONE, width = DEFAULT_WIDTH, reverse = 0;
	*request = (ReportRequest){ .begin_ns = TIME_NONE,
		                    .end_ns = INT64_MAX,
		                    .order = { request_parameter(http, "sort"), false, DEFAULT_ROWS },
		                    .start = request_parameter(http, "start"),
		                    .stop = request_parameter(http, "stop"),
		                    .key = request_parameter(http, "key"),
		                    .stop_key = request_parameter(http, "stop_key"),
		                    .from = request_parameter(http, "from") };
	if (!read_count(subject, "tid", 0, UINT32_MAX, &tid, error) ||
	    !read_count(subject, "limit", 1, MAX_ROWS, &request->order.limit, error) ||
	    !read_count(subject, "width", 1, MAX_WIDTH, &width, error) ||
	    !read_count(subject, "reverse", 0, 1, &reverse, error) ||
	    !read_time(subject, "begin", &request->begin_ns, error) ||
	    !read_time(subject, "end", &request->end_ns, error))
		return false;
	request->tid = (int64_t)tid;
	request->width = width;
	request->order.is_reversed = reverse;
	return request->begin_ns <= request->end_ns ||
	       td_fail(error, TD_ERROR_USAGE, "begin is after end; swap them");
}

static Reply reply_table(const Subject *subject, const Report *report, const Table *table)
{
	json_t *columns = json_array(), *notes = json_array();
	for (const TableColumn *column = table_columns(table); column->member; column++)
		json_array_append_new(columns, json_pack("{ss ss}", "member", column->member, "kind",
		                                         cell_kind_name(column->kind)));
	for (unsigned i = 0; i < table_notes(table)->len; i++)
		json_array_append_new(notes, text_to_json(table_notes(table)->pdata[i]));
	g_autoptr(json_t) head = json_pack("{so ss? so sI sb}", "columns", columns, "order", report->order,
	                                   "notes", notes, "total", (json_int_t)table_added_count(table),
	                                   "complete", store_is_complete(subject->store));
	g_autofree char *text = json_dumps(head, JSON_COMPACT);
	GString *out = g_string_new_len(text, (ssize_t)strlen(text) - 1);
	table_write_json((TableOutput){ g_string_append(out, ",\"rows\":"), NULL }, table);
	return reply_json_text(g_string_append_c(out, '}'));
}

static Reply reply_csv(const Report *report, const Table *table)
{
	GString *out = g_string_new(NULL);
	table_write_csv((TableOutput){ out, NULL }, table);
	g_autofree char *name = g_strconcat(report->name, ".csv", NULL);
	return reply_as_download(reply_bytes("text/csv; charset=utf-8", g_string_free_to_bytes(out)), name);
}

/* A report may use every core, so they take turns, and one that nobody waits for any more is not made. */
static Table *make_in_turn(const Subject *subject, const Report *report, const ReportRequest *request,
                           GError **error)
{
	static GMutex turn;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&turn);
	if (!request_is_abandoned(subject->request))
		return report_make(report, subject->store, request, error);
	td_fail(error, TD_ERROR_USAGE, "the request was withdrawn");
	return NULL;
}

Reply route_report(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	bool is_csv = g_str_has_suffix(subject->name, ".csv");
	g_autofree char *kind =
	        g_strndup(subject->name, strlen(subject->name) - (is_csv ? strlen(".csv") : 0));
	if (!report_find(kind, NULL, &error))
		return reply_with_status(reply_error(error, NULL), 404);
	const Report *report = report_find(kind, request_parameter(subject->request, "by"), &error);
	ReportRequest request;
	g_autoptr(Table) table = report && read_request(subject, &request, &error)
	                                 ? make_in_turn(subject, report, &request, &error)
	                                 : NULL;
	if (!table)
		return reply_error(error, NULL);
	return is_csv ? reply_csv(report, table) : reply_table(subject, report, table);
}
