#include "analysis/files/rules.h"

static bool has_named_operations(const Store *store)
{
	for (uint32_t i = 0; i < store_class_count(store); i++)
		if (operation_rule(store_class(store, i)).operation)
			return true;
	return false;
}

/* perf's numbered events repeat the named ones, if it has both; an exit then only stands in for a missing
 * one. */
static OperationRule rule_of(const Store *store, const EventClass *class)
{
	OperationRule rule = operation_rule(class);
	if (rule.is_numbered && g_str_has_prefix(class->name, "raw_syscalls:") &&
	    has_named_operations(store)) {
		rule.is_numbered = false;
		rule.step = rule.step == STEP_LEAVE ? STEP_LEAVE : STEP_NONE;
	}
	return rule;
}

/* NULL in LTTng's traces, where a number stands for a call that is newer than the tracer. */
static const char *machine_of(const EventClass *class)
{
	return json_string_value(json_object_get(class->environment, "machine"));
}

FileRules file_rules_make(const Store *store)
{
	uint32_t count = store_class_count(store);
	FileRules made = { g_new0(OperationRule, count + 1), g_new0(bool, count + 1), count };
	for (uint32_t i = 0; i < count; i++) {
		const EventClass *class = store_class(store, i);
		OperationRule *rule = &made.rules[i];
		*rule = rule_of(store, class);
		if (rule->is_numbered)
			rule->by_number = operation_list_by_number(machine_of(class));
		made.wanted[i] = rule->step != STEP_NONE || file_rules_follow_role(class->meaning.role);
	}
	return made;
}

void file_rules_clear(FileRules *rules)
{
	for (uint32_t i = 0; i < rules->class_count; i++)
		g_free(rules->rules[i].by_number);
	g_free(rules->rules);
	g_free(rules->wanted);
}

bool file_rules_cover(const Store *store, Action action)
{
	bool enters = false, leaves = false;
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		const EventClass *class = store_class(store, i);
		OperationRule rule = rule_of(store, class);
		bool fits = rule.operation ? rule.operation->action == action
		                           : !rule.is_numbered || machine_of(class);
		enters |= fits && rule.step == STEP_ENTER;
		leaves |= fits && rule.step == STEP_LEAVE;
	}
	return enters && leaves;
}
