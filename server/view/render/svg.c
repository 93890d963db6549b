#include "view/render/svg.h"

void svg_set_number(xmlNode *element, const char *name, double value)
{
	char text[G_ASCII_DTOSTR_BUF_SIZE];
	dom_set(element, name, g_ascii_formatd(text, sizeof text, "%.7g", value));
}

void svg_add_class(xmlNode *element, const char *name)
{
	const char *old = dom_get(element, "class");
	g_autofree char *classes = old && *old ? g_strconcat(old, " ", name, NULL) : g_strdup(name);
	if (*name)
		dom_set(element, "class", classes);
}

void svg_translate(xmlNode *element, double x, double y)
{
	const char *old = dom_get(element, "transform");
	g_autofree char *transform =
	        g_strdup_printf("translate(%.7g %.7g)%s%s", x, y, old ? " " : "", old ? old : "");
	dom_set(element, "transform", transform);
}

static bool is_annotation(const xmlNode *node)
{
	return dom_is(node, "title") || dom_is(node, "desc");
}

static void append_text(GString *out, const xmlNode *node)
{
	if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE)
		g_string_append(out, (const char *)node->content);
	else if (node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE)
		for (const xmlNode *child = node->children; child; child = child->next)
			if (!is_annotation(child))
				append_text(out, child);
}

char *svg_text(const xmlNode *node)
{
	GString *text = g_string_new(NULL);
	append_text(text, node);
	return g_string_free(text, false);
}

static xmlNode *first_text_element(xmlNode *element)
{
	for (xmlNode *at = element; at; at = dom_next(at, element))
		if (dom_is(at, "text"))
			return at;
	return element;
}

void svg_set_text(xmlNode *element, const char *text)
{
	for (xmlNode *holder = first_text_element(element); holder;) {
		xmlNode *line = NULL;
		bool has_own_text = false;
		for (xmlNode *child = holder->children, *next; child; child = next) {
			next = child->next;
			has_own_text |= !line && child->type == XML_TEXT_NODE && !xmlIsBlankNode(child);
			if (!line && !has_own_text && (dom_is(child, "tspan") || dom_is(child, "textPath")))
				line = child;
			else if (!is_annotation(child))
				dom_remove(child);
		}
		if (!line)
			xmlAddChild(holder, xmlNewDocText(holder->doc, BAD_CAST text));
		holder = line;
	}
}

GHashTable *svg_index_ids(const xmlNode *root)
{
	GHashTable *by_id = g_hash_table_new(g_str_hash, g_str_equal);
	for (const xmlNode *element = root; element; element = dom_next(element, root)) {
		const char *id = dom_get(element, "id");
		if (id && !g_hash_table_contains(by_id, id))
			g_hash_table_insert(by_id, (char *)id, (xmlNode *)element);
	}
	return by_id;
}
