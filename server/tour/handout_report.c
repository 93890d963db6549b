#include "tour/handout_report.h"

#include "analysis/reports/answer.h"
#include "base/cleanup.h"
#include "base/text.h"
#include "tour/document.h"
#include "tour/stop.h"

/* A chart may draw more rows than the table lists. */
#define KEPT_ROWS 5000
#define PATH_WIDTH 2000

typedef struct {
	const Store *store;
	GString *out;
} Answers;

static void append_entry(Answers answers, const Report *report, const char *sort, const Table *table,
                         const GError *error)
{
	g_autoptr(json_t) head =
	        json_pack("{ss? so so}", "by", report ? report->by : NULL, "sort", text_to_json(sort),
	                  "error", text_to_json(error ? error->message : NULL));
	g_autofree char *text = json_dumps(head, JSON_COMPACT);
	g_string_append_printf(answers.out, "%s%.*s", answers.out->len > 1 ? "," : "", (int)strlen(text) - 1,
	                       text);
	if (table)
		report_write_answer(g_string_append(answers.out, ",\"answer\":"), report, answers.store,
		                    table);
	g_string_append_c(answers.out, '}');
}

/* Returns whether rows were left out, so that another order would begin with other rows. */
static bool add_answer(Answers answers, const Report *report, ReportRequest request, const char *sort)
{
	bool is_reversed = sort && *sort == '-';
	request.order = (TableOrder){ is_reversed ? sort + 1 : sort, is_reversed, KEPT_ROWS };
	g_autoptr(GError) error = NULL;
	g_autoptr(Table) table = report_make(report, answers.store, &request, &error);
	append_entry(answers, report, sort, table, error);
	return table && table_row_count(table) < table_added_count(table);
}

/* NULL unless the parameter belongs to this kind of report and says something. */
static char *option_of(const json_t *stop, const char *kind, const char *name)
{
	return stop_has(stop, "report", kind) && stop_has(stop, name, NULL) ? tour_stop_parameter(stop, name)
	                                                                    : NULL;
}

static void add_groupings(Answers answers, const Report *kind, const json_t *stop)
{
	g_autofree char *starts = option_of(stop, "latency", "starts");
	g_autofree char *stops = option_of(stop, "latency", "stops");
	g_autofree char *key = option_of(stop, "latency", "key");
	g_autofree char *stop_key = option_of(stop, "latency", "key2");
	g_autofree char *from = option_of(stop, "profile", "profile");
	g_autofree char *sort = option_of(stop, NULL, "sort");
	StopSpan span;
	if (stop_has(stop, "whole", "1") || !stop_span(stop, "selection", &span) ||
	    span.begin_ns == span.end_ns)
		span = (StopSpan){ TIME_NONE, INT64_MAX };
	const ReportRequest request = { .begin_ns = span.begin_ns,
		                        .end_ns = span.end_ns,
		                        .tid = stop_number(stop, "tid", UINT32_MAX, ID_NONE),
		                        .start = starts,
		                        .stop = stops,
		                        .key = key,
		                        .stop_key = stop_key,
		                        .from = from,
		                        .width = PATH_WIDTH };
	for (const Report *report = kind; report->name; report++)
		if (add_answer(answers, report, request, NULL) && sort)
			add_answer(answers, report, request, sort);
}

char *handout_report(const Store *store, const json_t *stop)
{
	Answers answers = { store, g_string_new("[") };
	g_autofree char *name = tour_stop_parameter(stop, "report");
	g_autoptr(GError) error = NULL;
	const Report *kind = report_find(name, NULL, &error);
	if (kind)
		add_groupings(answers, kind, stop);
	else
		append_entry(answers, NULL, NULL, NULL, error);
	return g_string_free(g_string_append_c(answers.out, ']'), false);
}
