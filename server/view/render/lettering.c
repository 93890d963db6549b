#include "view/render/lettering.h"

#include "view/render/svg.h"

#define ELLIPSIS "…"

/* A line's share of one text node. */
typedef struct {
	xmlNode *node;
	Font font;
} Run;

typedef struct {
	const FontRules *rules;
	Point at;
	GArray *runs; /* of the line so far */
	Box box;
	double max_width;
	const char *cut;
	bool was_cut;
} Lines;

static double run_width(const Run *run)
{
	/* Indentation in a hand-written file collapses to one space. */
	const char *text = (const char *)run->node->content;
	return strchr(text, '\n') && xmlIsBlankNode(run->node) ? font_width(&run->font, " ")
	                                                       : font_width(&run->font, text);
}

/* Where the longest start of text that fits ends, and where the longest end starts. */
static const char *head_end(const Font *font, const char *text, double width)
{
	while (*text && (width -= font_character_width(font, g_utf8_get_char_validated(text, -1))) >= 0)
		text = g_utf8_find_next_char(text, NULL);
	return text;
}

static const char *tail_start(const Font *font, const char *text, double width)
{
	const char *at = text + strlen(text);
	for (const char *before; (before = g_utf8_find_prev_char(text, at)); at = before)
		if ((width -= font_character_width(font, g_utf8_get_char_validated(before, -1))) < 0)
			break;
	return at;
}

static void shorten(const Run *run, double width, const char *cut)
{
	const char *text = (const char *)run->node->content;
	double room = width - font_width(&run->font, ELLIPSIS);
	double head_share = !g_strcmp0(cut, "start") ? 0 : !g_strcmp0(cut, "middle") ? 0.5 : 1;
	const char *head = head_end(&run->font, text, room * head_share);
	const char *tail = tail_start(&run->font, head, room * (1 - head_share));
	g_autofree char *shorter = g_strdup_printf("%.*s" ELLIPSIS "%s", (int)(head - text), text, tail);
	xmlNodeSetContent(run->node, BAD_CAST shorter);
}

static double line_width(const Lines *lines, Run **widest)
{
	double total = 0, most = 0;
	for (unsigned i = 0; i < lines->runs->len; i++) {
		Run *run = &g_array_index(lines->runs, Run, i);
		double width = run_width(run);
		total += width;
		if (width >= most) {
			most = width;
			*widest = run;
		}
	}
	return total;
}

static void end_line(Lines *lines)
{
	Run *widest = NULL;
	double width = line_width(lines, &widest);
	/* The widest run is the value; those around it are its caption. */
	for (unsigned tries = lines->runs->len; widest && width > lines->max_width && tries > 0; tries--) {
		shorten(widest, run_width(widest) - (width - lines->max_width), lines->cut);
		lines->was_cut = true;
		width = line_width(lines, &widest);
	}
	if (widest && width > 0) {
		double left = lines->at.x - width * widest->font.anchor, size = widest->font.size;
		lines->box = box_union(lines->box, (Box){ left, lines->at.y - 0.9 * size, left + width,
		                                          lines->at.y + 0.25 * size });
		lines->at.x = left + width;
	}
	g_array_set_size(lines->runs, 0);
}

static void walk(Lines *lines, const xmlNode *element, Font font)
{
	if (dom_get(element, "x") || dom_get(element, "y")) {
		end_line(lines);
		lines->at = (Point){ dom_number(element, "x", lines->at.x),
			             dom_number(element, "y", lines->at.y) };
	}
	lines->at.x += font_length(dom_get(element, "dx"), font.size);
	lines->at.y += font_length(dom_get(element, "dy"), font.size);
	for (xmlNode *child = element->children; child; child = child->next)
		if (child->type == XML_TEXT_NODE && child->content)
			g_array_append_val(lines->runs, ((Run){ child, font }));
		else if (dom_is(child, "tspan") || dom_is(child, "a"))
			walk(lines, child, font_of(lines->rules, child, font));
}

static Lines measure(const FontRules *rules, const xmlNode *text, Font font, double max_width,
                     const char *cut)
{
	g_autoptr(GArray) runs = g_array_new(false, false, sizeof(Run));
	Lines lines = { .rules = rules, .runs = runs, .box = BOX_EMPTY, .max_width = max_width, .cut = cut };
	walk(&lines, text, font);
	end_line(&lines);
	return lines;
}

Box lettering_box(const FontRules *rules, const xmlNode *text, Font font)
{
	return measure(rules, text, font, INFINITY, NULL).box;
}

void lettering_fit(const FontRules *rules, xmlNode *text, Font font, double width, const char *cut)
{
	g_autofree char *whole = svg_text(text);
	if (measure(rules, text, font, width, cut).was_cut && !dom_child(text, "title"))
		xmlNewTextChild(text, text->ns, BAD_CAST "title", BAD_CAST whole);
}
