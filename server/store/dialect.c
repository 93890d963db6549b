#include "store/dialect.h"

#define PLAN_STRING 0x80

/* For each slot, the fields that may fill it, best first, separated by spaces. */
typedef const char *const SlotNames[SLOT_COUNT];

/* perf keeps the kernel's field names, where "pid" means the thread; LTTng and tracedeck say "tid". */
static const struct {
	const char *names; /* globs, separated by spaces */
	Role role;
	SlotNames slots;
} roles[] = {
	{ "sched_switch sched:sched_switch",
	  ROLE_SWITCH,
	  { [SLOT_TID] = "prev_tid prev_pid",
	    [SLOT_COMM] = "prev_comm",
	    [SLOT_STATE] = "prev_state",
	    [SLOT_OTHER_TID] = "next_tid next_pid",
	    [SLOT_OTHER_COMM] = "next_comm" } },
	{ "sched_waking sched_wakeup sched_wakeup_new sched:sched_waking sched:sched_wakeup "
	  "sched:sched_wakeup_new",
	  ROLE_WAKEUP,
	  { [SLOT_TID] = "tid pid",
	    [SLOT_COMM] = "comm",
	    [SLOT_CPU] = "target_cpu",
	    [SLOT_STATE] = "common_flags" } },
	{ "sched_migrate_task sched:sched_migrate_task",
	  ROLE_MIGRATE,
	  { [SLOT_TID] = "tid pid", [SLOT_COMM] = "comm", [SLOT_CPU] = "dest_cpu" } },
	{ "sched_process_fork",
	  ROLE_FORK,
	  { [SLOT_TID] = "parent_tid",
	    [SLOT_PID] = "parent_pid",
	    [SLOT_COMM] = "parent_comm",
	    [SLOT_OTHER_TID] = "child_tid",
	    [SLOT_OTHER_PID] = "child_pid",
	    [SLOT_OTHER_COMM] = "child_comm" } },
	{ "sched:sched_process_fork",
	  ROLE_FORK,
	  { [SLOT_TID] = "parent_pid",
	    [SLOT_COMM] = "parent_comm",
	    [SLOT_OTHER_TID] = "child_pid",
	    [SLOT_OTHER_COMM] = "child_comm" } },
	{ "sched_process_exec sched:sched_process_exec",
	  ROLE_EXEC,
	  { [SLOT_TID] = "tid pid", [SLOT_NAME] = "filename" } },
	{ "sched_process_exit sched:sched_process_exit",
	  ROLE_EXIT,
	  { [SLOT_TID] = "tid pid", [SLOT_COMM] = "comm" } },
	{ "lttng_statedump_process_state",
	  ROLE_THREAD_DUMP,
	  { [SLOT_TID] = "tid",
	    [SLOT_PID] = "pid",
	    [SLOT_COMM] = "name",
	    [SLOT_OTHER_PID] = "ppid",
	    [SLOT_STATE] = "status",
	    [SLOT_CPU] = "cpu",
	    [SLOT_TABLE] = "file_table_address" } },
	{ "irq_handler_entry irq:irq_handler_entry x86_irq_vectors_*_entry irq_vectors:*_entry",
	  ROLE_IRQ_ENTRY,
	  { [SLOT_NUMBER] = "irq vector", [SLOT_NAME] = "name" } },
	{ "irq_handler_exit irq:irq_handler_exit x86_irq_vectors_*_exit irq_vectors:*_exit",
	  ROLE_IRQ_EXIT,
	  { [SLOT_NUMBER] = "irq vector" } },
	{ "irq_softirq_entry softirq_entry irq:softirq_entry",
	  ROLE_SOFTIRQ_ENTRY,
	  { [SLOT_NUMBER] = "vec" } },
	{ "irq_softirq_exit softirq_exit irq:softirq_exit", ROLE_SOFTIRQ_EXIT, { [SLOT_NUMBER] = "vec" } },
	{ "*timer_expire_entry", ROLE_TIMER_ENTRY, { NULL } },
	{ "*timer_expire_exit", ROLE_TIMER_EXIT, { NULL } },
	{ "lttng_statedump_file_descriptor",
	  ROLE_DESCRIPTOR_DUMP,
	  { [SLOT_PID] = "pid",
	    [SLOT_NUMBER] = "fd",
	    [SLOT_NAME] = "filename",
	    [SLOT_STATE] = "flags",
	    [SLOT_TABLE] = "file_table_address" } },
	{ "signal_generate signal:signal_generate",
	  ROLE_SIGNAL,
	  { [SLOT_TID] = "tid pid", [SLOT_NUMBER] = "sig" } },
	{ "cpu_sample cpu-clock* task-clock* cycles* cpu-cycles*",
	  ROLE_SAMPLE,
	  { [SLOT_ADDRESS] = "ip perf_ip" } },
	{ "raw_syscalls:sys_* *syscall_entry_unknown *syscall_exit_unknown sys_unknown compat_sys_unknown",
	  ROLE_NUMBERED_SYSCALL,
	  { [SLOT_NUMBER] = "id" } },
	{ "lttng_ust_cyg_profile*:func_entry", ROLE_USER_ENTRY, { [SLOT_ADDRESS] = "addr" } },
	{ "lttng_ust_cyg_profile*:func_exit", ROLE_USER_RETURN, { [SLOT_ADDRESS] = "addr" } },
	{ "kmem_kmalloc* kmem_cache_alloc kmem_cache_alloc_node kmem:kmalloc* kmem:kmem_cache_alloc*",
	  ROLE_KERNEL_MEMORY,
	  { [SLOT_ADDRESS] = "ptr", [SLOT_NUMBER] = "bytes_alloc bytes_req", [SLOT_CALLER] = "call_site" } },
	{ "kmem_kfree kmem_cache_free kmem:kfree kmem:kmem_cache_free",
	  ROLE_KERNEL_MEMORY,
	  { [SLOT_FREED] = "ptr" } },
	{ "kmem_mm_page_alloc mm_page_alloc kmem:mm_page_alloc",
	  ROLE_KERNEL_PAGES,
	  { [SLOT_ADDRESS] = "page pfn", [SLOT_NUMBER] = "order" } },
	{ "kmem_mm_page_free mm_page_free kmem:mm_page_free",
	  ROLE_KERNEL_PAGES,
	  { [SLOT_FREED] = "page pfn" } },
	{ "*ust_libc:malloc *ust_libc:calloc *ust_libc:realloc *ust_libc:*memalign",
	  ROLE_USER_MEMORY,
	  { [SLOT_ADDRESS] = "ptr out_ptr",
	    [SLOT_NUMBER] = "size",
	    [SLOT_ITEMS] = "nmemb",
	    [SLOT_FREED] = "in_ptr" } },
	{ "*ust_libc:free", ROLE_USER_MEMORY, { [SLOT_FREED] = "ptr" } },
};

