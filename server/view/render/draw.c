#include "view/render/draw.h"

#include "view/render/fields.h"
#include "view/render/number.h"

#include <libxslt/namespaces.h>
#include <libxslt/transform.h>

#define MAX_DEPTH 400

bool draw_takes_xpath(const char *attribute)
{
	return dom_word_in(attribute,
	                   "item repeat key text show hide highlight dim link tooltip move-x move-y");
}

static xmlNode *add_element(Scope *scope, xmlNode *parent, const xmlChar *uri, const xmlChar *name)
{
	xmlNode *element = xmlAddChild(parent, xmlNewDocNode(parent->doc, NULL, name, NULL));
	element->ns = xsltGetSpecialNamespace(scope->xslt, scope->frame->instruction, uri, NULL, element);
	return element;
}

xmlNode *draw_svg_element(Scope *scope, xmlNode *parent, const char *name)
{
	return add_element(scope, parent, BAD_CAST SVG_NAMESPACE, BAD_CAST name);
}

static void set_attribute(Scope *scope, xmlNode *element, const xmlNs *ns, const xmlChar *name,
                          const char *value)
{
	xmlNs *own = ns ? xsltGetSpecialNamespace(scope->xslt, scope->frame->instruction, ns->href,
	                                          ns->prefix, element)
	                : NULL;
	xmlSetNsProp(element, own, name, BAD_CAST value);
}

void draw_set_layout(Scope *scope, xmlNode *element, const char *name, const char *value)
{
	const xmlNs ns = { .href = BAD_CAST TD_NAMESPACE, .prefix = BAD_CAST "td" };
	set_attribute(scope, element, &ns, BAD_CAST name, value);
}

/* The id that the template's element has in the copy that is being drawn. */
static char *id_of_copy(const Scope *scope, const char *id)
{
	const xmlNode *target = template_find(scope->template, id);
	for (const Frame *frame = scope->frame; target && frame; frame = frame->outer)
		for (const xmlNode *ancestor = target; ancestor; ancestor = ancestor->parent)
			if (ancestor == frame->element)
				return g_strconcat(id, frame->suffix, NULL);
	return g_strdup(id);
}

/* A copy's references to its own parts, such as a clip path or an arrow's ends, follow their new ids. */
static char *follow_reference(const Scope *scope, const xmlAttr *attribute, const char *value)
{
	const char *name = (const char *)attribute->name;
	const char *start = strstr(value, "url(#");
	if (start)
		start += strlen("url(#");
	else if (g_str_equal(name, "href") && *value == '#')
		start = value + 1;
	else if (dom_in(attribute->ns, TD_NAMESPACE) && dom_word_in(name, "from to"))
		start = value;
	else
		return g_strdup(value);
	size_t length = strcspn(start, ")");
	g_autofree char *old = g_strndup(start, length);
	g_autofree char *new = id_of_copy(scope, old);
	return g_strdup_printf("%.*s%s%s", (int)(start - value), value, new, start + length);
}

static void copy_attributes(Scope *scope, const xmlNode *element, xmlNode *drawn)
{
	for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
		const char *value = dom_value(attribute);
		bool is_ours = !attribute->ns || dom_in(attribute->ns, TD_NAMESPACE);
		if (g_str_equal(attribute->name, "do"))
			continue;
		g_autofree char *filled = is_ours && strstr(value, "{{") ? scope_fill(scope, value) : NULL;
		g_autofree char *renamed = NULL;
		if (*scope->frame->suffix && !filled)
			renamed = g_str_equal(attribute->name, "id")
			                  ? g_strconcat(value, scope->frame->suffix, NULL)
			                  : follow_reference(scope, attribute, value);
		set_attribute(scope, drawn, attribute->ns, attribute->name,
		              filled    ? filled
		              : renamed ? renamed
		                        : value);
	}
}

static void set_given_attributes(Scope *scope, xmlNode *drawn)
{
	for (const xmlAttr *attribute = scope->frame->instruction->properties; attribute;
	     attribute = attribute->next) {
		const char *name = (const char *)attribute->name;
		if (!attribute->ns && (draw_takes_xpath(name) || dom_word_in(name, "use stack gap wrap")))
			continue;
		g_autofree char *value = scope_value_template(scope, dom_value(attribute));
		if (g_str_equal(name, "class"))
			svg_add_class(drawn, value);
		else
			set_attribute(scope, drawn, attribute->ns, attribute->name, value);
	}
}

static void link_to(xmlNode *drawn, const char *rank)
{
	Wide number;
	if (rank && number_parse(rank, &number) && number >= 0)
		dom_set(drawn, "data-rank", rank);
}

