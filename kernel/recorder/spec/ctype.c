#include "recorder/spec/ctype.h"

#include "base/text.h"

#define INTEGER(spelling, bytes, sign)                                                                       \
	.kind = CTYPE_INTEGER, .name = (spelling), .size = (bytes), .is_signed = (sign)

static const CType const_char = { INTEGER("char", 1, false), .is_char = true, .is_const = true };
static const CType integers[] = {
	{ INTEGER("u8", 1, false) },  { INTEGER("s8", 1, true) },   { INTEGER("u16", 2, false) },
	{ INTEGER("s16", 2, true) },  { INTEGER("u32", 4, false) }, { INTEGER("s32", 4, true) },
	{ INTEGER("u64", 8, false) }, { INTEGER("s64", 8, true) },
};

const CType ctype_void = { .kind = CTYPE_VOID, .name = "void" };
static const CType ctype_char = { INTEGER("char", 1, false), .is_char = true };
const CType ctype_bool = { INTEGER("bool", 1, false) };
const CType ctype_address = { .kind = CTYPE_POINTER, .size = 8, .target = &ctype_void };
const CType ctype_text = { .kind = CTYPE_POINTER, .size = 8, .target = &const_char };

const CType *ctype_integer(uint32_t size, bool is_signed)
{
	return &integers[2 * g_bit_nth_msf(CLAMP(size, 1, 8), -1) + is_signed];
}

const CType *ctype_builtin(const char *name)
{
	static const CType *const named[] = { &ctype_void, &ctype_char, &ctype_bool };
	for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
		if (g_str_equal(name, named[i]->name))
			return named[i];
	for (size_t i = 0; i < G_N_ELEMENTS(integers); i++)
		if (g_str_equal(name, integers[i].name))
			return &integers[i];

	static const char *const keywords[] = { "unsigned", "signed", "char", "short", "int", "long", NULL };
	g_auto(GStrv) words = g_strsplit(name, " ", 0);
	for (char **word = words; *word; word++)
		if (!g_strv_contains(keywords, *word))
			return NULL;
	uint32_t size = strstr(name, "long") ? 8 : strstr(name, "short") ? 2 : strstr(name, "char") ? 1 : 4;
	return *name ? ctype_integer(size, !strstr(name, "unsigned")) : NULL;
}

CType *ctype_copy(Arena *arena, const CType *type)
{
	CType *copy = arena_alloc(arena, sizeof(*copy));
	*copy = *type;
	return copy;
}

const CType *ctype_pointer_to(Arena *arena, const CType *target)
{
	return ctype_copy(arena, &(CType){ .kind = CTYPE_POINTER, .size = 8, .target = target });
}

const CType *ctype_array_of(Arena *arena, const CType *element, uint32_t count)
{
	CType array = {
		.kind = CTYPE_ARRAY, .size = element->size * count, .target = element, .count = count
	};
	return ctype_copy(arena, &array);
}

const GArray *ctype_members(const CType *type)
{
	static const GArray none;
	if (!type->members && type->load_members)
		((CType *)type)->members = type->load_members(type->source, type->id);
	return type->members ? type->members : &none;
}

bool ctype_find_member(const CType *record, const char *name, CMember *found)
{
	const GArray *members = ctype_members(record);
	for (guint i = 0; i < members->len; i++) {
		const CMember *member = &g_array_index(members, CMember, i);
		if (g_str_equal(member->name, name)) {
			*found = *member;
			return true;
		}
		if (!*member->name && member->type->kind == CTYPE_RECORD &&
		    ctype_find_member(member->type, name, found)) {
			found->bit_offset += member->bit_offset;
			return true;
		}
	}
	return false;
}

static void collect_names(const CType *record, GPtrArray *names)
{
	const GArray *members = ctype_members(record);
	for (guint i = 0; i < members->len; i++) {
		const CMember *member = &g_array_index(members, CMember, i);
		if (*member->name)
			g_ptr_array_add(names, (char *)member->name);
		else
			collect_names(member->type, names);
	}
}

char *ctype_suggest_member(const CType *record, const char *name)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	collect_names(record, names);
	return text_suggestion(name, (const char *const *)names->pdata, names->len);
}

bool ctype_is_scalar(const CType *type)
{
	return (type->kind == CTYPE_INTEGER || type->kind == CTYPE_ENUM || type->kind == CTYPE_POINTER) &&
	       type->size <= 8;
}

bool ctype_refers_to(const CType *type, const char *tag)
{
	return !g_strcmp0((type->kind == CTYPE_POINTER ? type->target : type)->tag, tag);
}

char *ctype_declare(const CType *type, const char *name)
{
	if (type->name)
		return g_strconcat(type->is_const ? "const " : "", type->name, *name ? " " : "", name, NULL);
	g_autofree char *inner = NULL;
	if (type->kind == CTYPE_FUNCTION)
		inner = g_strdup_printf("(%s)()", name);
	else if (type->kind == CTYPE_ARRAY)
		inner = g_strdup_printf("%s[%u]", name, type->count);
	else
		inner = g_strconcat("*", name, NULL);
	return ctype_declare(type->target, inner);
}

bool ctype_fail(GError **error, const CType *type, const char *complaint)
{
	g_autofree char *name = ctype_declare(type, "");
	return td_fail(error, TD_ERROR_INPUT, "'%s' %s", name, complaint);
}
