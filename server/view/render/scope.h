/* The state of one transformation, and how expressions are evaluated in it: on the current item. */
#pragma once

#include "view/render/condition.h"
#include "view/render/template.h"

#include <libxml/xpath.h>
#include <libxslt/xsltInternals.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlXPathObject, xmlXPathFreeObject)

/* What is being drawn, and for which item. */
typedef struct Frame {
	const struct Frame *outer;
	xmlNode *instruction; /* the td: element in the stylesheet */
	xmlNode *element;     /* in the template; NULL in the outermost frame and in a table */
	xmlNode *item;
	int position, size; /* of the item among those repeated */
	const char *suffix; /* for the ids within */
} Frame;

typedef struct {
	xsltTransformContext *xslt;
	const Template *template;
	xmlNode *data;
	const Frame *frame;
	int depth;
	GHashTable *compiled; /* xmlXPathCompExpr by text */
	GError *error;
} Scope;

static inline Scope *scope_of(const xsltTransformContext *xslt)
{
	return xslt->_private;
}

/* Stops the transformation. The first fault is the one reported. */
void scope_fail(Scope *scope, const xmlNode *where, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* An attribute of an instruction, as XPath. If it is absent or fails: NULL, or the fallback. */
char *scope_string(Scope *scope, const xmlNode *instruction, const char *attribute);
double scope_number(Scope *scope, const xmlNode *instruction, const char *attribute, double fallback);
bool scope_boolean(Scope *scope, const xmlNode *instruction, const char *attribute, bool fallback);
GPtrArray *scope_nodes(Scope *scope, const char *xpath);

/* Text with XPath in single braces, as in any attribute of a stylesheet. */
char *scope_value_template(Scope *scope, const char *text);

/* A field path, looked for in the current item, then in each enclosing one, then in $data. */
xmlNode *scope_find(const Scope *scope, const char *path);

/* A Resolver, whose context is the Scope. */
Operand scope_resolve(void *scope, const char *expression);

/* Text with its {{placeholders}} filled. */
char *scope_fill(Scope *scope, const char *text);

/* What tells the current item's copy from the others: the instruction's key, or a default. */
char *scope_key(Scope *scope, const xmlNode *instruction);

/* The frame for an instruction that runs at node. A node outside the template becomes the item. */
Frame scope_inner_frame(const Scope *scope, xmlNode *node, xmlNode *instruction);
