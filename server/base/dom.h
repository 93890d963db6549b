/* libxml2's tree, with plain strings. */
#pragma once

#include "base/cleanup.h"

#include <stdbool.h>

/* Loops over the elements among a node's children. The body must not free the current one. */
/* NOLINTBEGIN(bugprone-macro-parentheses): child is a declaration */
#define dom_foreach(child, parent)                                                                           \
	for (xmlNode *child = xmlFirstElementChild((xmlNode *)(parent)); child;                              \
	     child = xmlNextElementSibling(child))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline const char *dom_name(const xmlNode *node)
{
	return (const char *)node->name;
}

/* Whether node, which may be NULL, is an element of this name. */
bool dom_is(const xmlNode *node, const char *name);

/* The first child element of this name, or NULL. */
xmlNode *dom_child(const xmlNode *parent, const char *name);

/* A NULL uri stands for no namespace. */
static inline bool dom_in(const xmlNs *ns, const char *uri)
{
	return ns && uri ? strcmp((const char *)ns->href, uri) == 0 : !ns && !uri;
}

/* Whether name is one of the space-separated words. words may be NULL. */
bool dom_word_in(const char *name, const char *words);

/* An attribute's value, valid until it is changed; NULL if there is none. */
const char *dom_value(const xmlAttr *attribute);
const char *dom_get(const xmlNode *element, const char *name);
const char *dom_get_in(const xmlNode *element, const char *uri, const char *name);
double dom_number(const xmlNode *element, const char *name, double fallback);

/* The text below a node, which may be NULL, trimmed and with single spaces. The caller frees it. */
char *dom_line(const xmlNode *node);

void dom_set(xmlNode *element, const char *name, const char *value);

/* The element after this one in document order, staying below top. */
xmlNode *dom_next(const xmlNode *element, const xmlNode *top);

void dom_remove(xmlNode *node);
