#include "analysis/reports/answer.h"
#include "analysis/reports/job.h"
#include "analysis/reports/output.h"
#include "http/parameter.h"

#define DEFAULT_ROWS 1000
#define MAX_ROWS 100000
#define DEFAULT_WIDTH 4096
#define MAX_WIDTH 65536
#define MAX_WAITING 32

/* How long a request waits at a time, and how long a report goes on without one. */
#define ROUND_US 100000
#define LAST_CHANCE_US 300000   /* for another client that waits for the same */
#define NEXT_REQUEST_US 2000000 /* for a client that has been told to ask again */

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

static bool read_request(const Subject *subject, ReportRequest *request, GError **error)
{
	uint64_t tid = (uint64_t)ID_NONE, width = DEFAULT_WIDTH;
	*request = (ReportRequest){ .begin_ns = TIME_NONE,
		                    .end_ns = INT64_MAX,
		                    .order = { parameter_text(subject, "sort"), false, DEFAULT_ROWS },
		                    .start = parameter_text(subject, "start"),
		                    .stop = parameter_text(subject, "stop"),
		                    .key = parameter_text(subject, "key"),
		                    .stop_key = parameter_text(subject, "stop_key"),
		                    .from = parameter_text(subject, "from") };
	if (!parameter_count(subject, "tid", 0, UINT32_MAX, &tid, error) ||
	    !parameter_count(subject, "limit", 1, MAX_ROWS, &request->order.limit, error) ||
	    !parameter_count(subject, "width", 1, MAX_WIDTH, &width, error) ||
	    !parameter_flag(subject, "reverse", &request->order.is_reversed, error))
		return false;
	request->tid = (int64_t)tid;
	request->width = width;
	return parameter_span(subject, &request->begin_ns, &request->end_ns, error);
}

static Reply reply_table(const Report *report, const Store *store, const Table *table)
{
	GString *out = g_string_new(NULL);
	report_write_answer(out, report, store, table);
	return reply_json_text(out);
}

static Reply reply_csv(const Report *report, const Table *table)
{
	GString *out = g_string_new(NULL);
	table_write_csv((TableOutput){ out, NULL }, table);
	g_autofree char *name = g_strconcat(report->name, ".csv", NULL);
	return reply_as_download(reply_bytes("text/csv; charset=utf-8", g_string_free_to_bytes(out)), name);
}

static ReportJob *get_job(const Subject *subject, const Report *report, const ReportRequest *request,
                          bool takes_earlier)
{
	ReportAsker asker = { subject->request->visitor == VISITOR_GUEST, takes_earlier };
	return report_job_get(report, subject->store, request, asker);
}

/* NULL if the client has hung up, or if so many wait that other requests might find no thread. */
static ReportJob *wait_for(const Subject *subject, const Report *report, const ReportRequest *request)
{
	static atomic_int waiting;
	bool may_wait = ++waiting <= MAX_WAITING, is_done;
	g_autoptr(ReportJob) job = NULL;
	do {
		if (job && report_job_has_stopped(job))
			g_clear_pointer(&job, report_job_unref);
		job = job ?: get_job(subject, report, request, false);
		report_job_renew(job, LAST_CHANCE_US);
		is_done = report_job_wait(job, ROUND_US);
	} while (!is_done && may_wait && !request_is_abandoned(subject->request));
	waiting--;
	return is_done ? g_steal_pointer(&job) : NULL;
}

static Reply reply_result(ReportJob *job, const Report *report, bool is_csv)
{
	g_autoptr(GError) error = NULL;
	const Table *table = report_job_collect(job, &error);
	return !table   ? reply_error(error, NULL)
	       : is_csv ? reply_csv(report, table)
	                : reply_table(report, report_job_store(job), table);
}

static Reply reply_soon(const Subject *subject, const Report *report, const ReportRequest *request,
                        bool is_csv)
{
	g_autoptr(ReportJob) job = get_job(subject, report, request, true);
	report_job_renew(job, NEXT_REQUEST_US);
	if (report_job_wait(job, ROUND_US))
		return reply_result(job, report, is_csv);
	if (request_is_abandoned(subject->request))
		report_job_renew(job, LAST_CHANCE_US);
	return reply_with_status(reply_json(json_pack("{sf}", "progress", report_job_progress(job))), 202);
}

Reply route_report(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	bool is_csv = g_str_has_suffix(subject->name, ".csv");
	g_autofree char *kind =
	        g_strndup(subject->name, strlen(subject->name) - (is_csv ? strlen(".csv") : 0));
	if (!report_find(kind, NULL, &error))
		return reply_with_status(reply_error(error, NULL), 404);
	const Report *report = report_find(kind, parameter_text(subject, "by"), &error);
	ReportRequest request;
	bool waits = true;
	if (!report || !read_request(subject, &request, &error) ||
	    !parameter_flag(subject, "wait", &waits, &error))
		return reply_error(error, NULL);
	if (!waits)
		return reply_soon(subject, report, &request, is_csv);
	g_autoptr(ReportJob) job = wait_for(subject, report, &request);
	return job ? reply_result(job, report, is_csv) : reply_busy();
}
