#include "view/uml/xmi.h"

#include "base/xml.h"

#include <math.h>
#include <sys/stat.h>

#define MAX_FILE_BYTES (64 << 20)

bool xmi_load(Xmi *xmi, const char *path, GError **error)
{
	*xmi = (Xmi){ .by_id = g_hash_table_new(g_str_hash, g_str_equal) };
	struct stat status;
	if (stat(path, &status) == 0 && status.st_size > MAX_FILE_BYTES)
		return td_fail(error, TD_ERROR_LIMIT,
		               "%s is larger than %d MB; export only the package with the diagram", path,
		               MAX_FILE_BYTES >> 20);
	char *text;
	size_t size;
	if (!g_file_get_contents(path, &text, &size, NULL))
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "cannot read the file %s; give --xmi a file that a UML tool exported", path);
	g_autoptr(GBytes) bytes = g_bytes_new_take(text, size);
	if (g_str_has_prefix(text, "PK\3\4"))
		return td_fail(error, TD_ERROR_INPUT,
		               "%s is a zip archive; export the model as XMI, or unpack it", path);
	xmi->doc = xml_parse(bytes, path, error);
	if (!xmi->doc)
		return false;
	xmi_foreach(element, xmlDocGetRootElement(xmi->doc))
	{
		const char *id = xmi_own(element, "id");
		/* Umbrello's widgets repeat the id of what they show. */
		if (id && !dom_get(element, "localid") && !g_hash_table_contains(xmi->by_id, id))
			g_hash_table_insert(xmi->by_id, (char *)id, element);
	}
	return true;
}

void xmi_clear(Xmi *xmi)
{
	g_hash_table_unref(xmi->by_id);
	xmlFreeDoc(xmi->doc);
}

static const char *last_part(const char *name)
{
	const char *start = name + strlen(name);
	while (start > name && start[-1] != ':' && start[-1] != '.')
		start--;
	return start;
}

static const char *xmi_tag(const xmlNode *element)
{
	return element ? last_part(dom_name(element)) : NULL;
}

bool xmi_is(const xmlNode *element, const char *tag)
{
	return g_strcmp0(xmi_tag(element), tag) == 0;
}

xmlNode *xmi_child(const xmlNode *element, const char *tag)
{
	dom_foreach(child, element)
		if (xmi_is(child, tag))
			return child;
	return NULL;
}

const char *xmi_own(const xmlNode *element, const char *name)
{
	for (const xmlAttr *attribute = element ? element->properties : NULL; attribute;
	     attribute = attribute->next) {
		const char *own = (const char *)attribute->name;
		if ((attribute->ns || g_str_has_prefix(own, "xmi")) && g_str_equal(last_part(own), name))
			return dom_value(attribute);
	}
	return NULL;
}

const char *xmi_type(const xmlNode *element)
{
	const char *type = xmi_own(element, "type");
	return type ? last_part(type) : xmi_tag(element);
}

bool xmi_has_type(const xmlNode *element, const char *type)
{
	return element && g_ascii_strcasecmp(xmi_type(element), type) == 0;
}

const char *xmi_text(const xmlNode *element, const char *name)
{
	const char *text = element ? dom_get(element, name) : NULL;
	const xmlNode *child = text ? NULL : xmi_child(element, name);
	if (!child)
		return text;
	text = xmi_own(child, "value") ?: dom_get(child, "value");
	return text || !child->children || child->children->type == XML_ELEMENT_NODE
	               ? text
	               : (const char *)child->children->content;
}

double xmi_number(const xmlNode *element, const char *name)
{
	/* Some tools write numbers in the user's locale. */
	g_autofree char *text = g_strdelimit(g_strdup(xmi_text(element, name) ?: ""), ",", '.');
	double number = g_ascii_strtod(text, NULL);
	return isfinite(number) ? number : 0;
}

xmlNode *xmi_find(const Xmi *xmi, const char *id)
{
	return id ? g_hash_table_lookup(xmi->by_id, id) : NULL;
}

static void add_target(const Xmi *xmi, xmlNode *element, GPtrArray *targets)
{
	const char *id = xmi_own(element, "idref");
	xmlNode *target = id ? xmi_find(xmi, id) : element;
	if (target)
		g_ptr_array_add(targets, target);
}

GPtrArray *xmi_follow_all(const Xmi *xmi, const xmlNode *element, const char *name)
{
	GPtrArray *targets = g_ptr_array_new();
	g_auto(GStrv) ids = g_strsplit((element ? dom_get(element, name) : NULL) ?: "", " ", -1);
	for (char **id = ids; *id; id++)
		if (xmi_find(xmi, *id))
			g_ptr_array_add(targets, xmi_find(xmi, *id));
	dom_foreach(child, element) {
		if (!xmi_is(child, name))
			continue;
		/* In XMI 1 the property is a wrapper around its values. */
		if (!strchr(dom_name(child), '.'))
			add_target(xmi, child, targets);
		else
			dom_foreach(value, child)
				add_target(xmi, value, targets);
	}
	return targets;
}

xmlNode *xmi_follow(const Xmi *xmi, const xmlNode *element, const char *name)
{
	g_autoptr(GPtrArray) targets = xmi_follow_all(xmi, element, name);
	return targets->len ? targets->pdata[0] : NULL;
}

ItemKind xmi_action_kind(const xmlNode *action)
{
	const char *type = xmi_type(action) ?: "";
	if (g_str_has_prefix(type, "Return") || g_str_has_prefix(type, "Reply"))
		return ITEM_REPLY;
	if (g_str_has_prefix(type, "Create"))
		return ITEM_CREATE;
	if (g_str_has_prefix(type, "Destroy") || g_str_has_prefix(type, "Terminate"))
		return ITEM_DESTROY;
	bool is_asynchronous = g_strcmp0(xmi_text(action, "isAsynchronous"), "true") == 0;
	return is_asynchronous || g_str_has_prefix(type, "Send") ? ITEM_SIGNAL : ITEM_CALL;
}
