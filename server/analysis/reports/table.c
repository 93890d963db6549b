#include "analysis/reports/table.h"

#include "base/order.h"

#include <stdatomic.h>
#include <stdlib.h>

#define DIGIT_BITS 11
#define DIGITS (1 << DIGIT_BITS)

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
	_Atomic uint64_t last_key; /* of the numbers that may still be within the limit */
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
	table->last_key = UINT64_MAX;
	table->rows = g_array_new(false, false, table->width * sizeof(Cell));
	table->texts = g_string_chunk_new(1 << 16);
	table->notes = g_ptr_array_new_with_free_func(g_free);
	return table;
}

Table *table_new_part(const Table *whole)
{
	Table *part = table_new(whole->columns, whole->order, NULL);
	part->last_key = whole->last_key;
	return part;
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

/* A number that goes up in the table's order, in which what is not known comes last; for text, its address.
 */
static uint64_t key_of(const Table *table, Cell cell)
{
	CellKind kind = table->columns[table->sort_column].kind;
	if (kind == CELL_TEXT)
		return (uintptr_t)cell.text;
	if (!cell_is_known(cell, kind))
		return UINT64_MAX;
	/* No share is negative, so their bits are in order too. */
	uint64_t key = (uint64_t)cell.number ^ (UINT64_C(1) << 63);
	return (kind >= CELL_COUNT) != table->order.is_reversed ? ~key : key;
}

static int compare_keys(const void *a, const void *b, void *data)
{
	const Table *table = data;
	uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
	if (table->columns[table->sort_column].kind != CELL_TEXT)
		return ORDER(x, y);
	if (!x || !y)
		return !x - !y;
	int order = strcmp((const char *)(uintptr_t)x, (const char *)(uintptr_t)y);
	return table->order.is_reversed ? -order : order;
}

typedef struct {
	uint64_t key;
	size_t row;
} Place;

/* By key, a digit at a time from the lowest. It may leave the result in what was the spare array. */
static void sort_places(Place **places, Place **spare, size_t count)
{
	uint64_t differing = 0;
	for (size_t i = 0; i < count; i++)
		differing |= (*places)[i].key ^ (*places)[0].key;
	for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
		if ((differing >> shift) % DIGITS == 0)
			continue;
		size_t starts[DIGITS + 1] = { 0 };
		Place *from = *places, *to = *spare;
		for (size_t i = 0; i < count; i++)
			starts[(from[i].key >> shift) % DIGITS + 1]++;
		for (size_t digit = 1; digit < DIGITS; digit++)
			starts[digit] += starts[digit - 1];
		for (size_t i = 0; i < count; i++)
			to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
		*places = to;
		*spare = from;
	}
}

static void sort_and_cut(Table *table)
{
	size_t count = table->rows->len, kept = table->order.limit ? MIN(table->order.limit, count) : count;
	g_autofree Place *places = g_new(Place, count + 1), *spare = g_new(Place, count + 1);
	for (size_t i = 0; i < count; i++)
		places[i] = (Place){ key_of(table, table_row(table, i)[table->sort_column]), i };
	if (table->columns[table->sort_column].kind == CELL_TEXT)
		g_qsort_with_data(places, (int)count, sizeof *places, compare_keys, table);
	else
		sort_places(&places, &spare, count);
	GArray *sorted = g_array_sized_new(false, false, table->width * sizeof(Cell), kept);
	for (size_t i = 0; i < kept; i++)
		g_array_append_vals(sorted, table_row(table, places[i].row), 1);
	g_array_unref(table->rows);
	table->rows = sorted;
}

static void prune(Table *table)
{
	sort_and_cut(table);
	table->is_pruned = true;
	if (table->columns[table->sort_column].kind != CELL_TEXT)
		table->last_key = key_of(table, table_row(table, table->order.limit - 1)[table->sort_column]);
}

static bool is_past_limit(Table *table, const Cell *cells)
{
	if (table->sort_column < 0)
		return table->order.limit && table->rows->len >= table->order.limit;
	uint64_t key = key_of(table, cells[table->sort_column]);
	if (key > table->last_key || !table->is_pruned)
		return key > table->last_key;
	uint64_t last = key_of(table, table_row(table, table->order.limit - 1)[table->sort_column]);
	return compare_keys(&key, &last, table) >= 0;
}

/* A column's text often repeats that of the row above. */
static const char *keep_text(Table *table, const char *text, const char *above)
{
	return above && g_str_equal(text, above) ? above : g_string_chunk_insert(table->texts, text);
}

void table_add(Table *table, const Cell *cells)
{
	table->added_count++;
	if (is_past_limit(table, cells))
		return;
	g_array_append_vals(table->rows, cells, 1);
	Cell *row = (Cell *)table_row(table, table->rows->len - 1);
	const Cell *above = table->rows->len > 1 ? row - table->width : NULL;
	for (size_t i = 0; i < table->width; i++)
		if (cell_is_text(table->columns[i].kind) && row[i].text)
			row[i].text = keep_text(table, row[i].text, above ? above[i].text : NULL);
	if (table->order.limit && table->rows->len / 2 >= table->order.limit)
		prune(table);
}

void table_add_part(Table *table, Table *part)
{
	for (size_t i = 0; i < table_row_count(part); i++)
		table_add(table, table_row(part, i));
	table->added_count += part->added_count - table_row_count(part);
	table_free(part);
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
