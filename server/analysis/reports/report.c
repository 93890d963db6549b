#include "analysis/reports/rows.h"

const Report *const report_kinds[] = {
	reports_events, reports_cpu,     reports_syscalls, reports_irq,
	reports_wakeup, reports_latency, reports_blocking, reports_critical_path,
	reports_ipc,    reports_profile, reports_memory,   reports_files,
	NULL,
};

static void append_choice(GString *choices, const char *name)
{
	if (name)
		g_string_append(g_string_append(choices, choices->len ? ", " : ""), name);
}

static const Report *find_grouping(const Report *kind, const char *by, GError **error)
{
	g_autoptr(GString) choices = g_string_new(NULL);
	for (const Report *report = kind; report->name; report++) {
		if (!by || g_strcmp0(by, report->by) == 0)
			return report;
		append_choice(choices, report->by);
	}
	td_fail(error, TD_ERROR_USAGE, "the %s report does not go by '%s'; %s%s", kind->name, by,
	        choices->len ? "choose one of " : "leave that option out", choices->str);
	return NULL;
}

const Report *report_find(const char *name, const char *by, GError **error)
{
	g_autoptr(GString) choices = g_string_new(NULL);
	for (const Report *const *kind = report_kinds; *kind; kind++) {
		if (g_str_equal(name, (*kind)->name))
			return find_grouping(*kind, by, error);
		append_choice(choices, (*kind)->name);
	}
	td_fail(error, TD_ERROR_USAGE, "there is no report '%s'; choose one of %s", name, choices->str);
	return NULL;
}

static bool check_options(const Report *report, const ReportRequest *request, GError **error)
{
	if (report != reports_latency &&
	    (request->start || request->stop || request->key || request->stop_key))
		return td_fail(error, TD_ERROR_USAGE,
		               "--start, --stop and --key belong to the latency report; choose a time with "
		               "--begin and --end");
	return !request->from || g_str_equal(report->name, reports_profile->name) ||
	       td_fail(error, TD_ERROR_USAGE,
	               "--from belongs to the profile report; choose a time with --begin");
}

static void note_losses(const Store *store, const ReportRequest *request, Table *table)
{
	size_t count;
	const Loss *losses = store_losses(store, &count);
	for (size_t i = 0; i < count; i++) {
		if (losses[i].kind != LOSS_TIME && losses[i].begin_ns <= request->end_ns &&
		    (losses[i].end_ns == TIME_NONE || losses[i].end_ns > request->begin_ns)) {
			table_note(table, "events were lost in this span; what they hide is left out");
			return;
		}
	}
}

Table *report_make(const Report *report, const Store *store, const ReportRequest *request, GError **error)
{
	TableOrder order = request->order;
	order.member = order.member ? order.member : report->order;
	g_autoptr(Table) table =
	        check_options(report, request, error) ? table_new(report->columns, order, error) : NULL;
	if (!table || (report->check && !report->check(store, error)) ||
	    !report->fill(store, request, table, error))
		return NULL;
	note_losses(store, request, table);
	table_finish(table);
	return g_steal_pointer(&table);
}
