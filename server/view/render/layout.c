#include "view/render/layout.h"

#include "view/render/arrow.h"
#include "view/render/lettering.h"
#include "view/render/svg.h"

#define DEFAULT_PADDING 10
#define MARGIN 16

typedef struct {
	FontRules *rules;
	GHashTable *boxes; /* of each element that shows, in its own coordinates */
	GHashTable *by_id;
	GPtrArray *arrows;
	bool is_reshaped; /* its size may no longer be the one that was drawn */
} Layout;

/* What an element takes from its ancestors. */
typedef struct {
	Font font;
	double fit;
	const char *cut;
} Inherited;

static const char *option(const xmlNode *element, const char *name)
{
	return dom_get_in(element, TD_NAMESPACE, name);
}

static double number_option(const xmlNode *element, const char *name, double fallback)
{
	const char *text = option(element, name);
	double number;
	return text && read_numbers(&text, &number, 1) ? number : fallback;
}

static void set_box(Layout *layout, xmlNode *element, Box box)
{
	if (!box_is_empty(box))
		g_hash_table_insert(layout->boxes, element, g_memdup2(&box, sizeof box));
}

static Box box_under(const Layout *layout, const xmlNode *element, Matrix matrix)
{
	const Box *box = g_hash_table_lookup(layout->boxes, element);
	return box ? box_transform(*box, matrix) : BOX_EMPTY;
}

static Box box_in_parent(const Layout *layout, const xmlNode *element)
{
	return box_under(layout, element, matrix_of(element));
}

static Box transposed_if(Box box, bool transposes)
{
	return transposes ? (Box){ box.top, box.left, box.bottom, box.right } : box;
}

/* Worked out for a column; a row is the same with the axes swapped. */
static void stack_children(Layout *layout, const xmlNode *group, bool is_row)
{
	double gap = number_option(group, "gap", 0), limit = number_option(group, "wrap", INFINITY);
	Box all = BOX_EMPTY;
	double next = 0, shift = 0;
	dom_foreach(child, group) {
		Box box = transposed_if(box_in_parent(layout, child), is_row);
		if (box_is_empty(box) || option(child, "grow"))
			continue;
		double height = box.bottom - box.top;
		if (box_is_empty(all)) {
			next = box.top;
		} else if (next + height - all.top > limit) {
			next = all.top;
			shift = all.right + gap - box.left;
		}
		if (shift != 0 || next != box.top)
			svg_translate(child, is_row ? next - box.top : shift,
			              is_row ? shift : next - box.top);
		all = box_union(all, (Box){ box.left + shift, next, box.right + shift, next + height });
		next += height + gap;
	}
	layout->is_reshaped = true;
}

static void grow(Layout *layout, xmlNode *rect, Box content)
{
	const char *direction = option(rect, "grow");
	double padding = number_option(rect, "padding", DEFAULT_PADDING);
	Box box = shape_box(rect);
	content = box_transform(content, matrix_inverse(matrix_of(rect)));
	if (!g_str_equal(direction, "down") && content.right + padding > box.right)
		svg_set_number(rect, "width", ceil(content.right + padding - box.left));
	if (!g_str_equal(direction, "right") && content.bottom + padding > box.bottom)
		svg_set_number(rect, "height", ceil(content.bottom + padding - box.top));
	set_box(layout, rect, shape_box(rect));
	layout->is_reshaped = true;
}

static Box arrange_children(Layout *layout, const xmlNode *group)
{
	const char *direction = option(group, "stack");
	if (direction)
		stack_children(layout, group, g_ascii_strcasecmp(direction, "right") == 0);
	Box content = BOX_EMPTY;
	dom_foreach(child, group)
		if (!option(child, "grow"))
			content = box_union(content, box_in_parent(layout, child));
	Box all = content;
	dom_foreach(child, group)
		if (option(child, "grow")) {
			grow(layout, child, content);
			all = box_union(all, box_in_parent(layout, child));
		}
	return all;
}

static void place(Layout *layout, xmlNode *element, Inherited inherited)
{
	bool is_group =
	        dom_word_in(dom_name(element), "g a switch") || element->parent->type != XML_ELEMENT_NODE;
	if (is_group || dom_is(element, "text")) {
		inherited.font = font_of(layout->rules, element, inherited.font);
		inherited.fit = number_option(element, "fit", inherited.fit);
		inherited.cut = option(element, "cut") ? option(element, "cut") : inherited.cut;
	}
	if (is_group) {
		dom_foreach(child, element)
			place(layout, child, inherited);
		set_box(layout, element, arrange_children(layout, element));
	} else if (dom_is(element, "text")) {
		if (isfinite(inherited.fit))
			lettering_fit(layout->rules, element, inherited.font, inherited.fit, inherited.cut);
		set_box(layout, element, lettering_box(layout->rules, element, inherited.font));
	} else if (option(element, "from") && option(element, "to")) {
		g_ptr_array_add(layout->arrows, element);
	} else {
		set_box(layout, element, shape_box(element));
	}
}

