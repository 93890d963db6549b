#include "recorder/spec/parameters.h"

enum {
	MAX_RECORD_BYTES = 64,
	MAX_ARRAY_BYTES = 256
};

static bool has_part(const char *name, const char *const *parts)
{
	for (; *parts; parts++)
		if (strstr(name, *parts))
			return true;
	return false;
}

/* C has one type for strings and buffers; the kernel's habits of naming tell them apart. */
static bool is_string(const Variable *parameter, const Variable *next)
{
	static const char *const string_names[] = { "name", "path", "str", "fmt", "comm", NULL };
	static const char *const buffer_names[] = { "buf", "data", NULL };
	static const char *const size_names[] = { "count", "len", "size", "bytes", NULL };
	if (has_part(parameter->name, buffer_names))
		return false;
	bool has_size = next && next->type->kind == CTYPE_INTEGER && has_part(next->name, size_names);
	if (has_part(parameter->name, string_names))
		return parameter->type->target->is_const || !has_size;
	return parameter->type->target->is_const && !has_size;
}

static const char *base_for(const Variable *parameter)
{
	static const char *const bit_names[] = { "flag", "mask", "prot", "gfp", NULL };
	static const char *const address_names[] = { "addr", "start", "end", "brk", "call_site", NULL };
	if (!g_strcmp0(parameter->type->name, "umode_t"))
		return "8";
	bool is_word = parameter->type->size == 8 && !parameter->type->is_signed;
	return has_part(parameter->name, bit_names) || (is_word && has_part(parameter->name, address_names))
	               ? "16"
	               : NULL;
}

xmlNode *parameters_add_field(xmlNode *parent, const Location *location, guint index)
{
	const Variable *parameter = &g_array_index(location->variables, Variable, index);
	const CType *type = parameter->type;
	bool is_large = type->size > (type->kind == CTYPE_ARRAY ? MAX_ARRAY_BYTES : MAX_RECORD_BYTES) ||
	                (type->kind == CTYPE_ARRAY && !ctype_is_scalar(type->target)) ||
	                (type->kind == CTYPE_INTEGER && !ctype_is_scalar(type));
	if (!type->size || ((is_large || type->kind == CTYPE_ARRAY) && parameter->home != HOME_MEMORY))
		return NULL;
	bool is_file_name = type->kind == CTYPE_POINTER && ctype_refers_to(type, "struct filename");
	const char *name = parameter->name;
	g_autofree char *from = is_file_name ? g_strdup_printf("%s ? %s->name : NULL", name, name)
	                                     : g_strconcat(is_large ? "&" : "", name, NULL);
	xmlNode *field = node_add(parent, "field", "name", g_str_equal(name, "marks") ? "marks_" : name,
	                          "from", from, NULL);
	if (is_file_name)
		dom_set(field, "as", "kernel-string");
	else if (type->kind == CTYPE_POINTER && type->target->is_char)
		dom_set(field, "as",
		        is_string(parameter, index + 1 < location->variables->len ? parameter + 1 : NULL)
		                ? "string"
		                : "address");
	else if (type->kind == CTYPE_INTEGER && type->size > 1 && base_for(parameter))
		dom_set(field, "base", base_for(parameter));
	return field;
}

xmlNode *parameters_add_result(xmlNode *parent, const Location *location)
{
	const CType *type = location->result;
	if (type && (!type->size || type->size > 8))
		return NULL;
	xmlNode *field = node_add(parent, "field", "name", "ret", "from", "$return", NULL);
	if (type && type->kind == CTYPE_INTEGER && type->is_signed && type->size >= 4)
		dom_set(field, "as", "errno");
	else if (type && type->kind == CTYPE_POINTER && type->target->is_char && !type->target->is_const)
		dom_set(field, "as", "address");
	return field;
}

void parameters_add_raw(xmlNode *parent)
{
	for (char name[] = "$arg1"; name[4] <= '6'; name[4]++)
		node_add(parent, "field", "name", name + 1, "from", name, "base", "16", NULL);
}