void draw_decorate(Scope *scope, xmlNode *drawn)
{
	const xmlNode *instruction = scope->frame->instruction;
	if (scope_boolean(scope, instruction, "highlight", false))
		svg_add_class(drawn, "td-highlight");
	if (scope_boolean(scope, instruction, "dim", false))
		svg_add_class(drawn, "td-dim");
	g_autofree char *rank = scope_string(scope, instruction, "link");
	link_to(drawn, rank);
	g_autofree char *tooltip = scope_string(scope, instruction, "tooltip");
	if (tooltip && *tooltip)
		svg_set_text(draw_svg_element(scope, drawn, "title"), tooltip);
}

static bool holds(Scope *scope, const char *condition, bool fallback)
{
	return condition ? condition_test(condition, scope_resolve, scope, NULL) : fallback;
}

static void obey_label(Scope *scope, const Commands *commands, xmlNode *drawn)
{
	if (holds(scope, commands->highlight, false))
		svg_add_class(drawn, "td-highlight");
	if (holds(scope, commands->dim, false))
		svg_add_class(drawn, "td-dim");
	if (commands->fit)
		draw_set_layout(scope, drawn, "fit", commands->fit);
	g_autofree char *rank = commands->link ? scope_resolve(scope, commands->link).text : NULL;
	link_to(drawn, rank);
}

/* Authors hide one of two overlapping alternatives in the editor to see the other. */
static void undo_editors_hiding(xmlNode *drawn)
{
	const char *style = dom_get(drawn, "style");
	if (!style || !strstr(style, "display:none"))
		return;
	g_autoptr(GString) shown = g_string_new(style);
	g_string_replace(shown, "display:none", "display:inline", 0);
	dom_set(drawn, "style", shown->str);
}

/* Offers each child of the template's element to the stylesheet, then runs the instruction's own content. */
static void draw_content(Scope *scope, xmlNode *drawn)
{
	xsltTransformContext *xslt = scope->xslt;
	const Frame *frame = scope->frame;
	xmlNode *old_insert = xslt->insert, *old_node = xslt->node;
	xmlDoc *old_doc = xslt->xpathCtxt->doc;
	int old_position = xslt->xpathCtxt->proximityPosition, old_size = xslt->xpathCtxt->contextSize;
	const xmlChar *old_mode = xslt->mode, *old_mode_uri = xslt->modeURI;
	xslt->insert = drawn;
	xslt->mode = xslt->modeURI = NULL;
	for (xmlNode *child = frame->element->children; child && xslt->state == XSLT_STATE_OK;
	     child = child->next) {
		xslt->xpathCtxt->doc = child->doc;
		xsltProcessOneNode(xslt, child, NULL);
	}
	if (frame->instruction->children) {
		xslt->node = frame->item;
		xslt->xpathCtxt->doc = frame->item->doc;
		xslt->xpathCtxt->proximityPosition = frame->position;
		xslt->xpathCtxt->contextSize = frame->size;
		xsltApplyOneTemplate(xslt, frame->item, frame->instruction->children, NULL, NULL);
	}
	xslt->node = old_node;
	xslt->insert = old_insert;
	xslt->xpathCtxt->doc = old_doc;
	xslt->xpathCtxt->proximityPosition = old_position;
	xslt->xpathCtxt->contextSize = old_size;
	xslt->mode = old_mode;
	xslt->modeURI = old_mode_uri;
}

static void draw_one(Scope *scope, const Commands *commands, xmlNode *parent)
{
	const xmlNode *instruction = scope->frame->instruction;
	const xmlNode *element = scope->frame->element;
	if (!scope_boolean(scope, instruction, "show", true) ||
	    scope_boolean(scope, instruction, "hide", false) || !holds(scope, commands->show, true) ||
	    holds(scope, commands->hide, false))
		return;
	xmlNode *drawn = add_element(scope, parent, element->ns ? element->ns->href : BAD_CAST SVG_NAMESPACE,
	                             element->name);
	copy_attributes(scope, element, drawn);
	if (commands->show || commands->hide || dom_get(instruction, "show"))
		undo_editors_hiding(drawn);
	set_given_attributes(scope, drawn);
	obey_label(scope, commands, drawn);
	double x = scope_number(scope, instruction, "move-x", 0),
	       y = scope_number(scope, instruction, "move-y", 0);
	if (x != 0 || y != 0)
		svg_translate(drawn, x, y);
	draw_content(scope, drawn);

	g_autofree char *text = scope_string(scope, instruction, "text");
	if (text) {
		svg_set_text(drawn, text);
		/* libxslt remembers the last text that it wrote, to append to it, and that may be freed now.
		 */
		scope->xslt->lasttext = NULL;
	}
	draw_decorate(scope, drawn);
}

