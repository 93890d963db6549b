#include "analysis/reports/report.h"

#include "base/text.h"

static const Report *const reports[] = {
	&report_events, &report_cpu,     &report_syscalls, &report_irq,
	&report_wakeup, &report_latency, &report_blocking, &report_critical_path,
};

const Report *report_find(const char *name, GError **error)
{
	g_autoptr(GString) names = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(reports); i++) {
		if (g_str_equal(name, reports[i]->name))
			return reports[i];
		g_string_append(g_string_append(names, i ? ", " : ""), reports[i]->name);
	}
	td_fail(error, TD_ERROR_USAGE, "there is no report '%s'; choose one of %s", name, names->str);
	return NULL;
}

static void append_duration(GString *out, int64_t duration_ns)
{
	static const char *const units[] = { "us", "ms", "s" };
	double value = (double)duration_ns / 1000;
	size_t unit = 0;
	for (; value >= 1000 && unit + 1 < G_N_ELEMENTS(units); unit++)
		value /= 1000;
	g_string_append_printf(out, "%.3f %-2s", value, units[unit]);
}

static char *text_of_cell(const json_t *value, CellKind kind)
{
	GString *out = g_string_new(NULL);
	if (json_is_string(value))
		text_append_terminal(out, json_string_value(value), json_string_length(value));
	else if (!json_is_number(value))
		g_string_append_c(out, '-');
	else if (kind == CELL_DURATION)
		append_duration(out, json_integer_value(value));
	else if (kind == CELL_SHARE)
		g_string_append_printf(out, "%.1f%%", json_number_value(value) * 100);
	else
		text_append_signed(out, json_integer_value(value));
	return g_string_free(out, false);
}

/* A duration's cells carry their own unit, so its heading drops the "_ns". */
static char *heading_of(const ReportColumn *column)
{
	return g_ascii_strup(column->member, (ssize_t)(strlen(column->member) -
	                                               (column->kind == CELL_DURATION ? strlen("_ns") : 0)));
}

void report_write_text(GString *out, const Report *report, const json_t *rows)
{
	size_t count = 0;
	while (report->columns[count].member)
		count++;
	g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
	g_autofree long *widths = g_new0(long, count);
	for (size_t row = 0; row <= json_array_size(rows); row++) {
		for (size_t i = 0; i < count; i++) {
			const ReportColumn *column = &report->columns[i];
			char *cell = row ? text_of_cell(json_object_get(json_array_get(rows, row - 1),
			                                                column->member),
			                                column->kind)
			                 : heading_of(column);
			widths[i] = MAX(widths[i], g_utf8_strlen(cell, -1));
			g_ptr_array_add(cells, cell);
		}
	}
	for (unsigned at = 0, i = 0; at < cells->len; at++, i = i + 1 < count ? i + 1 : 0) {
		const char *cell = cells->pdata[at];
		int padding = (int)(widths[i] - g_utf8_strlen(cell, -1));
		bool is_text = report->columns[i].kind == CELL_TEXT, is_last = i + 1 == count;
		g_string_append_printf(out, "%*s%s%*s%s", is_text ? 0 : padding, "", cell,
		                       is_text && !is_last ? padding : 0, "", is_last ? "\n" : "  ");
	}
}

void report_write_csv(GString *out, const Report *report, const json_t *rows)
{
	for (size_t row = 0; row <= json_array_size(rows); row++) {
		for (const ReportColumn *column = report->columns; column->member; column++) {
			const json_t *value =
			        row ? json_object_get(json_array_get(rows, row - 1), column->member) : NULL;
			if (row == 0)
				g_string_append(out, column->member);
			else if (json_is_string(value))
				text_append_csv(out, json_string_value(value), json_string_length(value));
			else if (json_is_real(value))
				g_string_append_printf(out, "%.6f", json_real_value(value));
			else if (json_is_integer(value))
				text_append_signed(out, json_integer_value(value));
			g_string_append_c(out, column[1].member ? ',' : '\n');
		}
	}
}
