#include "view/uml/uml.h"

#include "view/scaffold.h"
#include "view/uml/drawing.h"
#include "view/uml/mapping.h"
#include "view/uml/xmi.h"

static const char stylesheet[] =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<!-- Steps through template.svg by mapping.xml. Templates added here override those that it "
        "imports. -->\n"
        "<xsl:stylesheet version=\"1.0\" xmlns:xsl=\"http://www.w3.org/1999/XSL/Transform\">\n"
        "  <xsl:import href=\"tracedeck:uml\"/>\n"
        "  <xsl:variable name=\"mapping\" select=\"document('mapping.xml')/mapping\"/>\n"
        "</xsl:stylesheet>\n";

static bool has_message(const Item *item)
{
	for (guint i = 0; i < item->children->len; i++)
		if (has_message(item->children->pdata[i]))
			return true;
	return item_is_message(item);
}

/* Tools let diagrams share a name, or have none. */
static void name_apart(GPtrArray *diagrams)
{
	g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (guint i = 0; i < diagrams->len; i++) {
		Diagram *diagram = diagrams->pdata[i];
		char *name = g_strdup(*diagram->name ? diagram->name : "Sequence diagram");
		guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, name)) + 1;
		g_free(diagram->name);
		diagram->name = count > 1 ? g_strdup_printf("%s (%u)", name, count) : g_strdup(name);
		g_hash_table_insert(uses, name, GUINT_TO_POINTER(count));
	}
}

static GPtrArray *read_diagrams(const Xmi *xmi)
{
	/* A tool's own record of its diagrams, where there is one, is truer than its UML. */
	static void (*const readers[])(const Xmi *, GPtrArray *) = {
		xmi_read_enterprise_architect,
		xmi_read_umbrello,
		xmi_read_uml2,
		xmi_read_uml1,
	};
	GPtrArray *diagrams = g_ptr_array_new_with_free_func((GDestroyNotify)diagram_free);
	for (size_t i = 0; i < G_N_ELEMENTS(readers) && diagrams->len == 0; i++) {
		readers[i](xmi, diagrams);
		for (guint j = diagrams->len; j-- > 0;)
			if (!has_message(((Diagram *)diagrams->pdata[j])->body))
				g_ptr_array_remove_index(diagrams, j);
	}
	name_apart(diagrams);
	return diagrams;
}

static Diagram *choose(const GPtrArray *diagrams, const char *path, const char *name, GError **error)
{
	g_autoptr(GString) list = g_string_new(NULL);
	for (guint i = 0; i < diagrams->len; i++) {
		Diagram *diagram = diagrams->pdata[i];
		if (name ? g_str_equal(diagram->name, name) : diagrams->len == 1)
			return diagram;
		g_string_append_printf(list, "%s'%s'", i ? ", " : "", diagram->name);
	}
	if (diagrams->len == 0)
		td_fail(error, TD_ERROR_INPUT,
		        "%s holds no sequence diagram with a message; export the model that has one as XMI",
		        path);
	else if (name)
		td_fail(error, TD_ERROR_USAGE, "%s has no sequence diagram '%s'; give --diagram one of %s",
		        path, name, list->str);
	else
		td_fail(error, TD_ERROR_USAGE, "%s holds %u sequence diagrams; choose one with --diagram: %s",
		        path, diagrams->len, list->str);
	return NULL;
}

static bool write_files(const Diagram *diagram, const char *folder, GError **error)
{
	g_autofree char *id = scaffold_id(folder);
	g_autofree char *drawing = drawing_write(diagram), *mapping = mapping_write(diagram);
	g_autofree char *view = mapping_write_view(diagram, id), *probes = mapping_write_probes(diagram, id);
	const ScaffoldFile files[] = {
		{ "template.svg", drawing, -1 }, { "transform.xsl", stylesheet, -1 },
		{ "mapping.xml", mapping, -1 },  { "view.xml", view, -1 },
		{ "probes.xml", probes, -1 },
	};
	return scaffold_write(folder, files, G_N_ELEMENTS(files) - !probes, error);
}

bool uml_import(const char *xmi_path, const char *diagram, const char *folder, GError **error)
{
	g_auto(Xmi) xmi;
	if (!xmi_load(&xmi, xmi_path, error))
		return false;
	g_autoptr(GPtrArray) diagrams = read_diagrams(&xmi);
	Diagram *chosen = choose(diagrams, xmi_path, diagram, error);
	if (!chosen)
		return false;
	if (chosen->lifelines->len > DIAGRAM_MAX_LIFELINES || chosen->item_count > DIAGRAM_MAX_ITEMS)
		return td_fail(error, TD_ERROR_LIMIT,
		               "'%s' has more than %d lifelines, or %d messages and frames; split it into "
		               "several diagrams",
		               chosen->name, DIAGRAM_MAX_LIFELINES, DIAGRAM_MAX_ITEMS);
	diagram_finish(chosen);
	return write_files(chosen, folder, error);
}
