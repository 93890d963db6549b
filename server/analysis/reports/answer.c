#include "analysis/reports/answer.h"

#include "analysis/reports/output.h"
#include "base/cleanup.h"
#include "base/text.h"

void report_write_answer(GString *out, const Report *report, const Store *store, const Table *table)
{
	json_t *columns = json_array(), *notes = json_array();
	for (const TableColumn *column = table_columns(table); column->member; column++)
		json_array_append_new(columns, json_pack("{ss ss}", "member", column->member, "kind",
		                                         cell_kind_name(column->kind)));
	for (unsigned i = 0; i < table_notes(table)->len; i++)
		json_array_append_new(notes, text_to_json(table_notes(table)->pdata[i]));
	g_autoptr(json_t) head = json_pack("{so ss? so sI sb}", "columns", columns, "order", report->order,
	                                   "notes", notes, "total", (json_int_t)table_added_count(table),
	                                   "complete", store_is_complete(store));
	g_autofree char *text = json_dumps(head, JSON_COMPACT);
	g_string_append_len(out, text, (ssize_t)strlen(text) - 1);
	table_write_json((TableOutput){ g_string_append(out, ",\"rows\":"), NULL }, table);
	g_string_append_c(out, '}');
}
