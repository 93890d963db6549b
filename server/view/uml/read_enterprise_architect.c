/*
 * Enterprise Architect merges all the diagrams of a package into one interaction. Its extension tells which
 * diagram each message is in and its number there, and where lifelines and frames lie.
 */
#include "view/uml/xmi.h"

/* "EAID_" and eight digits, in which a lifeline's id differs from that of the object that it shows. */
#define ID_PREFIX_LENGTH 13

typedef struct {
	const xmlNode *element;
	double number, y;
} Connector;

/* From text such as "Left=460;Top=32;". */
static double setting(const char *settings, const char *name)
{
	const char *found = settings ? strstr(settings, name) : NULL;
	return found ? (double)g_ascii_strtoll(found + strlen(name), NULL, 10) : 0;
}

static void set_place(GHashTable *places, const xmlNode *element, double order)
{
	g_hash_table_insert(places, (xmlNode *)element, g_memdup2(&order, sizeof order));
}

static GArray *connectors_of(const Xmi *xmi, const xmlNode *extension, const xmlNode *diagram)
{
	GArray *connectors = g_array_new(false, false, sizeof(Connector));
	dom_foreach(element, xmi_child(extension, "connectors")) {
		const xmlNode *more = xmi_child(element, "extendedProperties");
		Connector connector = {
			xmi_find(xmi, xmi_own(element, "idref")),
			xmi_number(xmi_child(element, "appearance"), "seqno"),
			-setting(xmi_text(more, "sequence_points"), "PtStartY="),
		};
		if (xmi_is(connector.element, "message") &&
		    g_strcmp0(xmi_text(more, "diagram"), xmi_own(diagram, "id")) == 0)
			g_array_append_val(connectors, connector);
	}
	return connectors;
}

static double number_above(const GArray *connectors, double y)
{
	double number = 0;
	for (guint i = 0; i < connectors->len; i++) {
		const Connector *connector = &g_array_index(connectors, Connector, i);
		if (connector->y < y)
			number = MAX(number, connector->number);
	}
	return number;
}

static const xmlNode *lifeline_showing(const xmlNode *interaction, const char *subject)
{
	dom_foreach(child, interaction) {
		const char *id = xmi_own(child, "id");
		if (xmi_is(child, "lifeline") && id && strlen(id) > ID_PREFIX_LENGTH &&
		    strlen(subject) == strlen(id) &&
		    g_str_equal(id + ID_PREFIX_LENGTH, subject + ID_PREFIX_LENGTH))
			return child;
	}
	return NULL;
}

static void read_diagram(const Xmi *xmi, const xmlNode *extension, const xmlNode *diagram,
                         GPtrArray *diagrams)
{
	g_autoptr(GArray) connectors = connectors_of(xmi, extension, diagram);
	if (connectors->len == 0)
		return;
	const xmlNode *interaction = g_array_index(connectors, Connector, 0).element->parent;
	g_autoptr(GHashTable) places = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	for (guint i = 0; i < connectors->len; i++)
		set_place(places, g_array_index(connectors, Connector, i).element,
		          g_array_index(connectors, Connector, i).number);
	dom_foreach(shape, xmi_child(diagram, "elements")) {
		const char *subject = xmi_text(shape, "subject") ?: "",
		           *geometry = xmi_text(shape, "geometry");
		const xmlNode *lifeline = lifeline_showing(interaction, subject),
		              *element = xmi_find(xmi, subject);
		if (xmi_is(element, "fragment"))
			set_place(places, element, number_above(connectors, setting(geometry, "Top=")) + 0.5);
		else if (lifeline)
			set_place(places, lifeline, setting(geometry, "Left="));
	}
	const char *name = xmi_text(xmi_child(diagram, "properties"), "name");
	g_ptr_array_add(diagrams, xmi_read_interaction(xmi, interaction, name, places));
}

void xmi_read_enterprise_architect(const Xmi *xmi, GPtrArray *diagrams)
{
	dom_foreach(extension, xmlDocGetRootElement(xmi->doc))
		if (xmi_is(extension, "Extension") &&
		    g_strcmp0(xmi_text(extension, "extender"), "Enterprise Architect") == 0)
			dom_foreach(diagram, xmi_child(extension, "diagrams"))
				read_diagram(xmi, extension, diagram, diagrams);
}
