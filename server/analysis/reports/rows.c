#include "analysis/reports/rows.h"

#include "analysis/calls.h"
#include "base/text.h"

json_t *rows_id(int64_t id)
{
	return id == ID_NONE ? json_null() : json_integer(id);
}

json_t *rows_for_thread(const Lifetime *thread)
{
	return json_pack("{so so so}", "tid", rows_id(thread->tid), "pid", rows_id(thread->pid), "comm",
	                 text_to_json(*thread->comm ? thread->comm : NULL));
}

char *rows_filter_equal(const char *subject, const char *text)
{
	GString *out = g_string_append(g_string_new(subject), " == \"");
	for (; *text; text++) {
		if (strchr("\\\"*", *text))
			g_string_append_c(out, '\\');
		g_string_append_printf(out, g_ascii_isprint(*text) ? "%c" : "\\x%02x", (uint8_t)*text);
	}
	return g_string_free(g_string_append_c(out, '"'), false);
}

/* NULL if the class says it all. */
static char *filter_for_callee(const Event *entry)
{
	static const Slot telling[] = { SLOT_NAME, SLOT_NUMBER, SLOT_ADDRESS };
	const SlotMap *map = &entry->class->meaning.role_slots;
	Slots slots;
	slots_read(&slots, map, entry->fields);
	for (const Slot *slot = telling; slot < telling + G_N_ELEMENTS(telling); slot++) {
		if (!slot_is_filled(&slots, *slot))
			continue;
		const char *field = entry->class->fields->members[map->members[*slot]].name;
		if (*slot != SLOT_NAME)
			return g_strdup_printf("%s == 0x%jx", field,
			                       (uintmax_t)slot_integer(&slots, *slot, 0));
		g_autofree char *name = calls_name(entry, CALL_IRQ);
		return rows_filter_equal(field, name);
	}
	return NULL;
}

char *rows_filter_for_call(const Store *store, const Event *entry)
{
	const Site *site = &entry->class->site;
	g_autofree char *enters = rows_filter_equal("$name", entry->class->name);
	SiteKind leaving = site->kind == SITE_SYSCALL_ENTRY ? SITE_SYSCALL_EXIT : SITE_FUNCTION_RETURN;
	for (uint32_t i = 0; site->symbol && i < store_class_count(store); i++) {
		const EventClass *class = store_class(store, i);
		if (class->site.kind == leaving && g_strcmp0(class->site.symbol, site->symbol) == 0) {
			g_autofree char *leaves = rows_filter_equal("$name", class->name);
			return g_strjoin(" || ", enters, leaves, NULL);
		}
	}
	g_autofree char *callee = filter_for_callee(entry);
	return g_strjoin(" && ", enters, callee, NULL);
}

uint64_t request_begin_rank(const ReportRequest *request, const Store *store)
{
	return store_rank_at(store, request->begin_ns);
}

uint64_t request_end_rank(const ReportRequest *request, const Store *store)
{
	return request->end_ns == INT64_MAX ? store_event_count(store)
	                                    : store_rank_at(store, request->end_ns + 1);
}

bool rows_have_role(const Store *store, Role role)
{
	for (uint32_t i = 0; i < store_class_count(store); i++)
		if (store_class(store, i)->meaning.role == role)
			return store_begin_ns(store) != TIME_NONE;
	return false;
}

bool rows_have_calls(const Store *store, CallKind kind)
{
	g_autofree CallRule *rules = calls_make_rules(store);
	bool enters = false, leaves = false;
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		enters |= rules[i].kind == kind && rules[i].step == CALL_STEP_ENTER;
		leaves |= rules[i].kind == kind && rules[i].step == CALL_STEP_LEAVE;
	}
	return enters && leaves && store_begin_ns(store) != TIME_NONE;
}

void rows_note_unseen_interrupts(const Store *store, Table *table)
{
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		const Meaning *meaning = &store_class(store, i)->meaning;
		if (meaning->role == ROLE_IRQ_ENTRY || meaning->role == ROLE_SOFTIRQ_ENTRY ||
		    (meaning->role == ROLE_WAKEUP && (meaning->role_slots.members[SLOT_STATE] >= 0 ||
		                                      meaning->runner_slots.members[SLOT_STATE] >= 0)))
			return;
	}
	table_note(table, "a wake-up by an interrupt looks like one by the thread that it interrupted; "
	                  "record irq_handler_* and irq_softirq_* too");
}

bool rows_lack_events(const char *names, const char *options, GError **error)
{
	return td_fail(error, TD_ERROR_INPUT,
	               "this report needs %s events with times, which the trace lacks; record them, with "
	               "tracedeck by %s",
	               names, options);
}

bool rows_check_switches(const Store *store, GError **error)
{
	return rows_have_role(store, ROLE_SWITCH) ||
	       rows_lack_events("sched_switch", "--probes sched", error);
}

bool rows_check_wakeups(const Store *store, GError **error)
{
	return (rows_have_role(store, ROLE_SWITCH) && rows_have_role(store, ROLE_WAKEUP)) ||
	       rows_lack_events("sched_switch and sched_waking", "--probes sched", error);
}
