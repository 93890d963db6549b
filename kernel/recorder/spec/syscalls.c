#include "recorder/spec/syscalls.h"

#include "base/text.h"
#include "module/arch.h"
#include "recorder/spec/plan_point.h"

#include <sys/syscall.h>

/* A number that the headers lack stays a macro's name, and that call is left out. */
#define CALL_AS(name, event_name, parameters) { #name, #event_name, G_STRINGIFY(__NR_##name), parameters },
#define CALL(name, parameters) { #name, #name, G_STRINGIFY(__NR_##name), parameters },

static const struct {
	const char *name;
	const char *event_name;
	const char *number;
	const char *parameters;
} calls[] = {
#include "recorder/spec/syscalls.def"
};

static void add_parameter(Syscall *call, Variable parameter, size_t position)
{
	static const uint8_t at_entry[] = TD_ARCH_SYSCALL_ARGUMENTS,
	                     at_exit[] = TD_ARCH_SYSCALL_EXIT_ARGUMENTS;
	parameter.home = HOME_INPUT;
	parameter.word = at_entry[position];
	g_array_append_val(call->entry->variables, parameter);
	parameter.word = at_exit[position];
	g_array_append_val(call->exit->variables, parameter);
}

static Syscall syscall_new(Arena *arena, int number, const char *name)
{
	Syscall call = { number, location_new(arena, name, NULL), location_new(arena, name, NULL) };
	call.entry->result = call.exit->result = ctype_integer(8, true);
	return call;
}

static void add_parameters(Arena *arena, Syscall *call, const char *declarations)
{
	char *rest = (char *)arena_printf(arena, "%s", declarations);
	for (size_t position = 0; rest && *rest; position++) {
		Variable parameter = { .is_output = g_str_has_prefix(g_strchug(rest), "out ") };
		rest += parameter.is_output ? strlen("out ") : 0;
		const char *type = strsep(&rest, " ");
		parameter.name = strsep(&rest, ",");
		parameter.type = *type == 'p'     ? &ctype_address
		                 : type[1] == 't' ? &ctype_text
		                                  : ctype_builtin(type);
		bool is_swapped =
		        TD_ARCH_CLONE_TLS_FIRST ? call->number == __NR_clone && position >= 3 : false;
		add_parameter(call, parameter, is_swapped ? 7 - position : position);
	}
}

GArray *syscalls_match(Arena *arena, const char *pattern)
{
	GArray *found = g_array_new(false, false, sizeof(Syscall));
	g_autoptr(GPatternSpec) glob = g_pattern_spec_new(pattern);
	for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
		if (!g_ascii_isdigit(*calls[i].number) ||
		    !(g_pattern_spec_match_string(glob, calls[i].name) ||
		      g_pattern_spec_match_string(glob, calls[i].event_name)))
			continue;
		Syscall call = syscall_new(arena, (int)g_ascii_strtoll(calls[i].number, NULL, 10),
		                           calls[i].event_name);
		add_parameters(arena, &call, calls[i].parameters);
		g_array_append_val(found, call);
	}
	return found;
}

Syscall syscalls_unknown(Arena *arena)
{
	Syscall call = syscall_new(arena, PLAN_OTHER_SYSCALLS, "unknown");
	Variable id = { .name = "id",
		        .type = ctype_integer(4, true),
		        .home = HOME_INPUT,
		        .word = TD_ARCH_SYSCALL_NUMBER };
	g_array_append_val(call.entry->variables, id);
	g_array_append_val(call.exit->variables, id);
	return call;
}

char *syscalls_suggest(const char *name)
{
	const char *names[G_N_ELEMENTS(calls)];
	for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
		names[i] = calls[i].name;
	return text_suggestion(name, names, G_N_ELEMENTS(calls));
}