static void draw_copy(Scope *scope, const Commands *commands, xmlNode *parent, Frame frame)
{
	const Frame *old = scope->frame;
	scope->frame = &frame;
	g_autofree char *key = scope_key(scope, frame.instruction);
	g_autofree char *suffix = g_strconcat(frame.suffix, *key ? "-" : "", key, NULL);
	frame.suffix = suffix;
	draw_one(scope, commands, parent);
	scope->frame = old;
}

static GPtrArray *repeated_items(Scope *scope, const Commands *commands)
{
	const char *xpath = dom_get(scope->frame->instruction, "repeat");
	if (xpath || !fields_is_path(commands->repeat))
		return scope_nodes(scope, xpath ? xpath : commands->repeat);
	GPtrArray *items = g_ptr_array_new();
	dom_foreach(item, scope_find(scope, commands->repeat))
		g_ptr_array_add(items, item);
	return items;
}

/* The copies of a repeat that asks to be stacked get a group of their own. */
static xmlNode *parent_of_copies(Scope *scope, const Commands *commands)
{
	const xmlNode *instruction = scope->frame->instruction;
	bool is_by_label = !dom_get(instruction, "repeat");
	if (!is_by_label && !dom_get(instruction, "stack"))
		return scope->xslt->insert;
	xmlNode *group = draw_svg_element(scope, scope->xslt->insert, "g");
	const char *const names[] = { "stack", "gap", "wrap" };
	const char *const defaults[] = { commands->direction ? commands->direction : "down", commands->gap,
		                         NULL };
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		const char *given = dom_get(instruction, names[i]);
		g_autofree char *value = given ? scope_value_template(scope, given) : g_strdup(defaults[i]);
		if (value)
			draw_set_layout(scope, group, names[i], value);
	}
	return group;
}

static void draw_repeated(Scope *scope, const Commands *commands)
{
	g_autoptr(GPtrArray) items = repeated_items(scope, commands);
	xmlNode *parent = parent_of_copies(scope, commands);
	Frame frame = *scope->frame;
	frame.outer = scope->frame;
	frame.size = items->len;
	for (unsigned i = 0; i < items->len && scope->xslt->state == XSLT_STATE_OK; i++) {
		frame.item = items->pdata[i];
		frame.position = i + 1;
		draw_copy(scope, commands, parent, frame);
	}
}

static xmlNode *choose_element(Scope *scope, xmlNode *node)
{
	xmlNode *instruction = scope->frame->instruction;
	const char *use = dom_get(instruction, "use");
	g_autofree char *id = use ? scope_value_template(scope, use) : NULL;
	xmlNode *element = id ? template_find(scope->template, id) : node;
	if (id && !element)
		scope_fail(scope, instruction, "the template has no element with the id '%s'", id);
	else if (element->type != XML_ELEMENT_NODE || element->doc != scope->template->doc)
		scope_fail(scope, instruction,
		           "td:draw is not at an element of the template; name one with use=\"ID\"");
	else if (scope->depth > MAX_DEPTH)
		scope_fail(scope, instruction,
		           "td:draw is nested more than %d deep; look for an endless loop", MAX_DEPTH);
	return scope->xslt->state == XSLT_STATE_OK ? element : NULL;
}

/* False if the instruction names an item that is not there. */
static bool choose_item(Scope *scope, Frame *frame)
{
	const char *xpath = dom_get(frame->instruction, "item");
	g_autoptr(GPtrArray) items = xpath ? scope_nodes(scope, xpath) : NULL;
	if (items && items->len > 0)
		frame->item = items->pdata[0];
	return !items || items->len > 0;
}

void draw_instruction(xsltTransformContext *xslt, xmlNode *node, xmlNode *instruction,
                      G_GNUC_UNUSED xsltElemPreComp *unused)
{
	static const Commands no_commands;
	Scope *scope = scope_of(xslt);
	Frame frame = scope_inner_frame(scope, node, instruction);
	bool is_copy = dom_get(instruction, "key") ||
	               (dom_get(instruction, "use") && frame.item != frame.outer->item);
	scope->frame = &frame;
	scope->depth++;
	if ((frame.element = choose_element(scope, node)) && choose_item(scope, &frame)) {
		const Commands *commands = g_hash_table_lookup(scope->template->commands, frame.element);
		commands = commands ? commands : &no_commands;
		if (commands->repeat || dom_get(instruction, "repeat"))
			draw_repeated(scope, commands);
		else if (is_copy)
			draw_copy(scope, commands, xslt->insert, frame);
		else
			draw_one(scope, commands, xslt->insert);
	}
	scope->depth--;
	scope->frame = frame.outer;
}
