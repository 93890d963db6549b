#include "analysis/reports/table.h"

#include <stdlib.h>

struct Table {
	const TableColumn *columns;
	size_t width;
	int sort_column; /* -1 for none */
	TableOrder order;
	GArray *rows; /* each of width Cells */
	GStringChunk *texts;
	GPtrArray *notes;
	uint64_t added_count;
	bool is_pruned; /* the first order.limit rows are sorted, and rows that come after them are dropped */
};

static int column_of(const TableColumn *columns, const char *member)
{
	for (int i = 0; member && columns[i].member; i++)
		if (g_str_equal(columns[i].member, member))
			return i;
	return -1;
}

static bool check_order(const TableColumn *columns, const char *member, GError **error)
{
	int column = column_of(columns, member);
	if (!member || (column >= 0 && columns[column].kind != CELL_LIST))
		return true;
	g_autoptr(GString) names = g_string_new(NULL);
	for (; columns->member; columns++)
		if (!columns->is_detail)
			g_string_append_printf(names, "%s%s", names->len ? ", " : "", columns->member);
	return td_fail(error, TD_ERROR_USAGE, "this report cannot be sorted by '%s'; choose one of %s",
	               member, names->str);
}

Table *table_new(const TableColumn *columns, TableOrder order, GError **error)
{
	if (!check_order(columns, order.member, error))
		return NULL;
	Table *table = g_new0(Table, 1);
	table->columns = columns;
	while (columns[table->width].member)
		table->width++;
	table->sort_column = column_of(columns, order.member);
	table->order = order;
	table->rows = g_array_new(false, false, table->width * sizeof(Cell));
	table->texts = g_string_chunk_new(1 << 16);
	table->notes = g_ptr_array_new_with_free_func(g_free);
	return table;
}

void table_free(Table *table)
{
	if (!table)
		return;
	g_array_unref(table->rows);
	g_string_chunk_free(table->texts);
	g_ptr_array_unref(table->notes);
	g_free(table);
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* What is not known comes last either way. */
static int compare_cells(const void *a, const void *b, void *data)
{
	const Table *table = data;
	CellKind kind = table->columns[table->sort_column].kind;
	Cell x = *(const Cell *)a, y = *(const Cell *)b;
	if (!cell_is_known(x, kind) || !cell_is_known(y, kind))
		return cell_is_known(y, kind) - cell_is_known(x, kind);
	int order = kind == CELL_TEXT    ? strcmp(x.text, y.text)
	            : kind == CELL_SHARE ? ORDER(x.share, y.share)
	                                 : ORDER(x.number, y.number);
	return (kind >= CELL_COUNT) != table->order.is_reversed ? -order : order;
}

/* Sorts keys rather than rows, which are large. */
static void sort_and_cut(Table *table)
{
	typedef struct {
		Cell key;
		size_t row;
	} Place;
	size_t count = table->rows->len, kept = table->order.limit ? MIN(table->order.limit, count) : count;
	g_autofree Place *places = g_new(Place, count + 1);
	for (size_t i = 0; i < count; i++)
		places[i] = (Place){ table_row(table, i)[table->sort_column], i };
	g_qsort_with_data(places, (int)count, sizeof *places, compare_cells, table);
	GArray *sorted = g_array_sized_new(false, false, table->width * sizeof(Cell), kept);
	for (size_t i = 0; i < kept; i++)
		g_array_append_vals(sorted, table_row(table, places[i].row), 1);
	g_array_unref(table->rows);
	table->rows = sorted;
}

static bool is_past_limit(Table *table, const Cell *cells)
{
	if (table->sort_column < 0)
		return table->order.limit && table->rows->len >= table->order.limit;
	return table->is_pruned &&
	       compare_cells(&cells[table->sort_column],
	                     &table_row(table, table->order.limit - 1)[table->sort_column], table) >= 0;
}

void table_add(Table *table, const Cell *cells)
{
	table->added_count++;
	if (is_past_limit(table, cells))
		return;
	g_array_append_vals(table->rows, cells, 1);
	Cell *row = (Cell *)table_row(table, table->rows->len - 1);
	for (size_t i = 0; i < table->width; i++)
		if (cell_is_text(table->columns[i].kind) && row[i].text)
			row[i].text = g_string_chunk_insert(table->texts, row[i].text);
	if (table->order.limit && table->rows->len / 2 >= table->order.limit) {
		sort_and_cut(table);
		table->is_pruned = true;
	}
}

static Cell cell_of(const json_t *value, CellKind kind)
{
	if (kind == CELL_LIST)
		return (Cell){ .text = value ? json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII) : NULL };
	if (kind == CELL_TEXT)
		return (Cell){ .text = json_string_value(value) };
	if (kind == CELL_SHARE)
		return (Cell){ .share = json_number_value(value) };
	return (Cell){ json_is_integer(value) ? json_integer_value(value) : CELL_NONE };
}

void table_add_json(Table *table, json_t *row)
{
	g_autofree Cell *cells = g_new(Cell, table->width);
	for (size_t i = 0; i < table->width; i++)
		cells[i] = cell_of(json_object_get(row, table->columns[i].member), table->columns[i].kind);
	table_add(table, cells);
	for (size_t i = 0; i < table->width; i++)
		if (table->columns[i].kind == CELL_LIST)
			free((char *)cells[i].text);
	json_decref(row);
}

void table_note(Table *table, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_ptr_array_add(table->notes, g_strdup_vprintf(format, arguments));
	va_end(arguments);
}

void table_finish(Table *table)
{
	if (table->sort_column >= 0)
		sort_and_cut(table);
}

const TableColumn *table_columns(const Table *table)
{
	return table->columns;
}

const GPtrArray *table_notes(const Table *table)
{
	return table->notes;
}

uint64_t table_added_count(const Table *table)
{
	return table->added_count;
}

size_t table_row_count(const Table *table)
{
	return table->rows->len;
}

const Cell *table_row(const Table *table, size_t index)
{
	return (const Cell *)(void *)table->rows->data + index * table->width;
}

const Cell *table_cell(const Table *table, size_t index, const char *member)
{
	int column = column_of(table->columns, member);
	return column < 0 ? NULL : &table_row(table, index)[column];
}

const char *cell_kind_name(CellKind kind)
{
	static const char *const names[] = { "text",  "id",       "rank",  "time", "count",
		                             "bytes", "duration", "share", "list" };
	return names[kind];
}
