#include "analysis/calls.h"

#include "store/syscall_numbers.h"

static CallRule rule_for(bool enters, CallKind kind)
{
	return (CallRule){ .step = enters ? CALL_STEP_ENTER : CALL_STEP_LEAVE, .kind = kind };
}

static CallRule rule_of(const EventClass *class)
{
	Role role = class->meaning.role;
	if (role == ROLE_IRQ_ENTRY || role == ROLE_IRQ_EXIT)
		return rule_for(role == ROLE_IRQ_ENTRY, CALL_IRQ);
	if (role == ROLE_SOFTIRQ_ENTRY || role == ROLE_SOFTIRQ_EXIT)
		return rule_for(role == ROLE_SOFTIRQ_ENTRY, CALL_SOFTIRQ);
	if (role == ROLE_USER_ENTRY || role == ROLE_USER_RETURN)
		return (CallRule){ role == ROLE_USER_ENTRY ? CALL_STEP_ENTER : CALL_STEP_LEAVE, CALL_FUNCTION,
			           0, true };
	SiteKind kind = class->site.kind;
	if (kind == SITE_SYSCALL_ENTRY || kind == SITE_SYSCALL_EXIT)
		return rule_for(kind == SITE_SYSCALL_ENTRY, CALL_SYSCALL);
	if (kind == SITE_FUNCTION_ENTRY)
		return (CallRule){ .step = CALL_STEP_PASS, .kind = CALL_FUNCTION };
	return kind == SITE_FUNCTION_RETURN ? rule_for(false, CALL_FUNCTION) : (CallRule){ 0 };
}

CallRule *calls_make_rules(const Store *store)
{
	uint32_t count = store_class_count(store);
	CallRule *rules = g_new(CallRule, count);
	g_autoptr(GHashTable) callees = g_hash_table_new(g_str_hash, g_str_equal);
	g_autofree bool *returns = g_new0(bool, count + 1); /* by callee */
	for (uint32_t i = 0; i < count; i++) {
		char *symbol = store_class(store, i)->site.symbol;
		CallRule *rule = &rules[i];
		*rule = rule_of(store_class(store, i));
		if (!symbol || rule->step == CALL_STEP_NONE || rule->kind > CALL_SYSCALL)
			continue;
		if (!g_hash_table_contains(callees, symbol))
			g_hash_table_insert(callees, symbol, GUINT_TO_POINTER(i + 1));
		rule->callee = GPOINTER_TO_UINT(g_hash_table_lookup(callees, symbol));
		returns[rule->callee] |= rule->step == CALL_STEP_LEAVE && rule->kind == CALL_FUNCTION;
	}
	for (uint32_t i = 0; i < count; i++)
		if (rules[i].step == CALL_STEP_PASS && returns[rules[i].callee])
			rules[i].step = CALL_STEP_ENTER;
	return rules;
}

static G_NO_INLINE bool read_stated_context(const Event *event, Context *context)
{
	const Meaning *meaning = &event->class->meaning;
	int32_t member = meaning->runner_slots.members[SLOT_STATE];
	if (member < 0)
		return false;
	Value value = value_member_at(event->context, member);
	const char *label = type_next_label(value.type, value_bits(value), &(uint32_t){ 0 });
	for (*context = 0; label && *context < CONTEXT_COUNT; (*context)++)
		if (g_str_equal(label, context_name(*context)))
			return true;
	return false;
}

Context calls_context(State *state, const CallRule *rule, const Event *event)
{
	Context context;
	if (rule->by_address)
		return CONTEXT_TASK;
	if (rule->step != CALL_STEP_NONE && rule->kind != CALL_FUNCTION)
		return rule->kind == CALL_IRQ       ? CONTEXT_HARDIRQ
		       : rule->kind == CALL_SOFTIRQ ? CONTEXT_SOFTIRQ
		                                    : CONTEXT_TASK;
	if (read_stated_context(event, &context))
		return context;
	return event->cpu == ID_NONE ? CONTEXT_TASK : state_cpu_context(state_cpu(state, event->cpu));
}

uint32_t *calls_stack(State *state, Context context, uint32_t task, int32_t cpu)
{
	if (context == CONTEXT_TASK)
		return task == INDEX_NONE ? NULL : &state_task(state, task)->frame;
	return cpu == ID_NONE ? NULL : &state_cpu(state, cpu)->frames[context];
}

/* 0 if the event does not say. */
static G_NO_INLINE uint64_t address_of(const Event *event)
{
	Slots slots;
	slots_read(&slots, &event->class->meaning.role_slots, event->fields);
	return slot_integer(&slots, SLOT_ADDRESS, 0);
}

