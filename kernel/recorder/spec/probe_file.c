#include "recorder/spec/probe_file.h"

#include "base/paths.h"
#include "base/text.h"
#include "recorder/spec/locate.h"

#include <libxml/parser.h>
#include <libxml/relaxng.h>

GPtrArray *probe_file_sets(void)
{
	g_autofree char *folder = paths_data("kernel/probes");
	g_autoptr(GPtrArray) files = paths_list(folder, NULL);
	GPtrArray *sets = g_ptr_array_new_null_terminated(0, g_free, true);
	for (guint i = 0; files && i < files->len; i++)
		if (g_str_has_suffix(files->pdata[i], ".xml"))
			g_ptr_array_add(sets,
			                g_strndup(files->pdata[i], strlen(files->pdata[i]) - strlen(".xml")));
	return sets;
}

char *probe_file_find(const char *set_or_file, const char *folder, bool *is_ready_set, GError **error)
{
	g_autoptr(GPtrArray) sets = probe_file_sets();
	*is_ready_set = g_ptr_array_find_with_equal_func(sets, set_or_file, g_str_equal, NULL);
	if (*is_ready_set) {
		g_autofree char *relative = g_strdup_printf("kernel/probes/%s.xml", set_or_file);
		return paths_data(relative);
	}
	g_autofree char *path = folder && !g_path_is_absolute(set_or_file)
	                                ? g_build_filename(folder, set_or_file, NULL)
	                                : g_strdup(set_or_file);
	if (g_file_test(path, G_FILE_TEST_EXISTS))
		return g_steal_pointer(&path);
	g_autofree char *hint =
	        suggestion(text_nearest(set_or_file, (const char *const *)sets->pdata, sets->len));
	g_autofree char *names =
	        sets->len ? g_strjoinv(", ", (char **)sets->pdata) : g_strdup("not installed");
	td_fail(error, TD_ERROR_NOT_FOUND, "there is no probe set or file '%s'%s; the sets are %s", path,
	        hint, names);
	return NULL;
}

typedef struct {
	const char *path;
	GError *first;
} Problems;

static const char *remedy_for(const xmlError *problem)
{
	if (problem->domain == XML_FROM_RELAXNGV)
		return "; see docs/probes.md";
	if (problem->code == XML_ERR_LT_IN_ATTRIBUTE)
		return "; write &lt; for <";
	if (problem->code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
	    problem->code == XML_ERR_UNDECLARED_ENTITY ||
	    (problem->code == XML_ERR_NAME_REQUIRED && strstr(problem->message, "EntityRef")))
		return "; write &amp; for &, and 'and' for &&";
	return "; a probe file must be well-formed XML";
}

static void note_problem(Problems *problems, const xmlError *problem)
{
	if (problems->first || problem->level < XML_ERR_ERROR)
		return;
	g_autofree char *message = g_strndup(problem->message, strcspn(problem->message, "\n"));
	td_fail(&problems->first, TD_ERROR_INPUT, "%s:%d: %s%s", problems->path, MAX(problem->line, 1),
	        g_strchomp(message), remedy_for(problem));
}

static GString *read_text(const char *path, GError **error)
{
	g_autoptr(FILE) file = fopen(path, "re");
	g_autoptr(GString) text = g_string_sized_new(PROBE_FILE_MAX_BYTES + 1);
	if (file)
		g_string_set_size(text, fread(text->str, 1, PROBE_FILE_MAX_BYTES + 1, file));
	if (!file || ferror(file))
		td_fail_errno(error, "cannot read the probe file %s", path);
	else if (text->len > PROBE_FILE_MAX_BYTES)
		td_fail(error, TD_ERROR_LIMIT,
		        "%s is larger than the %d MB that a probe file may have; split it", path,
		        PROBE_FILE_MAX_BYTES >> 20);
	else
		return g_steal_pointer(&text);
	return NULL;
}

xmlDoc *probe_file_read(const char *path, GError **error)
{
	g_autoptr(GString) text = read_text(path, error);
	if (!text)
		return NULL;
	Problems problems = { .path = path };
	xmlSetStructuredErrorFunc(&problems, (xmlStructuredErrorFunc)note_problem);
	g_autoptr(xmlDoc) document = xmlReadMemory(text->str, (int)text->len, NULL, NULL,
	                                           XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_NOCDATA);
	xmlSetStructuredErrorFunc(NULL, NULL);
	if (problems.first) {
		g_propagate_error(error, problems.first);
		return NULL;
	}
	if (!document || (document->intSubset && document->intSubset->entities)) {
		td_fail(error, TD_ERROR_INPUT, "%s:1: %s", path,
		        document ? "a probe file cannot declare entities; write their text out"
		                 : "the file is empty; 'tracedeck probes new FUNCTION' writes one to start "
		                   "from");
		return NULL;
	}
	document->_private = (char *)path;
	return g_steal_pointer(&document);
}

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
	if (!node_is(pattern, "ref"))
		return pattern;
	node_for_each(definition, xmlDocGetRootElement(pattern->doc))
		if (!g_strcmp0(node_get(definition, "name"), node_get(pattern, "name")))
			return definition;
	return pattern;
}

