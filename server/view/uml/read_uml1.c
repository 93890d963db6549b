/* UML 1.x, as ArgoUML writes it: a collaboration's roles are the lifelines, and messages are in document
 * order. */
#include "view/uml/xmi.h"

static Lifeline *lifeline_of(const Xmi *xmi, Diagram *diagram, GHashTable *lifelines, const xmlNode *role)
{
	Lifeline *lifeline = g_hash_table_lookup(lifelines, role);
	if (role && !lifeline) {
		const xmlNode *base = xmi_follow(xmi, role, "base");
		lifeline = diagram_add_lifeline(diagram, xmi_text(role, "name"), xmi_text(base, "name"), 0);
		lifeline->is_actor = xmi_has_type(base, "Actor");
		g_hash_table_insert(lifelines, (xmlNode *)role, lifeline);
	}
	return lifeline;
}

static const xmlNode *enclosing_collaboration(const xmlNode *interaction)
{
	const xmlNode *outer = interaction->parent;
	while (outer->type == XML_ELEMENT_NODE && !xmi_has_type(outer, "Collaboration"))
		outer = outer->parent;
	return outer->type == XML_ELEMENT_NODE ? outer : NULL;
}

static Diagram *read_interaction(const Xmi *xmi, const xmlNode *interaction, const GPtrArray *messages)
{
	const xmlNode *collaboration = enclosing_collaboration(interaction);
	Diagram *diagram = diagram_new(xmi_text(collaboration, "name") ?: xmi_text(interaction, "name"));
	g_autoptr(GHashTable) lifelines = g_hash_table_new(NULL, NULL);
	g_autoptr(GPtrArray) owned = xmi_follow_all(xmi, collaboration, "ownedElement");
	for (guint i = 0; i < owned->len; i++)
		if (xmi_has_type(owned->pdata[i], "ClassifierRole"))
			lifeline_of(xmi, diagram, lifelines, owned->pdata[i]);
	for (guint i = 0; i < messages->len; i++) {
		const xmlNode *element = messages->pdata[i], *action = xmi_follow(xmi, element, "action");
		Lifeline *from = lifeline_of(xmi, diagram, lifelines, xmi_follow(xmi, element, "sender"));
		Lifeline *to = lifeline_of(xmi, diagram, lifelines, xmi_follow(xmi, element, "receiver"));
		if (!from && !to)
			continue;
		Item *message = diagram_add_item(diagram, diagram->body, xmi_action_kind(action),
		                                 xmi_text(element, "name"), i);
		message->from = from;
		message->to = to;
		message->detail = g_strdup(xmi_text(xmi_follow(xmi, action, "operation"), "name"));
	}
	return diagram;
}

void xmi_read_uml1(const Xmi *xmi, GPtrArray *diagrams)
{
	xmi_foreach(element, xmlDocGetRootElement(xmi->doc))
	{
		if (!xmi_is(element, "Interaction") || xmi_child(element, "lifeline"))
			continue;
		g_autoptr(GPtrArray) messages = xmi_follow_all(xmi, element, "message");
		g_ptr_array_add(diagrams, read_interaction(xmi, element, messages));
	}
}
