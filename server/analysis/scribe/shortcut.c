#include "analysis/scribe/shortcut.h"

static Shortcut shortcut_for(const Scribe *scribe, const EventClass *class, CallRule rule)
{
	if (rule.step == CALL_STEP_NONE)
		return (Shortcut){ .kind = class->meaning.role == ROLE_NONE ? SHORTCUT_STAY : SHORTCUT_NONE };
	if (rule.kind != CALL_SYSCALL)
		return (Shortcut){ .kind = SHORTCUT_NONE };
	if (rule.step != CALL_STEP_ENTER)
		return (Shortcut){ SHORTCUT_LEAVE, .rule = rule };
	uint32_t callee = callees_of_class(&scribe->callees, class->index);
	bool is_plain = callee && !chronicle_callee(scribe->chronicle, callee)->never_returns;
	return (Shortcut){ is_plain ? SHORTCUT_ENTER : SHORTCUT_NONE, callee, rule };
}

void shortcuts_prepare(Scribe *scribe, const CallRule *rules, const Block *block)
{
	const Store *store = block->store;
	g_array_set_size(scribe->shortcuts, store_class_count(store));
	for (uint32_t i = 0; i < block->class_count; i++) {
		uint32_t class = block->class_counts[i].class_index;
		if (class < scribe->shortcuts->len)
			g_array_index(scribe->shortcuts, Shortcut, class) =
			        shortcut_for(scribe, store_class(store, class), rules[class]);
	}
	while (scribe->origin_cpus->len < store_origin_count(store))
		g_array_append_vals(scribe->origin_cpus, &store_origin(store, scribe->origin_cpus->len)->cpu,
		                    1);
}
