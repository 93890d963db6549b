#include "analysis/files/rules.h"

/*
 * The processor whose numbers the class's system calls go by. NULL where calls have classes of their own too,
 * so that none counts twice: a number then stands for a call that is newer than the tracer.
 */
static const char *machine_of(const Store *store, const EventClass *numbered)
{
	for (uint32_t i = 0; i < store_class_count(store); i++)
		if (operation_rule(store_class(store, i)).operation)
			return NULL;
	return json_string_value(json_object_get(numbered->environment, "machine"));
}

FileRules file_rules_make(const Store *store)
{
	uint32_t count = store_class_count(store);
	FileRules made = { g_new0(OperationRule, count + 1), g_new0(bool, count + 1), count };
	for (uint32_t i = 0; i < count; i++) {
		const EventClass *class = store_class(store, i);
		OperationRule *rule = &made.rules[i];
		*rule = operation_rule(class);
		if (rule->is_numbered)
			rule->by_number = operation_list_by_number(machine_of(store, class));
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
		OperationRule rule = operation_rule(class);
		bool fits = rule.operation ? rule.operation->action == action
		                           : !rule.is_numbered || machine_of(store, class);
		enters |= fits && rule.step == STEP_ENTER;
		leaves |= fits && rule.step == STEP_LEAVE;
	}
	return enters && leaves;
}