static void gather(xmlNode *pattern, bool is_required, Content *content)
{
	node_for_each(child, pattern) {
		bool is_attribute = node_is(child, "attribute");
		if (!is_attribute && !node_is(child, "element"))
			gather(follow(child), is_required && node_is(child, "ref"), content);
		else if (node_get(child, "name"))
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
		if (g_str_equal(node_get(patterns->pdata[i], "name"), name))
			return patterns->pdata[i];
		g_ptr_array_add(names, (char *)node_get(patterns->pdata[i], "name"));
	}
	g_autofree char *hint = suggestion(text_nearest(name, (const char *const *)names->pdata, names->len));
	g_autofree char *list = names->len ? g_strjoinv(", ", (char **)names->pdata) : g_strdup("none");
	td_fail(error, TD_ERROR_INPUT, "<%s> has no %s '%s'%s; it takes %s", owner->name, what, name, hint,
	        list);
	return NULL;
}

/* Understands a choice of values, and data with a pattern whose documentation says it in words. */
static bool check_value(xmlNode *attribute, const char *value, GError **error)
{
	xmlNode *rule = xmlFirstElementChild(attribute);
	if (rule && node_is(rule, "ref"))
		rule = xmlFirstElementChild(follow(rule));
	if (!rule)
		return true;
	g_autoptr(GString) wanted = g_string_new(NULL);
	node_for_each(part, rule) {
		g_autoptr(xmlChar) content = xmlNodeGetContent(part);
		const char *text = (const char *)content;
		g_autofree char *whole = g_strdup_printf("^(%s)\\z", text);
		if (node_is(part, "param") ? g_regex_match_simple(whole, value, 0, 0)
		                           : node_is(part, "value") && g_str_equal(text, value))
			return true;
		if (!node_is(part, "param"))
			g_string_append_printf(wanted, "%s%s",
			                       !wanted->len                  ? ""
			                       : xmlNextElementSibling(part) ? ", "
			                                                     : " or ",
			                       text);
	}
	return td_fail(error, TD_ERROR_INPUT, "%s is '%s', but must be %s", node_get(attribute, "name"),
	               value, wanted->str);
}

static bool check_attributes(xmlNode *node, const Content *content, GError **error)
{
	for (xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
		const char *name = (const char *)attribute->name;
		if (attribute->ns)
			continue;
		xmlNode *pattern = find_pattern(content->attributes, node, name, "attribute", error);
		if (!pattern || !check_value(pattern, node_get(node, name), error))
			return false;
	}
	for (guint i = 0; i < content->required->len; i++)
		if (!node_get(node, node_get(content->required->pdata[i], "name")))
			return td_fail(error, TD_ERROR_INPUT, "<%s> needs the attribute '%s'", node->name,
			               node_get(content->required->pdata[i], "name"));
	return true;
}

static bool check_element(xmlNode *node, xmlNode *pattern, GError **error)
{
	g_auto(Content) content = { g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new() };
	gather(pattern, true, &content);
	if (!check_attributes(node, &content, error))
		return node_blame(node, error);
	node_for_each(child, node) {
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
	Problems problems = { .path = document->_private };
	xmlRelaxNGParserCtxt *parser = xmlRelaxNGNewDocParserCtxt(schema);
	xmlRelaxNG *grammar = xmlRelaxNGParse(parser);
	xmlRelaxNGValidCtxt *validator = xmlRelaxNGNewValidCtxt(grammar);
	xmlRelaxNGSetValidStructuredErrors(validator, (xmlStructuredErrorFunc)note_problem, &problems);
	bool is_valid = xmlRelaxNGValidateDoc(validator, document) == 0;
	xmlRelaxNGFreeValidCtxt(validator);
	xmlRelaxNGFree(grammar);
	xmlRelaxNGFreeParserCtxt(parser);
	if (is_valid)
		g_clear_error(&problems.first);
	else if (problems.first)
		g_propagate_error(error, problems.first);
	else
		td_fail(error, TD_ERROR_INPUT, "%s does not follow the schema; see docs/probes.md",
		        problems.path);
	return is_valid;
}

bool probe_file_validate(xmlDoc *document, GError **error)
{
	g_autofree char *path = paths_data("kernel/probes/probes.rng");
	g_autoptr(xmlDoc) schema = probe_file_read(path, error);
	if (!schema)
		return false;
	xmlNode *root = xmlDocGetRootElement(document);
	if (!node_is(root, "probes") || root->ns) {
		td_fail(error, TD_ERROR_INPUT,
		        "this is no probe file: its root must be <probes>, in no namespace, not <%s>",
		        root->name);
		return node_blame(root, error);
	}
	xmlNode *start = node_child(node_child(xmlDocGetRootElement(schema), "start"), "element");
	return check_element(root, start, error) && check_grammar(document, schema, error);
}
