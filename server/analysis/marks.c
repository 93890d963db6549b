#include "analysis/marks.h"

#define MARKS "marks"

bool marks_is_list(const char *name, const Type *type)
{
	return g_str_equal(name, MARKS) && type->kind == TYPE_ARRAY &&
	       type_member_index(type->item, "field") >= 0 && type_member_index(type->item, "problem") >= 0;
}

static const char *label_of(Value mark, const char *name)
{
	Value member;
	return value_member(mark, name, &member)
	               ? type_next_label(member.type, value_bits(member), &(uint32_t){ 0 })
	               : NULL;
}

/* Puts the mark's position in each enclosing list into the field's dotted name. */
static char *place_of(const char *field, Value mark, const Type *type)
{
	Value list;
	Children positions = value_member(mark, "item", &list) ? value_children(list) : (Children){ 0 };
	GString *place = g_string_new(NULL);
	g_auto(GStrv) names = g_strsplit(field, ".", -1);
	for (char **name = names; *name; name++) {
		g_string_append(g_string_append(place, name == names ? "" : "."), *name);
		int member = type ? type_member_index(type, *name) : -1;
		type = member < 0 ? NULL : type->members[member].type;
		if (type && type->kind == TYPE_ARRAY && children_next(&positions)) {
			g_string_append_printf(place, "[%ju]", (uintmax_t)value_bits(positions.value));
			type = type->item;
		}
	}
	return g_string_free(place, false);
}

GHashTable *marks_read(const Event *event)
{
	GHashTable *problems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	Value marks;
	if (!value_member(event->fields, MARKS, &marks) || !marks_is_list(MARKS, marks.type))
		return problems;
	for (Children mark = value_children(marks); children_next(&mark);) {
		const char *field = label_of(mark.value, "field"), *problem = label_of(mark.value, "problem");
		if (field && problem)
			g_hash_table_insert(problems, place_of(field, mark.value, event->class->fields),
			                    (void *)problem);
	}
	return problems;
}
