#include "view/lanes_file.h"

#include "base/dom.h"
#include "view/cost.h"
#include "view/folder.h"
#include "view/query.h"
#include "view/schema.h"

#define LANES_XML_MAX_BYTES (64 << 10)
#define MAX_RULES 64

static bool add_state(LaneDefinition *definition, const xmlNode *element, GError **error)
{
	const char *name = dom_get(element, "name"), *label = dom_get(element, "label"),
	           *color = dom_get(element, "color");
	if (lane_definition_state(definition, name))
		return fail_at(error, element, "the state '%s' is declared twice; remove this one", name);
	StateDefinition state = { g_strdup(name), g_strdup(label ? label : name), g_strdup(color),
		                  g_strcmp0(dom_get(element, "quiet"), "true") == 0 };
	g_array_append_val(definition->states, state);
	return true;
}

static bool add_rule(LaneDefinition *definition, const xmlNode *element, bool is_in_trace, GError **error)
{
	if (definition->rules->len == MAX_RULES)
		return fail_at(error, element, "a file may have at most %d rules; split it in two",
		               MAX_RULES);
	g_array_set_size(definition->rules, definition->rules->len + 1);
	LaneRule *rule = &g_array_index(definition->rules, LaneRule, definition->rules->len - 1);
	rule->kind = dom_is(element, "set")     ? RULE_SET
	             : dom_is(element, "clear") ? RULE_CLEAR
	             : dom_is(element, "value") ? RULE_VALUE
	                                        : RULE_ADD;
	rule->state = g_strdup(dom_get(element, "state"));
	rule->scale = dom_number(element, "scale", 1);
	if (!(rule->filter = query_parse_filter(element, error)) ||
	    !query_parse_key(element, "key", &rule->key, error) ||
	    !query_parse_key(element, "from", &rule->from, error))
		return false;
	if (rule->state && !lane_definition_state(definition, rule->state))
		return fail_at(error, element, "there is no state '%s'; declare it with <state name=\"%s\"/>",
		               rule->state, rule->state);
	return !is_in_trace || cost_check(element, rule->filter, error);
}

static bool read_children(LaneDefinition *definition, const xmlNode *root, bool is_in_trace, GError **error)
{
	dom_foreach(child, root)
		if (dom_is(child, "state") && !add_state(definition, child, error))
			return false;
	dom_foreach(child, root)
		if (dom_get(child, "filter") && !add_rule(definition, child, is_in_trace, error))
			return false;
	return definition->rules->len ||
	       fail_at(error, root, "no event changes these lanes; add a <set>, <value> or <add>");
}

LaneDefinition *lanes_file_load(const char *folder, bool is_in_trace, GError **error)
{
	g_autoptr(GBytes) text = folder_read(folder, LANES_FILE, LANES_XML_MAX_BYTES, error);
	g_autoptr(xmlDoc) doc = text ? xml_parse(text, LANES_FILE, error) : NULL;
	if (!doc || !schema_check(doc, "lanes.rng", error))
		return NULL;
	const xmlNode *root = xmlDocGetRootElement(doc);
	g_autoptr(LaneDefinition) definition = lane_definition_new();
	definition->id = g_strstrip(g_strdup(dom_get(root, "id")));
	definition->title = g_strdup(dom_get(root, "title") ? dom_get(root, "title") : definition->id);
	definition->label = g_strdup(dom_get(root, "label"));
	definition->unit = g_strdup(dom_get(root, "unit"));
	definition->revision = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, text);
	return read_children(definition, root, is_in_trace, error) ? g_steal_pointer(&definition) : NULL;
}
