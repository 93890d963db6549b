#include "view/render/template.h"

#include "base/spaces.h"
#include "base/xml.h"
#include "view/render/condition.h"
#include "view/render/expression.h"
#include "view/render/fields.h"
#include "view/render/placeholder.h"

#include <libxml/valid.h>

#define INKSCAPE_NAMESPACE "http://www.inkscape.org/namespaces/inkscape"

static void note_field(Template *template, const xmlNode *element, const char *path)
{
	for (; element; element = element->parent) {
		const Commands *commands = g_hash_table_lookup(template->commands, element);
		if (commands && commands->repeat && commands->repeat != path)
			return;
	}
	if (!g_ptr_array_find_with_equal_func(template->fields, path, g_str_equal, NULL))
		g_ptr_array_add(template->fields, g_strdup(path));
}

static bool check_expression(Template *template, const xmlNode *element, const char *expression,
                             GError **error)
{
	if (fields_is_path(expression)) {
		note_field(template, element, expression);
		return true;
	}
	if (g_regex_match_simple("^[^|]*\\|\\s*[a-z-]+$", expression, 0, 0))
		return fail_at(error, element,
		               "there is no format '%s'; choose raw, display, decimal, hex, octal, errno, "
		               "errno-text, size or duration",
		               strchr(expression, '|') + 1 + strspn(strchr(expression, '|') + 1, " "));
	return expression_check(element, expression, error);
}

static bool check_placeholders(Template *template, const xmlNode *element, const char *text, GError **error)
{
	for (Placeholder found; placeholder_find(text, &found); text = found.end) {
		g_autofree char *expression = found.expression;
		if (!check_expression(template, element, expression, error))
			return false;
	}
	return true;
}

static void collect_text_nodes(xmlNode *parent, GPtrArray *nodes)
{
	for (xmlNode *child = parent->children; child; child = child->next)
		if (child->type == XML_TEXT_NODE)
			g_ptr_array_add(nodes, child);
		else if (child->type == XML_ELEMENT_NODE)
			collect_text_nodes(child, nodes);
}

/* Positions given letter by letter, and a fixed length, suit only the text that the editor saw. */
static void let_text_flow(xmlNode *holder, const xmlNode *top)
{
	for (; holder != top->parent; holder = holder->parent) {
		xmlUnsetProp(holder, BAD_CAST "textLength");
		for (const char *const *name = (const char *const[]){ "x", "y", "dx", "dy", NULL }; *name;
		     name++) {
			const char *list = dom_get(holder, *name);
			if (list && strpbrk(list, " ,") && !strstr(list, "{{"))
				svg_set_number(holder, *name, dom_number(holder, *name, 0));
		}
	}
}

/* Editors split text wherever its style or kerning changes. Each placeholder moves whole to where it starts.
 */
static void join_placeholders(xmlNode *element)
{
	g_autoptr(GPtrArray) nodes = g_ptr_array_new();
	collect_text_nodes(element, nodes);
	g_autoptr(GString) all = g_string_new(NULL);
	g_autofree size_t *ends = g_new(size_t, nodes->len + 1);
	for (unsigned i = 0; i < nodes->len; i++)
		ends[i] = g_string_append(all, (const char *)((xmlNode *)nodes->pdata[i])->content)->len;
	if (!strstr(all->str, "{{"))
		return;

	size_t start = 0;
	for (unsigned i = 0; i < nodes->len; i++) {
		xmlNode *node = nodes->pdata[i];
		size_t end = MAX(start, ends[i]);
		for (const char *at = all->str + start; (at = strstr(at, "{{")) && at < all->str + end;) {
			if (!(at = strstr(at, "}}")))
				break;
			end = MAX(end, (size_t)(at + 2 - all->str));
			let_text_flow(node->parent, element);
		}
		xmlNodeSetContentLen(node, BAD_CAST all->str + start, end - start);
		start = end;
	}
}

static void free_commands(void *data)
{
	Commands *commands = data;
	char *texts[] = { commands->show,      commands->hide,   commands->highlight,
		          commands->dim,       commands->repeat, commands->link,
		          commands->direction, commands->gap,    commands->fit };
	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		g_free(texts[i]);
	g_free(commands);
}

static char *fetch(const GMatchInfo *match, const char *group, char **slot)
{
	char *text = g_match_info_fetch_named(match, group);
	if (!text || !*text) {
		g_free(text);
		return NULL;
	}
	g_free(*slot);
	return *slot = text;
}

typedef struct {
	Template *template;
	const xmlNode *element;
	GError *error;
} Check;

static Operand check_operand(void *context, const char *expression)
{
	Check *check = context;
	if (!check->error)
		check_expression(check->template, check->element, expression, &check->error);
	return (Operand){ 0 };
}

static bool check_condition(Template *template, const xmlNode *element, const char *condition, GError **error)
{
	Check check = { .template = template, .element = element };
	g_autoptr(GError) cause = NULL;
	condition_test(condition, check_operand, &check, &cause);
	if (check.error) {
		g_propagate_error(error, check.error);
		return false;
	}
	return !cause || fail_at(error, element, "%s", cause->message);
}

