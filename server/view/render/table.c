#include "view/render/table.h"

#include "view/render/draw.h"
#include "view/render/font.h"

#include <math.h>

#define ROW_HEIGHT 24
#define PADDING 10
#define DEFAULT_MAX_WIDTH 320

/* These agree with td-code and td-heading in library.css. */
static const Font cell_font = { .size = 13, .is_mono = true };
static const Font heading_font = { .size = 12, .is_bold = true };

typedef struct {
	xmlNode *definition;
	GPtrArray *texts; /* its <text> elements, placed once the widths are known */
	double width;
} TableColumn;

typedef struct {
	Scope *scope;
	xmlNode *group;
	char *id;
	GArray *columns;
	GPtrArray *bands; /* each row's <rect> */
} Table;

static char *given(Scope *scope, const xmlNode *instruction, const char *name)
{
	const char *text = dom_get(instruction, name);
	return text ? scope_value_template(scope, text) : NULL;
}

static xmlNode *add_row(Table *table, const char *key, const char *class)
{
	xmlNode *row = draw_svg_element(table->scope, table->group, "g");
	g_autofree char *id = g_strconcat(table->id, "-", key, NULL);
	dom_set(row, "id", id);
	svg_translate(row, 0, table->bands->len * ROW_HEIGHT);
	xmlNode *band = draw_svg_element(table->scope, row, "rect");
	dom_set(band, "class", class);
	svg_set_number(band, "height", ROW_HEIGHT);
	g_ptr_array_add(table->bands, band);
	return row;
}

static xmlNode *add_cell(Table *table, TableColumn *column, xmlNode *row, const char *text, const Font *font)
{
	xmlNode *cell = draw_svg_element(table->scope, row, "text");
	dom_set(cell, "class", font->is_mono ? "td-code" : "td-heading");
	svg_set_number(cell, "y", ROW_HEIGHT / 2.0 + 4.5);
	svg_set_text(cell, text ? text : "");
	g_ptr_array_add(column->texts, cell);
	column->width = MAX(column->width, font_width(font, text ? text : ""));
	return cell;
}

static void add_headings(Table *table)
{
	xmlNode *row = NULL;
	for (unsigned i = 0; i < table->columns->len; i++) {
		TableColumn *column = &g_array_index(table->columns, TableColumn, i);
		g_autofree char *title = given(table->scope, column->definition, "title");
		if (title && !row)
			row = add_row(table, "headings", "td-row td-headings");
		if (title)
			add_cell(table, column, row, title, &heading_font);
	}
}

static void add_item(Table *table)
{
	Scope *scope = table->scope;
	g_autofree char *key = scope_key(scope, scope->frame->instruction);
	xmlNode *row = add_row(table, key, "td-row");
	for (unsigned i = 0; i < table->columns->len; i++) {
		TableColumn *column = &g_array_index(table->columns, TableColumn, i);
		g_autofree char *text = scope_string(scope, column->definition, "text");
		g_autofree char *class = given(scope, column->definition, "class");
		xmlNode *cell = add_cell(table, column, row, text, &cell_font);
		svg_add_class(cell, class ? class : "");
		if (scope_boolean(scope, column->definition, "highlight", false))
			svg_add_class(cell, "td-highlight");
	}
	draw_decorate(scope, row);
}

static void place_columns(Table *table)
{
	double x = 0;
	for (unsigned i = 0; i < table->columns->len; i++) {
		const TableColumn *column = &g_array_index(table->columns, TableColumn, i);
		double width =
		        dom_number(column->definition, "width", MIN(ceil(column->width), DEFAULT_MAX_WIDTH));
		bool is_at_end = !g_strcmp0(dom_get(column->definition, "align"), "right");
		g_autofree char *fit = g_strdup_printf("%g", width);
		for (unsigned j = 0; j < column->texts->len; j++) {
			xmlNode *text = column->texts->pdata[j];
			svg_set_number(text, "x", x + PADDING + (is_at_end ? width : 0));
			if (is_at_end)
				dom_set(text, "text-anchor", "end");
			if (dom_get(column->definition, "cut"))
				draw_set_layout(table->scope, text, "cut",
				                dom_get(column->definition, "cut"));
			if (column->width > width)
				draw_set_layout(table->scope, text, "fit", fit);
		}
		x += width + 2 * PADDING;
	}
	for (unsigned i = 0; i < table->bands->len; i++)
		svg_set_number(table->bands->pdata[i], "width", x);
}

static void clear_column(void *column)
{
	g_ptr_array_unref(((TableColumn *)column)->texts);
}

static GArray *read_columns(const xmlNode *instruction)
{
	GArray *columns = g_array_new(false, false, sizeof(TableColumn));
	g_array_set_clear_func(columns, clear_column);
	dom_foreach(child, instruction) {
		TableColumn column = { .definition = child, .texts = g_ptr_array_new() };
		g_array_append_val(columns, column);
	}
	return columns;
}

/* The table takes the place and the id of the template's element that it stands for. */
static void draw_table(Scope *scope, Frame *frame, const xmlNode *stand_in)
{
	const xmlNode *instruction = frame->instruction;
	g_autofree char *own_id = given(scope, instruction, "id");
	const char *name = own_id ? own_id : dom_get(stand_in, "id");
	g_autofree char *id = g_strconcat(name ? name : "table", own_id ? "" : frame->suffix, NULL);
	g_autoptr(GArray) columns = read_columns(instruction);
	g_autoptr(GPtrArray) bands = g_ptr_array_new();
	Table table = { scope, draw_svg_element(scope, scope->xslt->insert, "g"), id, columns, bands };
	dom_set(table.group, "id", id);
	svg_translate(table.group,
	              scope_number(scope, instruction, "move-x", 0) + dom_number(stand_in, "x", 0),
	              scope_number(scope, instruction, "move-y", 0) + dom_number(stand_in, "y", 0));
	add_headings(&table);

	g_autoptr(GPtrArray) items = scope_nodes(scope, dom_get(instruction, "repeat"));
	frame->size = items->len;
	for (unsigned i = 0; i < items->len; i++) {
		frame->item = items->pdata[i];
		frame->position = i + 1;
		add_item(&table);
	}
	place_columns(&table);
}

void table_instruction(xsltTransformContext *xslt, xmlNode *node, xmlNode *instruction,
                       G_GNUC_UNUSED xsltElemPreComp *unused)
{
	Scope *scope = scope_of(xslt);
	if (!dom_get(instruction, "repeat")) {
		scope_fail(scope, instruction, "td:table needs repeat=\"...\", the items that are its rows");
		return;
	}
	Frame frame = scope_inner_frame(scope, node, instruction);
	scope->frame = &frame;
	draw_table(scope, &frame, node == frame.item ? NULL : node);
	scope->frame = frame.outer;
}
