#include "view/render/fields.h"

#include "view/render/number.h"

#include <stdint.h>

#define DISPLAY_MAX_BYTES 2000
#define BUILTINS "$name $rank $time $cpu $pid $tid $comm"

static bool is_name_character(char c)
{
	return g_ascii_isalnum(c) || c == '_' || c == '-';
}

bool fields_is_path(const char *text)
{
	if (g_str_has_prefix(text, "$ctx."))
		text += strlen("$ctx.");
	else if (*text == '$')
		return !strchr(text, ' ') && dom_word_in(text, BUILTINS);
	if (!g_ascii_isalpha(*text) && *text != '_')
		return false;
	while (*text) {
		size_t digits = *text == '[' ? strspn(text + 1, "0123456789") : 0;
		if (digits && text[digits + 1] == ']')
			text += digits + 2;
		else if (is_name_character(*text) || (*text == '.' && is_name_character(text[1])))
			text++;
		else
			return false;
	}
	return true;
}

static xmlNode *child_with(const xmlNode *parent, const char *tag, const char *attribute, const char *value)
{
	dom_foreach(child, parent)
		if ((!tag || dom_is(child, tag)) &&
		    (!attribute || !g_strcmp0(dom_get(child, attribute), value)))
			return child;
	return NULL;
}

static xmlNode *nth_child(const xmlNode *parent, uint64_t number)
{
	dom_foreach(child, parent)
		if (number-- == 0)
			return child;
	return NULL;
}

static xmlNode *step(const xmlNode *node, const char *name)
{
	if (node->type != XML_ELEMENT_NODE)
		return NULL;
	bool holds_queries = dom_is(node, "data") || dom_is(node, "previous");
	xmlNode *found = child_with(node, holds_queries ? NULL : "field", "name", name);
	if (!found && dom_is(node, "previous") && dom_is(nth_child(node, 0), "event"))
		found = step(nth_child(node, 0), name);
	if (!found)
		found = (xmlNode *)xmlHasProp(node, BAD_CAST name);
	return found ? found : dom_child(node, name);
}

static xmlNode *follow(const xmlNode *node, const char *path)
{
	while (node && *path) {
		size_t length = strcspn(path + 1, ".[") + 1;
		size_t skipped = *path == '.';
		g_autofree char *name = g_strndup(path + skipped, length - skipped);
		node = *name == '[' ? nth_child(node, g_ascii_strtoull(name + 1, NULL, 10))
		                    : step(node, name);
		path += length;
	}
	return (xmlNode *)node;
}

xmlNode *fields_find(const xmlNode *item, const char *path)
{
	if (*path != '$')
		return follow(item, path);
	while (item && !dom_is(item, "event"))
		item = item->parent;
	if (item && g_str_has_prefix(path, "$ctx."))
		return follow(dom_child(item, "context"), path + strlen("$ctx."));
	return item ? (xmlNode *)xmlHasProp(item, BAD_CAST path + 1) : NULL;
}

xmlNode *fields_before(const xmlNode *node)
{
	if (node->type != XML_ELEMENT_NODE && node->type != XML_ATTRIBUTE_NODE)
		return NULL;
	if (dom_is(node, "data"))
		return dom_child(node, "previous");
	const xmlNode *parent = fields_before(node->parent);
	if (!parent || !g_strcmp0(dom_get(node, "change"), "added"))
		return NULL;
	if (node->type == XML_ATTRIBUTE_NODE)
		return (xmlNode *)xmlHasProp(parent, node->name);
	if (dom_get(node, "key"))
		return child_with(parent, NULL, "key", dom_get(node, "key"));
	if (!dom_is(node, "item"))
		return child_with(parent, dom_name(node), dom_is(node, "event") ? NULL : "name",
		                  dom_get(node, "name"));
	uint64_t number = 0;
	for (xmlNode *sibling = (xmlNode *)node; (sibling = xmlPreviousElementSibling(sibling));)
		number++;
	return nth_child(parent, number);
}

bool fields_changed(const xmlNode *node)
{
	if (dom_get(node, "since"))
		return dom_get(node, "change");
	const xmlNode *before = fields_before(node);
	g_autofree char *now = fields_display(node, true);
	g_autofree char *then = before ? fields_display(before, true) : NULL;
	return g_strcmp0(now, then) != 0;
}

static void append_display(GString *out, const xmlNode *node, bool explains);

static void append_members(GString *out, const xmlNode *node, bool is_list)
{
	const char *separator = "";
	g_string_append_c(out, is_list ? '[' : '{');
	dom_foreach(child, node) {
		if (!dom_is(child, is_list ? "item" : "field"))
			continue;
		g_string_append(out, separator);
		separator = ", ";
		if (out->len > DISPLAY_MAX_BYTES) {
			g_string_append(out, "…");
			break;
		}
		if (dom_get(child, "name"))
			g_string_append_printf(out, "%s: ", dom_get(child, "name"));
		append_display(out, child, true);
	}
	g_string_append_c(out, is_list ? ']' : '}');
}

static void append_display(GString *out, const xmlNode *node, bool explains)
{
	const char *type = dom_get(node, "type");
	bool is_list = !g_strcmp0(type, "list");
	if (is_list || !g_strcmp0(type, "structure") || dom_is(node, "event")) {
		append_members(out, node, is_list);
		return;
	}
	g_autoptr(xmlChar) content = xmlNodeGetContent(node);
	const char *text = content ? (const char *)content : "";
	const char *name = dom_get(node, "label") ? dom_get(node, "label") : dom_get(node, "symbol");
	if (!name && explains)
		name = dom_get(node, "note");
	double base = explains ? dom_number(node, "base", 10) : 10;
	g_autofree char *in_base = base == 8 ? number_octal(text) : base == 16 ? number_hex(text) : NULL;
	const char *quote = explains && !g_strcmp0(type, "string") ? "\"" : "";
	g_string_append_printf(out, "%s%s%s", quote, name ? name : in_base ? in_base : text, quote);
}

char *fields_display(const xmlNode *node, bool explains)
{
	GString *out = g_string_new(NULL);
	append_display(out, node, explains);
	return g_string_free(out, false);
}
