#include "view/schema.h"

#include "base/dom.h"
#include "base/paths.h"
#include "view/folder.h"

#define COPY_WITHOUT_CHILDREN 2

/* A document of one element with its own text, inside its ancestors. */
static xmlDoc *isolate(const xmlNode *element)
{
	xmlDoc *doc = xmlNewDoc(NULL);
	xmlNode *top = xmlDocCopyNode((xmlNode *)element, doc, COPY_WITHOUT_CHILDREN);
	for (xmlNode *child = element->children; child; child = child->next)
		if (child->type == XML_TEXT_NODE)
			xmlAddChild(top, xmlDocCopyNode(child, doc, COPY_WITHOUT_CHILDREN));
	for (xmlNode *outer = element->parent; outer->type == XML_ELEMENT_NODE; outer = outer->parent)
		top = xmlAddChild(xmlDocCopyNode(outer, doc, COPY_WITHOUT_CHILDREN), top)->parent;
	xmlDocSetRootElement(doc, top);
	return doc;
}

/* What the schema documents for the element; for one that it does not know, for its own root. */
static char *advice_for(const xmlDoc *schema_text, const xmlNode *element)
{
	xmlNode *top = xmlDocGetRootElement(schema_text);
	xmlNode *rule = top;
	while (rule && !(dom_is(rule, "element") && !g_strcmp0(dom_get(rule, "name"), dom_name(element))))
		rule = dom_next(rule, top);
	return dom_line(xmlFirstElementChild(rule ? rule : top));
}

/* libxml2 often blames the root, and says little. The schema requires no child, so each can be tried alone.
 */
static bool blame(xmlRelaxNG *schema, const xmlDoc *schema_text, const xmlNode *root, const char *complaint,
                  GError **error)
{
	for (const xmlNode *element = root; element; element = dom_next(element, root)) {
		g_autoptr(xmlDoc) alone = isolate(element);
		g_autofree char *own = xml_complaint(schema, alone, NULL);
		g_autofree char *advice = own ? advice_for(schema_text, element) : NULL;
		if (own)
			return fail_at(error, element, "%s; %s", own, advice);
	}
	return fail_at(error, root, "%s", complaint);
}

bool schema_check(xmlDoc *doc, const char *schema_name, GError **error)
{
	g_autofree char *library = paths_data("views/library");
	g_autoptr(xmlDoc) text = folder_read_xml(library, schema_name, VIEW_FILE_MAX_BYTES, error);
	if (!text)
		return false;
	g_autoptr(xmlRelaxNG) schema = xml_compile_schema(text);
	g_autofree char *complaint = xml_complaint(schema, doc, NULL);
	return !complaint || blame(schema, text, xmlDocGetRootElement(doc), complaint, error);
}
