#include "view/render/scope.h"

#include "base/xml.h"
#include "view/render/fields.h"
#include "view/render/placeholder.h"
#include "view/render/protocol.h"

#include <libxml/xpathInternals.h>
#include <libxslt/templates.h>
#include <math.h>

void scope_fail(Scope *scope, const xmlNode *where, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	if (!scope->error)
		fail_at(&scope->error, where, "%s", message);
	scope->xslt->state = XSLT_STATE_STOPPED;
}

/* The part of libxslt's state that says what the context node is. */
typedef struct {
	xmlNode *current, *node;
	xmlDoc *doc;
	int position, size;
	xmlNs **namespaces;
	int namespace_count;
} Focus;

static Focus swap_focus(xsltTransformContext *xslt, Focus focus)
{
	xmlXPathContext *xpath = xslt->xpathCtxt;
	Focus old = { xslt->node,         xpath->node,       xpath->doc, xpath->proximityPosition,
		      xpath->contextSize, xpath->namespaces, xpath->nsNr };
	xslt->node = focus.current;
	xpath->node = focus.node;
	xpath->doc = focus.doc;
	xpath->proximityPosition = focus.position;
	xpath->contextSize = focus.size;
	xpath->namespaces = focus.namespaces;
	xpath->nsNr = focus.namespace_count;
	return old;
}

static Focus focus_on_item(Scope *scope)
{
	const Frame *frame = scope->frame;
	xmlNs **namespaces =
	        frame->instruction ? xmlGetNsList(frame->instruction->doc, frame->instruction) : NULL;
	int count = 0;
	while (namespaces && namespaces[count])
		count++;
	return swap_focus(scope->xslt, (Focus){ frame->item, frame->item, frame->item->doc, frame->position,
	                                        frame->size, namespaces, count });
}

static void restore_focus(Scope *scope, Focus old)
{
	xmlFree(swap_focus(scope->xslt, old).namespaces);
}

/* The library's own td:draw is no place to send the author to. */
static const xmlNode *blamed(const Scope *scope)
{
	const Frame *frame = scope->frame;
	if (!frame->instruction)
		return xmlDocGetRootElement(scope->template->doc);
	bool is_library = g_str_has_prefix((const char *)frame->instruction->doc->URL, LIBRARY_SCHEME);
	return frame->element && is_library ? frame->element : frame->instruction;
}

/* NULL after a fault. */
static xmlXPathObject *evaluate(Scope *scope, const char *xpath)
{
	if (scope->xslt->state != XSLT_STATE_OK)
		return NULL;
	xmlXPathCompExpr *compiled = g_hash_table_lookup(scope->compiled, xpath);
	if (!compiled && (compiled = xmlXPathCompile(BAD_CAST xpath)))
		g_hash_table_insert(scope->compiled, g_strdup(xpath), compiled);
	Focus old = focus_on_item(scope);
	xmlXPathObject *result = compiled ? xmlXPathCompiledEval(compiled, scope->xslt->xpathCtxt) : NULL;
	restore_focus(scope, old);
	if (!result)
		scope_fail(scope, blamed(scope), "cannot evaluate \"%s\"", xpath);
	return result;
}

static xmlXPathObject *evaluate_attribute(Scope *scope, const xmlNode *instruction, const char *attribute)
{
	const char *xpath = dom_get(instruction, attribute);
	return xpath ? evaluate(scope, xpath) : NULL;
}

static char *text_of(xmlXPathObject *value)
{
	g_autoptr(xmlChar) text = xmlXPathCastToString(value);
	return g_strdup((const char *)text);
}

char *scope_string(Scope *scope, const xmlNode *instruction, const char *attribute)
{
	g_autoptr(xmlXPathObject) value = evaluate_attribute(scope, instruction, attribute);
	return value ? text_of(value) : NULL;
}

double scope_number(Scope *scope, const xmlNode *instruction, const char *attribute, double fallback)
{
	g_autoptr(xmlXPathObject) value = evaluate_attribute(scope, instruction, attribute);
	double number = value ? xmlXPathCastToNumber(value) : fallback;
	return isfinite(number) ? number : fallback;
}