static SlotNames runner_in_context = {
	[SLOT_TID] = "tid vtid",
	[SLOT_PID] = "pid vpid",
	[SLOT_COMM] = "procname",
	[SLOT_STATE] = "context",
};
static SlotNames runner_in_fields = {
	[SLOT_TID] = "perf_tid", [SLOT_PID] = "perf_pid", [SLOT_CPU] = "perf_cpu"
};

static bool is_name(Slot slot)
{
	return slot == SLOT_COMM || slot == SLOT_OTHER_COMM || slot == SLOT_NAME;
}

static int32_t find_member(const Type *structure, const char *candidates, Slot slot)
{
	g_auto(GStrv) names = g_strsplit(candidates, " ", -1);
	for (char **name = names; *name; name++) {
		int index = type_member_index(structure, *name);
		if (index >= 0 &&
		    structure->members[index].type->kind == (is_name(slot) ? TYPE_STRING : TYPE_INTEGER))
			return index;
	}
	return -1;
}

/* A plan is for the usual structure: nothing but integers and strings before the last slot. */
static bool make_plan(SlotMap *map, const Type *structure)
{
	if (map->last_member >= SLOT_PLAN_MEMBERS)
		return false;
	for (int32_t member = 0; member <= map->last_member; member++) {
		TypeKind kind = structure->members[member].type->kind;
		if (kind != TYPE_INTEGER && kind != TYPE_STRING)
			return false;
		Slot slot = 0;
		while (slot < SLOT_COUNT && map->members[slot] != member)
			slot++;
		map->plan[member] = slot | (kind == TYPE_STRING ? PLAN_STRING : 0);
	}
	return true;
}