static bool parse_command(Template *template, const xmlNode *element, const char *text, Commands *commands,
                          GError **error)
{
	static GRegex *syntax;
	if (!syntax)
		syntax = g_regex_new("^(?:show \\s+ if \\s+ (?<show>.+) | hide \\s+ if \\s+ (?<hide>.+)"
		                     "| highlight \\s+ if \\s+ (?<highlight>.+) | dim \\s+ if \\s+ (?<dim>.+)"
		                     "| repeat \\s+ for \\s+ (?|{{\\s*(?<repeat>.+?)\\s*}}|(?<repeat>\\S+))"
		                     "  (?:\\s+(?<direction>down|right))? (?:\\s+(?<gap>-?[\\d.]+))?"
		                     "| link \\s+ to \\s+ (?|{{\\s*(?<link>.+?)\\s*}}|(?<link>\\S+))"
		                     "| fit \\s+ to \\s+ (?<fit>[\\d.]+))$",
		                     G_REGEX_EXTENDED | G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	if (!g_regex_match(syntax, text, 0, &match))
		return fail_at(
		        error, element,
		        "'%s' is not a command; write show if, hide if, highlight if or dim if CONDITION, "
		        "repeat for LIST, link to RANK or fit to WIDTH",
		        text);
	fetch(match, "direction", &commands->direction);
	fetch(match, "gap", &commands->gap);
	fetch(match, "fit", &commands->fit);
	const char *found;
	if ((found = fetch(match, "repeat", &commands->repeat)) ||
	    (found = fetch(match, "link", &commands->link)))
		return check_expression(template, element, found, error);
	if ((found = fetch(match, "show", &commands->show)) ||
	    (found = fetch(match, "hide", &commands->hide)) ||
	    (found = fetch(match, "highlight", &commands->highlight)) ||
	    (found = fetch(match, "dim", &commands->dim)))
		return check_condition(template, element, found, error);
	return true;
}

static bool is_commands(const char *label)
{
	static GRegex *start;
	if (!start)
		start = g_regex_new(
		        "^\\s*((show|hide|highlight|dim)\\s+if|repeat\\s+for|(link|fit)\\s+to)\\b",
		        G_REGEX_CASELESS, 0, NULL);
	return label && g_regex_match(start, label, 0, NULL);
}

/* Each editor keeps an object's label in another place. One that would show as a tooltip is removed. */
static char *take_label(xmlNode *element)
{
	const char *label = dom_get_in(element, TD_NAMESPACE, "do");
	if (label || is_commands(label = dom_get_in(element, INKSCAPE_NAMESPACE, "label")) ||
	    is_commands(label = dom_get(element, "data-name")) ||
	    is_commands(label = dom_get_in(element, XLINK_NAMESPACE, "title")))
		return g_strdup(label);
	dom_foreach(child, element) {
		g_autofree char *text =
		        dom_is(child, "title") || dom_is(child, "desc") ? svg_text(child) : NULL;
		if (is_commands(text)) {
			dom_remove(child);
			return g_steal_pointer(&text);
		}
	}
	return NULL;
}

static bool read_label(Template *template, xmlNode *element, GError **error)
{
	g_autofree char *label = take_label(element);
	if (!label)
		return true;
	Commands *commands = g_new0(Commands, 1);
	g_hash_table_insert(template->commands, element, commands);
	g_autoptr(GString) plain = g_string_new(label);
	g_string_replace(plain, NO_BREAK_SPACE, " ", 0);
	g_auto(GStrv) parts =
	        g_regex_split_simple("(?:\"[^\"]*\"|'[^']*')(*SKIP)(*FAIL)|;", plain->str, 0, 0);
	for (char **part = parts; *part; part++)
		if (*g_strstrip(*part) && !parse_command(template, element, *part, commands, error))
			return false;
	return true;
}

static bool prepare_attributes(Template *template, xmlNode *element, GError **error)
{
	/* draw.io keeps its whole source here, placeholders included. */
	xmlUnsetProp(element, BAD_CAST "content");
	for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
		const char *value = dom_value(attribute);
		if (attribute->ns && !dom_in(attribute->ns, TD_NAMESPACE))
			continue;
		if (g_str_equal(attribute->name, "id") && *value && !template_find(template, value))
			xmlAddID(NULL, template->doc, BAD_CAST value, attribute);
		if (!check_placeholders(template, element, value, error))
			return false;
	}
	return true;
}

static bool prepare(Template *template, xmlNode *element, bool is_in_text, GError **error)
{
	if (!read_label(template, element, error) || !prepare_attributes(template, element, error))
		return false;
	if (!is_in_text && (dom_is(element, "text") || dom_is(element, "foreignObject"))) {
		is_in_text = true;
		join_placeholders(element);
	}
	for (xmlNode *child = element->children, *next; child; child = next) {
		next = child->next;
		if (child->type == XML_ELEMENT_NODE) {
			if (!prepare(template, child, is_in_text, error))
				return false;
		} else if (child->type != XML_TEXT_NODE || (!is_in_text && xmlIsBlankNode(child))) {
			dom_remove(child);
		} else if (!check_placeholders(template, element, (const char *)child->content, error)) {
			return false;
		}
	}
	return true;
}

Template *template_new(xmlDoc *doc, GError **error)
{
	g_autoptr(Template) template = g_new(Template, 1);
	template->doc = doc;
	template->commands = g_hash_table_new_full(NULL, NULL, NULL, free_commands);
	template->fields = g_ptr_array_new_with_free_func(g_free);
	xmlNode *root = xmlDocGetRootElement(doc);
	if (!dom_is(root, "svg")) {
		fail_at(error, root, "this is <%s>, not an SVG drawing; export it from the editor as SVG",
		        dom_name(root));
		return NULL;
	}
	return prepare(template, root, false, error) ? g_steal_pointer(&template) : NULL;
}

void template_free(Template *template)
{
	if (!template)
		return;
	xmlFreeDoc(template->doc);
	g_hash_table_unref(template->commands);
	g_ptr_array_unref(template->fields);
	g_free(template);
}

xmlNode *template_find(const Template *template, const char *id)
{
	const xmlAttr *attribute = xmlGetID(template->doc, BAD_CAST id);
	return attribute && attribute->type == XML_ATTRIBUTE_NODE ? attribute->parent : NULL;
}