uint32_t calls_find_entry(const State *state, uint32_t stack, const CallRule *rule, const Event *event)
{
	uint64_t address = rule->by_address ? address_of(event) : 0;
	for (; stack != INDEX_NONE; stack = state_frame(state, stack)->caller) {
		const Frame *frame = state_frame(state, stack);
		/* What is open in the kernel lies above all that is open in user space. */
		if (frame->address && !rule->by_address)
			return INDEX_NONE;
		if (rule->by_address ? frame->address && (!address || frame->address == address)
		                     : calls_fits(rule, frame))
			break;
	}
	return stack;
}

/* Ends the calls that the event shows to have ended unseen, as rt_sigreturn always does. */
static void end_stale_calls(State *state, uint32_t *stack, const CallRule *rule, const Event *event)
{
	while (rule->by_address && *stack != INDEX_NONE && !state_frame(state, *stack)->address)
		state_pop_frames(state, stack, *stack, NULL);
	/* These do not nest. */
	if (*stack != INDEX_NONE && (rule->kind == CALL_SYSCALL || rule->kind == CALL_SOFTIRQ)) {
		uint32_t stale = calls_find_entry(state, *stack, &(CallRule){ .kind = rule->kind }, event);
		if (stale != INDEX_NONE)
			state_pop_frames(state, stack, stale, NULL);
	}
}

/* After an exec, the old program's functions never return. */
static void note_syscall(State *state, Task *task)
{
	task->knows_mode = true;
	const Frame *top = task->frame == INDEX_NONE ? NULL : state_frame(state, task->frame);
	if (top && top->address && task->exec_rank != RANK_NONE && top->entry_rank < task->exec_rank)
		state_pop_frames(state, &task->frame, INDEX_NONE, NULL);
}

__attribute__((flatten)) void calls_apply(State *state, uint32_t task, const CallRule *rule,
                                          const Event *event)
{
	Context context = rule->kind == CALL_SYSCALL ? CONTEXT_TASK : calls_context(state, rule, event);
	uint32_t *stack = calls_stack(state, context, task, event->cpu);
	if (!stack)
		return;
	uint32_t entry =
	        rule->step == CALL_STEP_LEAVE ? calls_find_entry(state, *stack, rule, event) : INDEX_NONE;
	if (entry != INDEX_NONE)
		state_pop_frames(state, stack, entry, event);
	else
		end_stale_calls(state, stack, rule, event);
	if (rule->kind == CALL_SYSCALL)
		note_syscall(state, state_task(state, task));
	if (rule->step != CALL_STEP_ENTER)
		return;
	Frame *frame = calls_enter(state, stack, rule, event->class->index, event->rank, event->time_ns);
	frame->address = rule->by_address ? MAX(address_of(event), 1) : 0;
	if (state->listener.call_begun)
		state->listener.call_begun(state, frame, context, task, event, state->listener.data);
}

const char *call_kind_name(CallKind kind)
{
	static const char *const names[] = { "function", "syscall", "irq", "softirq" };
	return names[kind];
}

/* "local_timer" of x86_irq_vectors_local_timer_entry or irq_vectors:local_timer_exit. */
static char *vector_name(const char *event_name)
{
	const char *start = strstr(event_name, "irq_vectors") + strlen("irq_vectors_");
	return g_strndup(start, MAX(strrchr(event_name, '_') - start, 0));
}

const char *calls_syscall_name(const Event *event)
{
	const EventClass *class = event->class;
	if (!calls_are_numbered(class))
		return class->site.symbol;
	Slots slots;
	slots_read(&slots, &class->meaning.role_slots, event->fields);
	return syscall_number_name(slot_integer(&slots, SLOT_NUMBER, -1),
	                           json_string_value(json_object_get(class->environment, "machine")));
}

char *calls_name(const Event *event, CallKind kind)
{
	static const char *const softirqs[] = { "HI",       "TIMER",   "NET_TX", "NET_RX",  "BLOCK",
		                                "IRQ_POLL", "TASKLET", "SCHED",  "HRTIMER", "RCU" };
	Role role = event->class->meaning.role;
	if (role == ROLE_USER_ENTRY || role == ROLE_USER_RETURN)
		return address_of(event) ? g_strdup_printf("0x%jx", (uintmax_t)address_of(event)) : NULL;
	if (kind <= CALL_SYSCALL)
		return g_strdup(kind == CALL_SYSCALL ? calls_syscall_name(event) : event->class->site.symbol);
	Slots slots;
	slots_read(&slots, &event->class->meaning.role_slots, event->fields);
	size_t length;
	const char *name = slot_string(&slots, SLOT_NAME, &length);
	uint64_t number = slot_integer(&slots, SLOT_NUMBER, 0);
	if (name)
		return g_strndup(name, length);
	if (kind == CALL_IRQ && strstr(event->class->name, "irq_vectors"))
		return vector_name(event->class->name);
	return kind == CALL_SOFTIRQ && number < G_N_ELEMENTS(softirqs)
	               ? g_strdup(softirqs[number])
	               : g_strdup_printf("%ju", (uintmax_t)number);
}
