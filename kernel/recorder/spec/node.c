#include "recorder/spec/node.h"

bool node_is_true(const xmlNode *node, const char *name)
{
	return !g_strcmp0(dom_get(node, name), "true");
}

bool node_get_count(const xmlNode *node, const char *name, uint32_t limit, uint32_t *value, GError **error)
{
	const char *text = dom_get(node, name);
	guint64 number = *value;
	if (text && !g_ascii_string_to_unsigned(text, 10, 1, limit, &number, NULL))
		return td_fail(error, TD_ERROR_LIMIT, "%s is '%s', but here it must be from 1 to %u", name,
		               text, limit);
	*value = number;
	return true;
}

char *node_description(const xmlNode *node)
{
	return dom_line(dom_child(node, "description"));
}

xmlNode *node_add(xmlNode *parent, const char *name, ...)
{
	xmlNode *node = xmlNewChild(parent, NULL, (const xmlChar *)name, NULL);
	node->line = parent->line;
	va_list attributes;
	va_start(attributes, name);
	for (const char *attribute; (attribute = va_arg(attributes, const char *));)
		dom_set(node, attribute, va_arg(attributes, const char *));
	va_end(attributes);
	return node;
}

bool node_blame(const xmlNode *node, GError **error)
{
	if (node->doc->_private)
		g_prefix_error(error, "%s:%ld: ", (const char *)node->doc->_private, xmlGetLineNo(node));
	return false;
}
