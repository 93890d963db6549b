#include "analysis/reports/output.h"

#include "base/cleanup.h"
#include "base/text.h"
#include "store/packing.h"

#define FLUSH_BYTES (1 << 16)
#define BAR_WIDTH 40

static void flush(TableOutput out, size_t least_bytes)
{
	if (!out.file || out.text->len < least_bytes)
		return;
	fwrite(out.text->str, 1, out.text->len, out.file);
	g_string_truncate(out.text, 0);
}

/* With three decimals and a unit of two characters. */
static void append_duration(GString *out, int64_t duration_ns)
{
	static const char *const units[] = { " us", " ms", " s " };
	uint64_t scale = 1, size_ns = MAX(duration_ns, 0);
	size_t unit = 0;
	for (; size_ns / scale >= 1000000 && unit + 1 < G_N_ELEMENTS(units); unit++)
		scale *= 1000;
	uint64_t thousandths = (size_ns + scale / 2) / scale;
	text_append_unsigned(out, thousandths / 1000);
	size_t point = out->len;
	text_append_unsigned(out, 1000 + thousandths % 1000);
	out->str[point] = '.';
	g_string_append(out, units[unit]);
}

static void append_for_people(GString *out, Cell cell, CellKind kind, int64_t origin_ns)
{
	if (!cell_is_known(cell, kind))
		g_string_append_c(out, '-');
	else if (kind == CELL_TEXT)
		text_append_terminal(out, cell.text, strlen(cell.text));
	else if (kind == CELL_DURATION)
		append_duration(out, cell.number);
	else if (kind == CELL_TIME)
		g_string_append_printf(out, "+%.6f", (double)((uint64_t)cell.number - origin_ns) / 1e9);
	else if (kind == CELL_SHARE)
		g_string_append_printf(out, "%.1f%%", cell.share * 100);
	else
		text_append_signed(out, cell.number);
}

/* Line 0 is the headings. A duration's cells carry their own unit, so its heading drops the "_ns". */
static size_t set_text(GString *cell, const Table *table, size_t line, size_t i, int64_t origin_ns)
{
	const TableColumn *column = &table_columns(table)[i];
	g_string_truncate(cell, 0);
	if (line) {
		append_for_people(cell, table_row(table, line - 1)[i], column->kind, origin_ns);
		return column->kind == CELL_TEXT ? (size_t)g_utf8_strlen(cell->str, -1) : cell->len;
	}
	g_string_ascii_up(g_string_append(cell, column->member));
	return g_string_truncate(cell, cell->len - (column->kind == CELL_DURATION ? strlen("_ns") : 0))->len;
}

/* Details come last among the columns. */
static size_t plain_count(const Table *table)
{
	size_t count = 0;
	while (table_columns(table)[count].member && !table_columns(table)[count].is_detail)
		count++;
	return count;
}

static void append_spaces(GString *out, size_t count)
{
	memset(g_string_set_size(out, out->len + count)->str + out->len - count, ' ', count);
}

void table_write_text(TableOutput out, const Table *table, int64_t origin_ns)
{
	size_t count = plain_count(table);
	g_autoptr(GString) cell = g_string_new(NULL);
	g_autofree size_t *widths = g_new0(size_t, count + 1);
	for (size_t line = 0; line <= table_row_count(table); line++) {
		for (size_t i = 0; i < count; i++) {
			size_t width = set_text(cell, table, line, i, origin_ns);
			widths[i] = MAX(widths[i], width);
		}
	}
	for (size_t line = 0; line <= table_row_count(table); line++) {
		for (size_t i = 0, owed = 0; i < count; i++) {
			size_t padding = widths[i] - set_text(cell, table, line, i, origin_ns);
			bool is_text = table_columns(table)[i].kind == CELL_TEXT;
			append_spaces(out.text, owed + (is_text ? 0 : padding));
			g_string_append_len(out.text, cell->str, (ssize_t)cell->len);
			owed = 2 + (is_text ? padding : 0);
		}
		g_string_append_c(out.text, '\n');
		flush(out, FLUSH_BYTES);
	}
	flush(out, 0);
}

static int64_t integer_of(const json_t *object, const char *member)
{
	return json_integer_value(json_object_get(object, member));
}

static void append_padded_duration(GString *out, const json_t *object, const char *member)
{
	g_autoptr(GString) text = g_string_new(NULL);
	append_duration(text, integer_of(object, member));
	g_string_append_printf(out, "%12s", text->str);
}

