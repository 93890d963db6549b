#include "recorder/spec/prototype.h"

#include "module/arch.h"

#include <inttypes.h>

static bool is_decoration(const char *word)
{
	static const char *const words[] = { "static",   "extern",     "inline", "noinline",
		                             "notrace",  "asmlinkage", "const",  "volatile",
		                             "register", "noinstr",    NULL };
	bool is_integer = g_regex_match_simple("^__(u|s|be|le|sum)\\d+$|_t$", word, G_REGEX_RAW, 0);
	return !*word || g_strv_contains(words, word) || (g_str_has_prefix(word, "__") && !is_integer);
}

/* A type that only the source knows keeps its name, for the comments, and has no tag. */
static const CType *parse_type(Kernel *kernel, const char *module, const char *text, bool is_array)
{
	Arena *arena = kernel_arena(kernel);
	g_autoptr(GString) name = g_string_new(NULL);
	g_auto(GStrv) words = g_strsplit_set(text, " *", 0);
	for (char **word = words; *word; word++)
		if (!is_decoration(*word) || g_str_equal(name->str, "struct"))
			g_string_append_printf(name, "%s%s", name->len ? " " : "", *word);
	const CType *known = kernel_type(kernel, module, name->str);
	CType *base = ctype_copy(arena, known               ? known
	                                : strchr(text, '*') ? &ctype_void
	                                                    : ctype_integer(8, false));
	base->name = arena_printf(arena, "%s", name->str);
	base->is_const = strstr(text, "const ") != NULL;
	const CType *type = is_array ? ctype_pointer_to(arena, base) : base;
	for (const char *star = text; (star = strchr(star, '*')); star++)
		type = ctype_pointer_to(arena, type);
	return type;
}

static bool add_parameter(Kernel *kernel, const char *text, Location *location)
{
	Arena *arena = kernel_arena(kernel);
	if (g_str_equal(text, "void") || g_str_equal(text, "...") || !*text)
		return true;
	g_auto(GStrv) callback = g_regex_split_simple("\\(\\s*\\*\\s*(\\w+)\\s*\\)", text, G_REGEX_RAW, 0);
	g_auto(GStrv) plain =
	        g_regex_split_simple("^(.+?[ *])(\\w+)\\s*(\\[[^]]*\\])?$", text, G_REGEX_RAW, 0);
	Variable parameter;
	if (callback[1]) {
		CType function = { .kind = CTYPE_FUNCTION,
			           .target = parse_type(kernel, location->module, callback[0], false) };
		parameter = (Variable){ .name = arena_printf(arena, "%s", callback[1]),
			                .type = ctype_pointer_to(arena, ctype_copy(arena, &function)) };
	} else if (plain[1]) {
		parameter = (Variable){ .name = arena_printf(arena, "%s", plain[2]),
			                .type = parse_type(kernel, location->module, plain[1],
			                                   strchr(text, '[')) };
	} else {
		return false;
	}
	g_array_append_val(location->variables, parameter);
	return true;
}

bool prototype_parse(Kernel *kernel, const char *text, Location *location)
{
	g_autofree char *opening = g_strdup_printf("\\b\\Q%s\\E\\s*\\(", location->function);
	g_auto(GStrv) halves = g_regex_split_simple(opening, text, G_REGEX_RAW, 0);
	if (g_strv_length(halves) != 2)
		return false;
	int depth = 0;
	for (char *start = halves[1], *at = start; *at; at++) {
		depth += (*at == '(') - (*at == ')');
		if (depth > 0 || (depth == 0 && *at != ','))
			continue;
		*at = '\0';
		if (!add_parameter(kernel, g_strstrip(start), location))
			break;
		if (depth < 0) {
			location->result = parse_type(kernel, location->module, halves[0], false);
			location_assign_parameters(location);
			return true;
		}
		start = at + 1;
	}
	g_array_set_size(location->variables, 0);
	return false;
}

char *prototype_argument(const Variable *parameter)
{
	static const uint8_t registers[] = TD_ARCH_ARGUMENTS;
	if (!ctype_is_scalar(parameter->type))
		return NULL;
	if (parameter->home == HOME_MEMORY)
		return g_strdup_printf("*(u64 *)($sp + %" PRId64 ")", parameter->offset);
	for (int i = 0; i < 6; i++)
		if (registers[i] == parameter->word)
			return g_strdup_printf("$arg%d", i + 1);
	return NULL;
}

char *prototype_cast(const CType *type)
{
	if (type->kind == CTYPE_POINTER && (type->target->tag || type->target->is_char))
		return g_strconcat(type->target->name, " *", NULL);
	if (type->kind == CTYPE_POINTER)
		return g_strdup("void *");
	return g_strdup(type->kind == CTYPE_ENUM ? type->name
	                                         : ctype_integer(type->size, type->is_signed)->name);
}