static Box box_of_end(const Layout *layout, const xmlNode *arrow, const char *end)
{
	const xmlNode *element = g_hash_table_lookup(layout->by_id, option(arrow, end));
	return box_transform(box_under(layout, element, matrix_to_root(element)),
	                     matrix_inverse(matrix_to_root(arrow)));
}

/* Gives the room that the arrows take. One that lacks an end is not drawn. */
static Box route_arrows(const Layout *layout)
{
	Box all = BOX_EMPTY;
	for (unsigned i = 0; i < layout->arrows->len; i++) {
		xmlNode *arrow = layout->arrows->pdata[i];
		Box from = box_of_end(layout, arrow, "from"), to = box_of_end(layout, arrow, "to");
		if (box_is_empty(from) || box_is_empty(to)) {
			dom_set(arrow, "d", "");
			continue;
		}
		arrow_route(arrow, from, to);
		all = box_union(all, box_transform(shape_box(arrow), matrix_to_root(arrow)));
	}
	return all;
}

/* The page of the drawing in user units, and how many pixels one of them is. */
static Box read_page(const xmlNode *root, double *scale)
{
	double width = font_length(dom_get(root, "width"), 0),
	       height = font_length(dom_get(root, "height"), 0);
	const char *text = dom_get(root, "viewBox");
	double n[4];
	*scale = 1;
	if (!text || read_numbers(&text, n, 4) < 4 || n[2] <= 0 || n[3] <= 0)
		return width > 0 && height > 0 ? (Box){ 0, 0, width, height } : BOX_EMPTY;
	*scale = width > 0 ? width / n[2] : height > 0 ? height / n[3] : 1;
	return (Box){ n[0], n[1], n[0] + n[2], n[1] + n[3] };
}

static void size_page(xmlNode *root, Box content, bool may_grow)
{
	double scale;
	Box drawn = read_page(root, &scale), page = drawn;
	double margin = MARGIN / scale;
	if (box_is_empty(drawn))
		page = (Box){ 0, 0, 1, 1 };
	if (may_grow || box_is_empty(drawn)) {
		page.left = content.left < page.left ? floor(content.left - margin) : page.left;
		page.top = content.top < page.top ? floor(content.top - margin) : page.top;
		page.right = content.right + margin > page.right ? ceil(content.right + margin) : page.right;
		page.bottom =
		        content.bottom + margin > page.bottom ? ceil(content.bottom + margin) : page.bottom;
	}
	double width = page.right - page.left, height = page.bottom - page.top;
	g_autofree char *view_box =
	        g_strdup_printf("%.7g %.7g %.7g %.7g", page.left, page.top, width, height);
	dom_set(root, "viewBox", view_box);
	bool is_as_drawn = width == drawn.right - drawn.left && height == drawn.bottom - drawn.top;
	double own_height = is_as_drawn ? font_length(dom_get(root, "height"), 0) : 0;
	svg_set_number(root, "width", width * scale);
	svg_set_number(root, "height", own_height > 0 ? own_height : height * scale);
}

void layout_picture(xmlNode *root, const char *css)
{
	g_assert(root);
	g_autoptr(FontRules) rules = font_rules_new();
	font_rules_add(rules, css);
	for (const xmlNode *element = root; element; element = dom_next(element, root)) {
		g_autofree char *own_css = dom_is(element, "style") ? svg_text(element) : NULL;
		if (own_css)
			font_rules_add(rules, own_css);
	}
	g_autoptr(GHashTable) boxes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	g_autoptr(GHashTable) by_id = svg_index_ids(root);
	g_autoptr(GPtrArray) arrows = g_ptr_array_new();
	Layout layout = { rules, boxes, by_id, arrows, dom_word_in("td-view", dom_get(root, "class")) };
	place(&layout, root, (Inherited){ .font = { .size = 16 }, .fit = INFINITY });
	size_page(root, box_union(box_in_parent(&layout, root), route_arrows(&layout)), layout.is_reshaped);
}
