#include "store/type.h"

static const char *const kind_names[] = {
	[TYPE_BOOL] = "bool",     [TYPE_INTEGER] = "integer", [TYPE_REAL] = "real",
	[TYPE_STRING] = "string", [TYPE_STRUCT] = "struct",   [TYPE_VARIANT] = "variant",
	[TYPE_ARRAY] = "array",   [TYPE_OPTION] = "option",
};

static bool malformed(GError **error)
{
	return td_fail(error, TD_ERROR_INPUT, "a field's type description is malformed");
}

static bool read_labels(Type *type, const json_t *labels, GError **error)
{
	type->is_enum = labels != NULL;
	type->labels = g_new0(Label, json_array_size(labels));
	for (size_t i = 0; i < json_array_size(labels); i++) {
		const char *name;
		json_int_t low, high;
		if (json_unpack(json_array_get(labels, i), "[sII]", &name, &low, &high) != 0)
			return malformed(error);
		type->labels[type->label_count++] = (Label){ g_strdup(name), low, high };
	}
	return true;
}

static bool read_members(Type *type, const json_t *members, GError **error)
{
	type->members = g_new0(Member, json_array_size(members));
	for (size_t i = 0; i < json_array_size(members); i++) {
		const char *name;
		json_t *description;
		if (json_unpack(json_array_get(members, i), "[so]", &name, &description) != 0)
			return malformed(error);
		Type *member = type_from_json(description, error);
		if (!member)
			return false;
		type->members[type->member_count++] = (Member){ g_strdup(name), member };
	}
	return true;
}

static bool read_type(Type *type, const json_t *description, GError **error)
{
	const char *kind;
	int is_signed = false, base = 10, bits = 64;
	json_t *labels = NULL, *members = NULL, *item = NULL;
	if (json_unpack((json_t *)description, "{ss s?b s?i s?i s?o s?o s?o}", "kind", &kind, "signed",
	                &is_signed, "base", &base, "bits", &bits, "labels", &labels, "members", &members,
	                "item", &item) != 0)
		return malformed(error);
	while (!g_str_equal(kind, kind_names[type->kind]))
		if (++type->kind == G_N_ELEMENTS(kind_names))
			return malformed(error);
	type->is_signed = is_signed;
	type->has_flags = json_is_true(json_object_get(description, "flags"));
	type->base = base;
	type->bits = CLAMP(bits, 1, 64);
	if (type->kind == TYPE_ARRAY || type->kind == TYPE_OPTION)
		return (type->item = type_from_json(item, error)) != NULL;
	return read_labels(type, labels, error) && read_members(type, members, error);
}

Type *type_from_json(const json_t *description, GError **error)
{
	g_autoptr(Type) type = g_new0(Type, 1);
	return read_type(type, description, error) ? g_steal_pointer(&type) : NULL;
}

void type_free(Type *type)
{
	if (!type)
		return;
	for (uint32_t i = 0; i < type->label_count; i++)
		g_free(type->labels[i].name);
	for (uint32_t i = 0; i < type->member_count; i++) {
		g_free(type->members[i].name);
		type_free(type->members[i].type);
	}
	g_free(type->labels);
	g_free(type->members);
	type_free(type->item);
	g_free(type);
}

int type_member_index(const Type *type, const char *name)
{
	for (uint32_t i = 0; i < type->member_count; i++)
		if (g_str_equal(type->members[i].name, name))
			return i;
	return -1;
}

static bool label_applies(const Type *type, const Label *label, uint64_t bits)
{
	if (type->has_flags)
		return label->low < 64 &&
		       (bits & UINT64_MAX << label->low & UINT64_MAX >> (63 - MIN(label->high, 63)));
	return range_holds(label->low, label->high, bits);
}

const char *type_next_label(const Type *type, uint64_t bits, uint32_t *position)
{
	while (*position < type->label_count) {
		const Label *label = &type->labels[(*position)++];
		if (!label_applies(type, label, bits))
			continue;
		while (*position < type->label_count &&
		       g_str_equal(type->labels[*position].name, label->name))
			(*position)++;
		return label->name;
	}
	return NULL;
}
