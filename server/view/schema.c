#include "view/schema.h"

#include "base/paths.h"
#include "view/dom.h"
#include "view/folder.h"

#include <libxml/relaxng.h>

typedef struct {
	const xmlNode *node;
	char *message;
} Fault;

static void on_error(void *data, xmlError *cause)
{
	Fault *fault = data;
	if (fault->message)
		return;
	fault->node = cause->node;
	fault->message = g_strchomp(g_utf8_make_valid(cause->message, -1));
}

static const xmlNode *find_rule(const xmlDoc *schema, const xmlNode *element)
{
	const xmlNode *top = xmlDocGetRootElement(schema);
	for (const xmlNode *rule = top; rule; rule = dom_next(rule, top))
		if (dom_is(rule, "element") && !g_strcmp0(dom_get(rule, "name"), dom_name(element)))
			return rule;
	return NULL;
}

/* libxml2 says little more than that something is invalid. The schema documents each element, so quote that.
 */
static bool explain(const xmlDoc *schema, const Fault *fault, const xmlNode *root, GError **error)
{
	const xmlNode *node = fault->node ? fault->node : root;
	while (node->type != XML_ELEMENT_NODE && node->parent)
		node = node->parent;
	const xmlNode *rule = find_rule(schema, node);
	if (!rule)
		rule = find_rule(schema, node == root ? &(xmlNode){ .name = BAD_CAST "view" } : node->parent);
	g_autofree char *advice = rule ? dom_text(xmlFirstElementChild((xmlNode *)rule)) : g_strdup("");
	return fail_at(error, node, "%s; %s", fault->message ? fault->message : "this is not a view", advice);
}

bool schema_check_view(xmlDoc *doc, GError **error)
{
	g_autofree char *library = paths_data("views/library");
	g_autoptr(xmlDoc) text = folder_read_xml(library, "view.rng", VIEW_FILE_MAX_BYTES, error);
	if (!text)
		return false;
	xmlRelaxNGParserCtxt *parser = xmlRelaxNGNewDocParserCtxt(text);
	xmlRelaxNG *schema = xmlRelaxNGParse(parser);
	xmlRelaxNGFreeParserCtxt(parser);

	Fault fault = { 0 };
	xmlRelaxNGValidCtxt *validator = xmlRelaxNGNewValidCtxt(schema);
	xmlRelaxNGSetValidStructuredErrors(validator, (xmlStructuredErrorFunc)on_error, &fault);
	bool is_valid = xmlRelaxNGValidateDoc(validator, doc) == 0 ||
	                explain(text, &fault, xmlDocGetRootElement(doc), error);
	xmlRelaxNGFreeValidCtxt(validator);
	xmlRelaxNGFree(schema);
	g_free(fault.message);
	return is_valid;
}
