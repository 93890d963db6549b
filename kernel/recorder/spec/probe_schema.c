#include "recorder/spec/probe_schema.h"

#include "base/paths.h"
#include "base/text.h"
#include "base/xml.h"
#include "recorder/spec/probe_file.h"

/*
 * libxml2 says little more than that an element is invalid. So the names and values are first checked against
 * the schema's own text, to say what would be right.
 */
typedef struct {
	GPtrArray *elements;   /* the <element> patterns that may be children */
	GPtrArray *attributes; /* <attribute> patterns */
	GPtrArray *required;
} Content;

static void content_clear(Content *content)
{
	g_ptr_array_unref(content->elements);
	g_ptr_array_unref(content->attributes);
	g_ptr_array_unref(content->required);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Content, content_clear)

static xmlNode *follow(xmlNode *pattern)
{
	if (!dom_is(pattern, "ref"))
		return pattern;
	dom_foreach(definition, xmlDocGetRootElement(pattern->doc))
		if (!g_strcmp0(dom_get(definition, "name"), dom_get(pattern, "name")))
			return definition;
	return pattern;
}

static void gather(xmlNode *pattern, bool is_required, Content *content)
{
	dom_foreach(child, pattern) {
		bool is_attribute = dom_is(child, "attribute");
		if (!is_attribute && !dom_is(child, "element"))
			gather(follow(child), is_required && dom_is(child, "ref"), content);
		else if (dom_get(child, "name"))
			g_ptr_array_add(is_attribute ? content->attributes : content->elements, child);
		if (is_attribute && is_required)
			g_ptr_array_add(content->required, child);
	}
}

static xmlNode *find_pattern(const GPtrArray *patterns, const xmlNode *owner, const char *name,
                             const char *what, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
	for (guint i = 0; i < patterns->len; i++) {
		if (g_str_equal(dom_get(patterns->pdata[i], "name"), name))
			return patterns->pdata[i];
		g_ptr_array_add(names, (char *)dom_get(patterns->pdata[i], "name"));
	}
	g_autofree char *hint = text_suggestion(name, (const char *const *)names->pdata, names->len);
	g_autofree char *list = names->len ? g_strjoinv(", ", (char **)names->pdata) : g_strdup("none");
	td_fail(error, TD_ERROR_INPUT, "<%s> has no %s '%s'%s; it takes %s", owner->name, what, name, hint,
	        list);
	return NULL;
}

/* Understands a choice of values, and data with a pattern whose documentation says it in words. */
static bool check_value(xmlNode *attribute, const char *value, GError **error)
{
	xmlNode *rule = xmlFirstElementChild(attribute);
	if (rule && dom_is(rule, "ref"))
		rule = xmlFirstElementChild(follow(rule));
	if (!rule)
		return true;
	g_autoptr(GString) wanted = g_string_new(NULL);
	dom_foreach(part, rule) {
		g_autoptr(xmlChar) content = xmlNodeGetContent(part);
		const char *text = (const char *)content;
		g_autofree char *whole = g_strdup_printf("^(%s)\\z", text);
		if (dom_is(part, "param") ? g_regex_match_simple(whole, value, 0, 0)
		                          : dom_is(part, "value") && g_str_equal(text, value))
			return true;
		if (!dom_is(part, "param"))
			g_string_append_printf(wanted, "%s%s",
			                       !wanted->len                  ? ""
			                       : xmlNextElementSibling(part) ? ", "
			                                                     : " or ",
			                       text);
	}
	return td_fail(error, TD_ERROR_INPUT, "%s is '%s', but must be %s", dom_get(attribute, "name"), value,
	               wanted->str);
}

static bool check_attributes(xmlNode *node, const Content *content, GError **error)
{
	for (xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
		const char *name = (const char *)attribute->name;
		if (attribute->ns)
			continue;
		xmlNode *pattern = find_pattern(content->attributes, node, name, "attribute", error);
		if (!pattern || !check_value(pattern, dom_get(node, name), error))
			return false;
	}
	for (guint i = 0; i < content->required->len; i++)
		if (!dom_get(node, dom_get(content->required->pdata[i], "name")))
			return td_fail(error, TD_ERROR_INPUT, "<%s> needs the attribute '%s'", node->name,
			               dom_get(content->required->pdata[i], "name"));
	return true;
}

static bool check_element(xmlNode *node, xmlNode *pattern, GError **error)
{
	g_auto(Content) content = { g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new() };
	gather(pattern, true, &content);
	if (!check_attributes(node, &content, error))
		return node_blame(node, error);
	dom_foreach(child, node) {
		xmlNode *inner =
		        find_pattern(content.elements, node, (const char *)child->name, "element", error);
		if (!inner)
			return node_blame(child, error);
		if (!check_element(child, inner, error))
			return false;
	}
	return true;
}

static bool check_grammar(xmlDoc *document, xmlDoc *schema, GError **error)
{
	g_autoptr(xmlRelaxNG) grammar = xml_compile_schema(schema);
	int line;
	g_autofree char *complaint = xml_complaint(grammar, document, &line);
	return !complaint || td_fail(error, TD_ERROR_INPUT, "%s:%d: %s; see docs/probes.md",
	                             (const char *)document->_private, line, complaint);
}

bool probe_schema_check(xmlDoc *document, GError **error)
{
	g_autofree char *path = paths_data("kernel/probes/probes.rng");
	g_autoptr(xmlDoc) schema = probe_file_read(path, error);
	if (!schema)
		return false;
	xmlNode *root = xmlDocGetRootElement(document);
	if (!dom_is(root, "probes") || root->ns) {
		td_fail(error, TD_ERROR_INPUT,
		        "this is no probe file: its root must be <probes>, in no namespace, not <%s>",
		        root->name);
		return node_blame(root, error);
	}
	xmlNode *start = dom_child(dom_child(xmlDocGetRootElement(schema), "start"), "element");
	return check_element(root, start, error) && check_grammar(document, schema, error);
}