static void append_histogram(GString *out, const json_t *buckets)
{
	int64_t most = 1;
	for (size_t i = 0; i < json_array_size(buckets); i++)
		most = MAX(most, integer_of(json_array_get(buckets, i), "count"));
	for (size_t i = 0; i < json_array_size(buckets); i++) {
		const json_t *bucket = json_array_get(buckets, i);
		int64_t count = integer_of(bucket, "count");
		append_padded_duration(out, bucket, "min_ns");
		append_padded_duration(g_string_append(out, " to"), bucket, "max_ns");
		g_autofree char *bar = g_strnfill((count * BAR_WIDTH + most - 1) / most, '#');
		g_string_append_printf(out, " %10jd %s\n", (intmax_t)count, bar);
	}
}

static void append_worst(GString *out, const json_t *cases)
{
	g_string_append(out, "  Worst:\n");
	for (size_t i = 0; i < json_array_size(cases); i++) {
		const json_t *one = json_array_get(cases, i);
		append_padded_duration(out, one, "duration_ns");
		g_string_append_printf(out, "  events %jd to %jd", (intmax_t)integer_of(one, "rank"),
		                       (intmax_t)integer_of(one, "end_rank"));
		if (json_is_integer(json_object_get(one, "tid")))
			g_string_append_printf(out, ", thread %jd", (intmax_t)integer_of(one, "tid"));
		g_string_append_c(out, '\n');
	}
}

void table_write_distributions(TableOutput out, const Table *table)
{
	const TableColumn *columns = table_columns(table);
	for (size_t row = 0; row < table_row_count(table) && table_cell(table, row, "histogram"); row++) {
		g_autoptr(json_t) buckets = json_loads(table_cell(table, row, "histogram")->text, 0, NULL);
		g_autoptr(json_t) cases = json_loads(table_cell(table, row, "worst")->text, 0, NULL);
		/* The columns before the count say what is measured. */
		for (size_t i = 0; columns[i].kind != CELL_COUNT; i++)
			append_for_people(g_string_append_c(out.text, i ? ' ' : '\n'),
			                  table_row(table, row)[i], columns[i].kind, 0);
		append_histogram(g_string_append_c(out.text, '\n'), buckets);
		append_worst(out.text, cases);
	}
	flush(out, 0);
}

static void append_number(GString *out, Cell cell, CellKind kind)
{
	char digits[G_ASCII_DTOSTR_BUF_SIZE];
	if (kind == CELL_SHARE)
		g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.6f", cell.share));
	else
		text_append_signed(out, cell.number);
}

static void append_csv(GString *out, Cell cell, CellKind kind)
{
	if (!cell_is_known(cell, kind))
		return;
	if (kind == CELL_TEXT)
		text_append_csv(out, cell.text, strlen(cell.text));
	else
		append_number(out, cell, kind);
}

void table_write_csv(TableOutput out, const Table *table)
{
	const TableColumn *columns = table_columns(table);
	size_t count = plain_count(table);
	for (size_t line = 0; line <= table_row_count(table); line++) {
		for (size_t i = 0; i < count; i++) {
			if (line)
				append_csv(out.text, table_row(table, line - 1)[i], columns[i].kind);
			else
				g_string_append(out.text, columns[i].member);
			g_string_append_c(out.text, i + 1 < count ? ',' : '\n');
		}
		flush(out, FLUSH_BYTES);
	}
	flush(out, 0);
}

static void append_json(GString *out, Cell cell, CellKind kind)
{
	if (!cell_is_known(cell, kind)) {
		g_string_append(out, "null");
	} else if (kind == CELL_TEXT) {
		text_append_json(out, cell.text, strlen(cell.text));
	} else if (kind == CELL_LIST) {
		g_string_append(out, cell.text);
	} else if (kind == CELL_TIME) {
		text_append_signed(g_string_append_c(out, '"'), cell.number);
		g_string_append_c(out, '"');
	} else {
		append_number(out, cell, kind);
	}
}

void table_write_json(TableOutput out, const Table *table)
{
	const TableColumn *columns = table_columns(table);
	g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
	for (size_t i = 0; columns[i].member; i++) {
		char *key = g_strdup_printf("%c\"%s\":", i ? ',' : '{', columns[i].member);
		g_ptr_array_add(keys, g_bytes_new_take(key, strlen(key)));
	}
	g_string_append_c(out.text, '[');
	for (size_t row = 0; row < table_row_count(table); row++) {
		const Cell *cells = table_row(table, row);
		for (size_t i = 0; i < keys->len; i++) {
			Cursor key = cursor_of_bytes(keys->pdata[i]);
			pack_bytes(out.text, key.at, key.end - key.at);
			append_json(out.text, cells[i], columns[i].kind);
		}
		g_string_append(out.text, row + 1 < table_row_count(table) ? "},\n" : "}");
		flush(out, FLUSH_BYTES);
	}
	g_string_append(out.text, "]\n");
	flush(out, 0);
}
