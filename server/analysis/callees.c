#include "analysis/callees.h"

#include "analysis/calls.h"

typedef struct {
	uint64_t scope, number;
} CalleeKey;

static guint hash_key(const void *data)
{
	const CalleeKey *key = data;
	return (guint)((key->scope * 31 + key->number) * 0x9e3779b97f4a7c15 >> 32);
}

static gboolean equal_keys(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(CalleeKey)) == 0;
}

void callees_init(Callees *callees)
{
	callees->by_class = g_array_new(false, true, sizeof(uint32_t));
	callees->by_fields = g_hash_table_new_full(hash_key, equal_keys, g_free, NULL);
}

void callees_clear(Callees *callees)
{
	g_array_unref(callees->by_class);
	g_hash_table_unref(callees->by_fields);
}

static Cause cause_of_interrupt(const Event *entry, CallKind kind)
{
	/* The names of soft interrupts, and those that common drivers give their lines. */
	static const struct {
		const char *pattern;
		Cause cause;
	} known[] = {
		{ "*TIMER", CAUSE_TIMER },       { "*timer*", CAUSE_TIMER },
		{ "BLOCK", CAUSE_DISK },         { "nvme*", CAUSE_DISK },
		{ "ahci*", CAUSE_DISK },         { "ata_*", CAUSE_DISK },
		{ "virtio*-req.*", CAUSE_DISK }, { "NET_*", CAUSE_NETWORK },
		{ "eth*", CAUSE_NETWORK },       { "enp*", CAUSE_NETWORK },
		{ "iwlwifi*", CAUSE_NETWORK },   { "virtio*put.*", CAUSE_NETWORK },
	};
	g_autofree char *name = calls_name(entry, kind);
	for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
		if (g_pattern_match_simple(known[i].pattern, name))
			return known[i].cause;
	return CAUSE_INTERRUPT;
}

static bool may_send(const char *syscall)
{
	static const char *const others[] = { "write",    "writev", "splice", "connect",
		                              "shutdown", "close",  NULL };
	return g_str_has_prefix(syscall, "send") || g_strv_contains(others, syscall);
}

static uint32_t add_callee(Chronicle *chronicle, const Frame *frame, const Event *entry)
{
	const char *syscall = frame->kind == CALL_SYSCALL ? calls_syscall_name(entry) : NULL;
	Callee callee = {
		.rank = entry->rank,
		.address = frame->address,
		.class_index = frame->class_index,
		.kind = frame->kind,
		.is_sleep = syscall && g_str_has_suffix(syscall, "nanosleep"),
		.may_send = syscall && may_send(syscall),
		.never_returns = syscall && g_str_has_suffix(syscall, "sigreturn"),
		.cause = frame->kind > CALL_SYSCALL ? cause_of_interrupt(entry, frame->kind) : CAUSE_UNKNOWN,
	};
	return g_array_append_val(chronicle->tables[TABLE_CALLEES], callee)->len - 1;
}

/* An address means one function within one program of one process. */
static CalleeKey key_of_function(const Frame *frame, const Thread *thread)
{
	uint64_t process = thread->pid == ID_NONE ? thread->tid : thread->pid;
	return (CalleeKey){ process << 32 | (thread->comm ? g_str_hash(thread->comm) : 0), frame->address };
}

uint64_t callees_number(const Event *entry)
{
	Slots slots;
	slots_read(&slots, &entry->class->meaning.role_slots, entry->fields);
	uint64_t number = slot_integer(&slots, SLOT_NUMBER, 0);
	size_t length;
	const char *name = slot_string(&slots, SLOT_NAME, &length);
	for (size_t i = 0; i < length; i++)
		number = number * 0x100000001b3 + (uint8_t)name[i];
	return number;
}

uint32_t callees_look_up(Callees *callees, Chronicle *chronicle, const Frame *frame, const Event *entry)
{
	if (frame->kind <= CALL_SYSCALL && !frame->address && !calls_are_numbered(entry->class)) {
		if (callees->by_class->len <= frame->class_index)
			g_array_set_size(callees->by_class, frame->class_index + 1);
		return g_array_index(callees->by_class, uint32_t, frame->class_index) =
		               add_callee(chronicle, frame, entry);
	}
	CalleeKey key = frame->address ? key_of_function(frame, entry->thread)
	                               : (CalleeKey){ ~(uint64_t)entry->class->index, callees_number(entry) };
	uint32_t callee = GPOINTER_TO_UINT(g_hash_table_lookup(callees->by_fields, &key));
	if (!callee)
		g_hash_table_insert(callees->by_fields, g_memdup2(&key, sizeof key),
		                    GUINT_TO_POINTER(callee = add_callee(chronicle, frame, entry)));
	return callee;
}
