#include "analysis/explain.h"

#include "base/text.h"
#include "query/format.h"
#include "source/symbols.h"

#define MAX_ERRNO 4095
#define FIRST_KERNEL_ERRNO 512

void explain_text(GString *out, const FieldEntry *entry, Value value)
{
	Type shown = *value.type;
	if (entry && entry->base)
		shown.base = entry->base;
	format_value_text(out, (Value){ &shown, value.bytes });
}

const char *explain_errno(int64_t result)
{
	/* These never reach a program, so the C library does not name them. */
	static const char *const in_kernel[] = { "ERESTARTSYS", "ERESTARTNOINTR",        "ERESTARTNOHAND",
		                                 "ENOIOCTLCMD", "ERESTART_RESTARTBLOCK", "EPROBE_DEFER" };
	if (result >= 0 || result < -MAX_ERRNO)
		return NULL;
	size_t own = -result - FIRST_KERNEL_ERRNO;
	return own < G_N_ELEMENTS(in_kernel) ? in_kernel[own] : strerrorname_np((int)-result);
}

static char *name_flags(const GArray *flags, uint64_t bits)
{
	g_autoptr(GString) names = g_string_new(NULL);
	uint64_t named = 0;
	for (unsigned i = 0; i < flags->len; i++) {
		const NamedBits *flag = &g_array_index(flags, NamedBits, i);
		if ((bits & flag->mask) != flag->value || (flag->mask & ~named) == 0)
			continue;
		g_string_append(g_string_append(names, names->len ? "|" : ""), flag->label);
		named |= flag->mask;
	}
	if (names->len && (bits & ~named))
		text_append_hex(g_string_append_c(names, '|'), bits & ~named);
	return names->len ? g_strdup(names->str) : NULL;
}

char *explain_note(const Dictionary *dictionary, const FieldEntry *entry, Value value)
{
	if (value.type->kind != TYPE_INTEGER)
		return NULL;
	uint64_t bits = value_bits(value), width = UINT64_MAX >> (64 - value.type->bits);
	for (unsigned i = 0; entry && !value.type->is_enum && i < entry->enums->len; i++) {
		const NamedBits *item = &g_array_index(entry->enums, NamedBits, i);
		if ((bits & item->mask & width) == (item->value & width))
			return g_strdup(item->label);
	}
	if (entry && entry->flags->len)
		return name_flags(entry->flags, bits & width);
	if (entry && entry->as == FIELD_AS_ERRNO)
		return g_strdup(explain_errno((int64_t)bits));
	return entry && entry->as == FIELD_AS_SYMBOL ? symbols_describe(dictionary_symbols(dictionary), bits)
	                                             : NULL;
}
