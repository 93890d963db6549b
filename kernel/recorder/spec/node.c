#include "recorder/spec/node.h"

bool node_is(const xmlNode *node, const char *name)
{
	return g_str_equal((const char *)node->name, name);
}

xmlNode *node_child(xmlNode *parent, const char *name)
{
	node_for_each(child, parent)
		if (node_is(child, name))
			return child;
	return NULL;
}

const char *node_get(const xmlNode *node, const char *name)
{
	for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
		if (!attribute->ns && g_str_equal((const char *)attribute->name, name))
			return attribute->children && attribute->children->content
			               ? (const char *)attribute->children->content
			               : "";
	return NULL;
}

bool node_is_true(const xmlNode *node, const char *name)
{
	return !g_strcmp0(node_get(node, name), "true");
}

bool node_get_count(const xmlNode *node, const char *name, uint32_t limit, uint32_t *value, GError **error)
{
	const char *text = node_get(node, name);
	guint64 number = *value;
	if (text && !g_ascii_string_to_unsigned(text, 10, 1, limit, &number, NULL))
		return td_fail(error, TD_ERROR_LIMIT, "%s is '%s', but here it must be from 1 to %u", name,
		               text, limit);
	*value = number;
	return true;
}

char *node_description(xmlNode *node)
{
	g_autoptr(xmlChar) content = xmlNodeGetContent(node_child(node, "description"));
	if (!content)
		return NULL;
	GString *line = g_string_new(NULL);
	for (const char *at = g_strstrip((char *)content); *at; at++)
		if (!g_ascii_isspace(*at) || !g_ascii_isspace(at[1]))
			g_string_append_c(line, g_ascii_isspace(*at) ? ' ' : *at);
	return g_string_free(line, false);
}

void node_set(xmlNode *node, const char *name, const char *value)
{
	xmlSetProp(node, (const xmlChar *)name, (const xmlChar *)value);
}

xmlNode *node_add(xmlNode *parent, const char *name, ...)
{
	xmlNode *node = xmlNewChild(parent, NULL, (const xmlChar *)name, NULL);
	node->line = parent->line;
	va_list attributes;
	va_start(attributes, name);
	for (const char *attribute; (attribute = va_arg(attributes, const char *));)
		node_set(node, attribute, va_arg(attributes, const char *));
	va_end(attributes);
	return node;
}

bool node_blame(const xmlNode *node, GError **error)
{
	if (node->doc->_private)
		g_prefix_error(error, "%s:%ld: ", (const char *)node->doc->_private, xmlGetLineNo(node));
	return false;
}