/* No two slots of a role may name the same field. */
static SlotMap map_slots(SlotNames names, const Type *structure)
{
	SlotMap map = { .last_member = -1 };
	for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
		map.members[slot] = names[slot] ? find_member(structure, names[slot], slot) : -1;
		map.last_member = MAX(map.last_member, map.members[slot]);
		map.filled |= (uint32_t)(map.members[slot] >= 0) << slot;
	}
	map.is_planned = make_plan(&map, structure);
	return map;
}

/* Every snapshot asks this of every class, so most patterns are ruled out by their start. */
static bool is_named(const char *name, const char *patterns)
{
	for (const char *at = patterns; *at; at += strspn(at, " ")) {
		size_t fixed = strcspn(at, " *"), length = strcspn(at, " ");
		if (strncmp(name, at, fixed) == 0) {
			g_autofree char *glob = g_strndup(at, length);
			if (g_pattern_match_simple(glob, name))
				return true;
		}
		at += length;
	}
	return false;
}

Meaning dialect_meaning(const char *name, const Type *context, const Type *fields)
{
	Meaning meaning = {
		.role_slots = map_slots((SlotNames){ NULL }, fields),
		.runner_slots = map_slots(runner_in_fields, fields),
	};
	meaning.runner_in_fields = meaning.runner_slots.last_member >= 0;
	if (!meaning.runner_in_fields)
		meaning.runner_slots = map_slots(runner_in_context, context);

	for (size_t i = 0; i < G_N_ELEMENTS(roles) && meaning.role == ROLE_NONE; i++) {
		if (!is_named(name, roles[i].names))
			continue;
		SlotMap map = map_slots(roles[i].slots, fields);
		/* An event that only shares the name says nothing about threads. */
		if ((roles[i].slots[SLOT_TID] && map.members[SLOT_TID] < 0) ||
		    (roles[i].slots[SLOT_OTHER_TID] && map.members[SLOT_OTHER_TID] < 0))
			continue;
		meaning.role = roles[i].role;
		meaning.role_slots = map;
	}
	return meaning;
}

/* Not inlined, so that the usual way needs few registers. */
static G_NO_INLINE void read_unplanned(Slots *slots, const SlotMap *map, Value structure)
{
	for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
		if (map->members[slot] < 0)
			continue;
		Value value = value_member_at(structure, map->members[slot]);
		size_t length = 0;
		slots->values[slot].text = is_name(slot) ? value_string(value, &length) : NULL;
		slots->values[slot].bits = is_name(slot) ? length : value_bits(value);
	}
}

void slots_read(Slots *slots, const SlotMap *map, Value structure)
{
	slots->filled = map->filled;
	if (G_UNLIKELY(!map->is_planned)) {
		read_unplanned(slots, map, structure);
		return;
	}
	Cursor bytes = structure.bytes;
	for (const uint8_t *step = map->plan, *end = step + map->last_member + 1; step < end; step++) {
		SlotValue *value = &slots->values[*step & ~PLAN_STRING];
		if (*step & PLAN_STRING) {
			size_t length;
			value->text = unpack_string(&bytes, &length);
			value->bits = length;
		} else {
			value->bits = unpack_integer(&bytes);
		}
	}
}
