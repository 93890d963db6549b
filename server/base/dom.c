#include "base/dom.h"

#include "base/text.h"

#include <math.h>

bool dom_is(const xmlNode *node, const char *name)
{
	return node && node->type == XML_ELEMENT_NODE && strcmp(dom_name(node), name) == 0;
}

xmlNode *dom_child(const xmlNode *parent, const char *name)
{
	dom_foreach(child, parent)
		if (dom_is(child, name))
			return child;
	return NULL;
}

bool dom_word_in(const char *name, const char *words)
{
	size_t length = strlen(name);
	for (const char *at = words; at && length && (at = strstr(at, name)); at++)
		if ((at == words || g_ascii_isspace(at[-1])) && (!at[length] || g_ascii_isspace(at[length])))
			return true;
	return false;
}

const char *dom_value(const xmlAttr *attribute)
{
	const xmlNode *text = attribute->children;
	return text && text->content ? (const char *)text->content : "";
}

const char *dom_get_in(const xmlNode *element, const char *uri, const char *name)
{
	if (!element || element->type != XML_ELEMENT_NODE)
		return NULL;
	for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
		if (strcmp((const char *)attribute->name, name) == 0 && dom_in(attribute->ns, uri))
			return dom_value(attribute);
	return NULL;
}

const char *dom_get(const xmlNode *element, const char *name)
{
	return dom_get_in(element, NULL, name);
}

double dom_number(const xmlNode *element, const char *name, double fallback)
{
	const char *text = dom_get(element, name);
	char *end;
	double value = text ? g_ascii_strtod(text, &end) : 0;
	return text && end != text && *end != '%' && isfinite(value) ? value : fallback;
}

char *dom_line(const xmlNode *node)
{
	g_autoptr(xmlChar) content = xmlNodeGetContent(node);
	return content ? text_squeeze((const char *)content) : NULL;
}

void dom_set(xmlNode *element, const char *name, const char *value)
{
	xmlSetNsProp(element, NULL, BAD_CAST name, BAD_CAST value);
}

xmlNode *dom_next(const xmlNode *element, const xmlNode *top)
{
	xmlNode *next = xmlFirstElementChild((xmlNode *)element);
	for (; !next && element && element != top; element = element->parent)
		next = xmlNextElementSibling((xmlNode *)element);
	return next;
}

void dom_remove(xmlNode *node)
{
	xmlUnlinkNode(node);
	xmlFreeNode(node);
}
