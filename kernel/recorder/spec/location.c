#include "recorder/spec/location.h"

#include "module/arch.h"

Location *location_new(Arena *arena, const char *function, const char *module)
{
	Location *location = arena_alloc(arena, sizeof(*location));
	location->function = location->symbol = arena_printf(arena, "%s", function);
	location->module = module ? arena_printf(arena, "%s", module) : NULL;
	location->variables = arena_array(arena, sizeof(Variable));
	return location;
}

int location_compare(const void *a, const void *b)
{
	return strcmp((*(Location *const *)a)->function, (*(Location *const *)b)->function);
}

void location_assign_parameters(Location *location)
{
	static const uint8_t registers[] = TD_ARCH_ARGUMENTS;
	size_t next = location->result->size > 16 ? TD_ARCH_RESULT_POINTER_ARGUMENTS : 0;
	int64_t stack_offset = TD_ARCH_STACK_ARGUMENTS;
	for (guint i = 0; i < location->variables->len; i++) {
		Variable *parameter = &g_array_index(location->variables, Variable, i);
		bool is_reference = TD_ARCH_LARGE_BY_REFERENCE ? parameter->type->size > 16 : false;
		size_t words = is_reference ? 1 : (parameter->type->size + 7) / 8;
		if (!words) {
			parameter->home = HOME_CONSTANT;
		} else if (words <= 2 && next + words <= G_N_ELEMENTS(registers)) {
			parameter->home = is_reference ? HOME_MEMORY : HOME_INPUT;
			parameter->word = registers[next];
			parameter->high_word = registers[next + words - 1];
			next += words;
		} else {
			parameter->home = is_reference ? HOME_NONE : HOME_MEMORY;
			parameter->word = TD_ARCH_SP;
			parameter->offset = stack_offset;
			stack_offset += 8 * (int64_t)words;
		}
	}
}

char *location_prototype(const Location *location)
{
	if (!location->result)
		return g_strconcat(location->function, "(?)", NULL);
	g_autoptr(GString) call = g_string_new(location->function);
	for (guint i = 0; i < location->variables->len; i++) {
		const Variable *parameter = &g_array_index(location->variables, Variable, i);
		g_autofree char *declaration = ctype_declare(parameter->type, parameter->name);
		g_string_append_printf(call, "%s%s", i ? ", " : "(", declaration);
	}
	g_string_append(call, location->variables->len ? ")" : "(void)");
	return ctype_declare(location->result, call->str);
}
