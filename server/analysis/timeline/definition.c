#include "analysis/timeline/definition.h"

static void state_clear(void *data)
{
	StateDefinition *state = data;
	g_free(state->name);
	g_free(state->label);
	g_free(state->color);
}

static void rule_clear(void *data)
{
	LaneRule *rule = data;
	filter_free(rule->filter);
	key_free(rule->key);
	key_free(rule->from);
	g_free(rule->state);
}

LaneDefinition *lane_definition_new(void)
{
	LaneDefinition *definition = g_new0(LaneDefinition, 1);
	definition->states = g_array_new(false, true, sizeof(StateDefinition));
	definition->rules = g_array_new(false, true, sizeof(LaneRule));
	g_array_set_clear_func(definition->states, state_clear);
	g_array_set_clear_func(definition->rules, rule_clear);
	return definition;
}

void lane_definition_free(LaneDefinition *definition)
{
	if (!definition)
		return;
	g_free(definition->id);
	g_free(definition->title);
	g_free(definition->label);
	g_free(definition->unit);
	g_free(definition->revision);
	g_array_unref(definition->states);
	g_array_unref(definition->rules);
	g_free(definition);
}

const StateDefinition *lane_definition_state(const LaneDefinition *definition, const char *name)
{
	for (unsigned i = 0; i < definition->states->len; i++)
		if (g_str_equal(g_array_index(definition->states, StateDefinition, i).name, name))
			return &g_array_index(definition->states, StateDefinition, i);
	return NULL;
}
