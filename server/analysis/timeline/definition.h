/* What a lanes.xml declares; docs/lanes.md describes it. */
#pragma once

#include "query/filter.h"
#include "query/key.h"

typedef struct {
	char *name, *label;
	char *color; /* #rrggbb, or NULL */
	bool is_quiet;
} StateDefinition;

typedef enum {
	RULE_SET,
	RULE_CLEAR,
	RULE_VALUE,
	RULE_ADD,
} RuleKind;

typedef struct {
	RuleKind kind;
	Filter *filter;
	Key *key, *from; /* either may be NULL */
	char *state;     /* NULL with from */
	double scale;
} LaneRule;

typedef struct {
	char *id, *title;
	char *label, *unit; /* either may be NULL */
	char *revision;     /* differs for different content */
	GArray *states, *rules;
} LaneDefinition;

LaneDefinition *lane_definition_new(void);
void lane_definition_free(LaneDefinition *definition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LaneDefinition, lane_definition_free)

/* NULL if it declares no such state. */
const StateDefinition *lane_definition_state(const LaneDefinition *definition, const char *name);