bool scope_boolean(Scope *scope, const xmlNode *instruction, const char *attribute, bool fallback)
{
	g_autoptr(xmlXPathObject) value = evaluate_attribute(scope, instruction, attribute);
	return value ? xmlXPathCastToBoolean(value) : fallback;
}

GPtrArray *scope_nodes(Scope *scope, const char *xpath)
{
	GPtrArray *nodes = g_ptr_array_new();
	g_autoptr(xmlXPathObject) value = evaluate(scope, xpath);
	if (value && value->type != XPATH_NODESET)
		scope_fail(scope, blamed(scope),
		           "\"%s\" does not give nodes; pass a variable's content through exsl:node-set()",
		           xpath);
	else if (value)
		for (int i = 0; i < xmlXPathNodeSetGetLength(value->nodesetval); i++)
			/* A namespace node is a copy that goes with the result. */
			if (value->nodesetval->nodeTab[i]->type != XML_NAMESPACE_DECL)
				g_ptr_array_add(nodes, value->nodesetval->nodeTab[i]);
	return nodes;
}

char *scope_value_template(Scope *scope, const char *text)
{
	if (!strchr(text, '{'))
		return g_strdup(text);
	Focus old = focus_on_item(scope);
	g_autoptr(xmlChar) value =
	        xsltAttrTemplateValueProcessNode(scope->xslt, BAD_CAST text, scope->frame->instruction);
	restore_focus(scope, old);
	return g_strdup(value ? (const char *)value : "");
}

xmlNode *scope_find(const Scope *scope, const char *path)
{
	const xmlNode *searched = NULL;
	for (const Frame *frame = scope->frame; frame; searched = frame->item, frame = frame->outer) {
		xmlNode *found = frame->item == searched ? NULL : fields_find(frame->item, path);
		if (found)
			return found;
	}
	return fields_find(scope->data, path);
}

Operand scope_resolve(void *scope, const char *expression)
{
	const xmlNode *node = NULL;
	if (fields_is_path(expression)) {
		node = scope_find(scope, expression);
	} else {
		g_autoptr(xmlXPathObject) value = evaluate(scope, expression);
		if (value && value->type == XPATH_BOOLEAN)
			return (Operand){ .text = g_strdup(value->boolval ? "1" : "0") };
		if (value && value->type != XPATH_NODESET)
			return (Operand){ .text = text_of(value) };
		node = value ? xmlXPathNodeSetItem(value->nodesetval, 0) : NULL;
		if (node && node->type == XML_NAMESPACE_DECL)
			node = NULL;
	}
	g_autoptr(xmlChar) text = node ? xmlNodeGetContent(node) : NULL;
	return (Operand){ node, g_strdup((const char *)text) };
}

char *scope_fill(Scope *scope, const char *text)
{
	GString *out = g_string_new(NULL);
	for (Placeholder found; placeholder_find(text, &found); text = found.end) {
		g_autofree char *expression = found.expression;
		Operand value = scope_resolve(scope, expression);
		g_autofree char *plain = value.text;
		g_autofree char *shown = !plain         ? NULL
		                         : found.format ? found.format(plain)
		                         : value.node   ? fields_display(value.node, found.explains)
		                                        : g_strdup(plain);
		g_string_append_len(out, text, found.start - text);
		g_string_append(out, shown ? shown : "");
	}
	return g_string_free(g_string_append(out, text), false);
}

char *scope_key(Scope *scope, const xmlNode *instruction)
{
	char *key = scope_string(scope, instruction, "key");
	const xmlNode *item = scope->frame->item;
	if (!key)
		key = g_strdup(dom_get(item, "key"));
	if (!key && (dom_is(item, "field") || dom_is(item, "event")))
		key = g_strdup(dom_get(item, dom_is(item, "field") ? "name" : "rank"));
	return key ? key : g_strdup_printf("%d", scope->frame->position);
}

Frame scope_inner_frame(const Scope *scope, xmlNode *node, xmlNode *instruction)
{
	Frame frame = *scope->frame;
	frame.outer = scope->frame;
	frame.instruction = instruction;
	frame.element = NULL;
	if (node->type != XML_NAMESPACE_DECL && node->doc != scope->template->doc) {
		frame.item = node;
		frame.position = scope->xslt->xpathCtxt->proximityPosition;
		frame.size = scope->xslt->xpathCtxt->contextSize;
	}
	return frame;
}
