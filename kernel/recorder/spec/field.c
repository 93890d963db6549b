#include "recorder/spec/field.h"

#include "recorder/spec/expression.h"
#include "recorder/spec/labels.h"

#include <inttypes.h>

enum {
	DEFAULT_TEXT_BYTES = 1023,
	DEFAULT_BUFFER_BYTES = 64,
	FIXED_TEXT_BYTES =
	        32, /* a char array up to this size is copied whole, which is faster than a string */
	MAX_RETRIES = 8,
};

typedef struct {
	Draft *draft;
	Emitter *emitter;
	xmlNode *element; /* NULL for a member of a structure */
	const char *name;
	Operand value;
	FieldNotes notes;
} Field;

static const char *attribute(const Field *field, const char *name)
{
	return field->element ? dom_get(field->element, name) : NULL;
}

static uint8_t mark(const Field *field)
{
	return draft_mark(field->draft, field->name);
}

static bool fail_type(const Field *field, const char *complaint, GError **error)
{
	g_autofree char *type = ctype_declare(field->value.type, "");
	return td_fail(error, TD_ERROR_INPUT, "the field '%s' is a '%s', %s", field->name, type, complaint);
}

/* Leaves the address in field->value. */
static bool load_address(Field *field, GError **error)
{
	if (field->value.in_memory && field->value.type->kind == CTYPE_RECORD)
		field->value = operand_address(scope_arena(&field->draft->scope), field->value);
	if (!operand_need_scalar(scope_arena(&field->draft->scope), &field->value, error))
		return false;
	if (field->value.type->size != 8)
		return fail_type(field, "which cannot hold an address; check its expression", error);
	field->value = operand_load(field->emitter, field->value);
	return true;
}

static bool get_max(const Field *field, uint32_t limit, uint32_t *max, GError **error)
{
	*max = MIN(*max, limit);
	return !field->element || node_get_count(field->element, "max", limit, max, error);
}

static uint8_t retry_tag(const Field *field)
{
	Draft *draft = field->draft;
	if (!draft->retries || draft->retries->len == MAX_RETRIES || draft->list_depth || !field->element ||
	    !g_strcmp0(attribute(field, "as"), "kernel-string"))
		return 0;
	g_ptr_array_add(draft->retries, field->element);
	return draft->first_tag + draft->retries->len - 1;
}

static bool add_string(Field *field, GError **error)
{
	bool is_array = field->value.type->kind == CTYPE_ARRAY;
	uint32_t max = is_array && field->value.type->size ? field->value.type->size : DEFAULT_TEXT_BYTES;
	if (!get_max(field, TD_MAX_TEXT_BYTES - 1, &max, error) || !load_address(field, error))
		return false;
	emit(field->emitter, (Instruction){ .op = TD_OP_STRING,
	                                    .a = field->value.source,
	                                    .size = is_array ? 0 : retry_tag(field),
	                                    .mark = mark(field),
	                                    .n = max + 1,
	                                    .imm = field->value.offset });
	draft_declare(field->draft, "string", field->name, "");
	return true;
}

static bool add_path(Field *field, GError **error)
{
	bool is_file = ctype_refers_to(field->value.type, "struct file");
	uint32_t max = DEFAULT_TEXT_BYTES;
	if (!is_file && !ctype_refers_to(field->value.type, "struct path"))
		return fail_type(field, "but as=\"path\" needs a struct file or a struct path", error);
	if (!get_max(field, TD_MAX_TEXT_BYTES - 1, &max, error) || !load_address(field, error))
		return false;
	uint8_t base = operand_to_source(field->emitter, field->value);
	emit(field->emitter,
	     (Instruction){
	             .op = TD_OP_PATH, .a = base, .mark = mark(field), .n = max + 1, .size = is_file });
	draft_declare(field->draft, "string", field->name, "");
	return true;
}

static bool add_bytes(Field *field, GError **error)
{
	const CType *type = field->value.type;
	uint32_t size = (type->kind == CTYPE_POINTER ? type->target : type)->size;
	const char *count_text = attribute(field, "count");
	uint32_t max = count_text ? DEFAULT_BUFFER_BYTES : size;
	Operand count = operand_constant(size);
	if (!count_text && (size <= 1 || type->kind == CTYPE_INTEGER))
		return fail_type(field, "which does not say how many bytes there are; give it a count",
		                 error);
	if (!get_max(field, TD_MAX_TEXT_BYTES, &max, error) || !load_address(field, error) ||
	    (count_text && !expression_compile_scalar(&field->draft->scope, count_text, &count, error)))
		return false;
	emit(field->emitter, (Instruction){ .op = TD_OP_BYTES,
	                                    .a = field->value.source,
	                                    .b = operand_to_source(field->emitter, count),
	                                    .mark = mark(field),
	                                    .n = max,
	                                    .imm = field->value.offset });
	draft_begin_sequence(field->draft, field->name);
	draft_end_sequence(field->draft, "td_x8", field->name);
	return true;
}

static void append_integer_type(GString *tsdl, const CType *type, int base)
{
	static const char *const widths[] = { "8", "16", "32", "64" };
	g_string_append(tsdl, base == 16        ? "td_x"
	                      : base == 8       ? "td_o"
	                      : base == 2       ? "td_b"
	                      : type->is_signed ? "td_s"
	                                        : "td_u");
	g_string_append(tsdl, widths[__builtin_ctz(type->size)]);
}

static GString *scalar_tsdl(const CType *type, int base)
{
	const GArray *constants = type->kind == CTYPE_ENUM && !base ? ctype_members(type) : NULL;
	bool is_enumeration = constants && constants->len;
	GString *tsdl = g_string_new(is_enumeration ? "enum : " : "");
	append_integer_type(tsdl, type, base);
	for (guint i = 0; is_enumeration && i < constants->len; i++) {
		const CMember *constant = &g_array_index(constants, CMember, i);
		g_string_append_printf(tsdl, "%s \"%s\" = ", i ? "," : " {", constant->name);
		if (type->is_signed)
			g_string_append_printf(tsdl, "%" PRId64, constant->value);
		else
			g_string_append_printf(tsdl, "%" PRIu64,
			                       constant->value & (UINT64_MAX >> (64 - 8 * type->size)));
	}
	return g_string_append(tsdl, is_enumeration ? " }" : "");
}

static int base_of(const Field *field, const CType *type)
{
	const char *base = attribute(field, "base");
	if (base)
		return g_str_equal(base, "10") ? 0 : (int)g_ascii_strtoull(base, NULL, 10);
	return type->kind == CTYPE_POINTER || attribute(field, "flags") ? 16 : 0;
}

static bool add_number(Field *field, GError **error)
{
	if (!operand_need_scalar(scope_arena(&field->draft->scope), &field->value, error))
		return false;
	Operand value = field->value;
	uint32_t size = value.type->size;
	bool is_symbol = !g_strcmp0(field->notes.as, "symbol");
	if (is_symbol && size != 8)
		return fail_type(field, "which cannot hold an address; check its expression", error);
	if (value.in_memory && !value.bit_size && !is_symbol) {
		emit_copy(field->emitter, value.source, value.offset, size, mark(field));
	} else {
		value.is_raw &= value.bit_size || value.bit_offset;
		uint8_t source = operand_to_source(field->emitter, value);
		uint8_t failure = field->emitter->may_fail ? mark(field) : 0;
		if (is_symbol)
			emit(field->emitter,
			     (Instruction){ .op = TD_OP_SYMBOL, .a = source, .mark = failure });
		else
			emit_put(field->emitter, source, size, failure);
	}
	bool is_address = is_symbol || !g_strcmp0(attribute(field, "as"), "address");
	field->notes.base = is_address ? 16 : base_of(field, value.type);
	g_autoptr(GString) tsdl = scalar_tsdl(value.type, field->notes.base);
	draft_declare(field->draft, tsdl->str, field->name, "");
	return true;
}

static bool is_flat_array(const Operand *value)
{
	const CType *type = value->type;
	return value->in_memory && ctype_is_scalar(type->target) && type->size &&
	       type->size <= TD_MAX_TEXT_BYTES;
}

static bool add_array(Field *field, GError **error)
{
	const CType *type = field->value.type;
	if (type->target->is_char &&
	    (!type->size || type->size > FIXED_TEXT_BYTES || attribute(field, "max")))
		return add_string(field, error);
	if (!is_flat_array(&field->value))
		return fail_type(field, "which does not fit in one field; use a <list>", error);
	emit_copy(field->emitter, field->value.source, field->value.offset, type->size, mark(field));
	field->notes.base = base_of(field, type->target);
	g_autoptr(GString) tsdl = scalar_tsdl(type->target, field->notes.base);
	g_autofree char *suffix = g_strdup_printf("[%u]", type->count);
	draft_declare(field->draft, type->target->is_char ? "td_char" : tsdl->str, field->name, suffix);
	return true;
}

static bool add_by_type(Field *field, GError **error);

/* Leaves out what is no number, pointer, structure or array of numbers. */
static bool add_members(const Field *parent, Operand record, GError **error)
{
	const GArray *members = ctype_members(record.type);
	for (guint i = 0; i < members->len; i++) {
		const CMember *member = &g_array_index(members, CMember, i);
		Field field = {
			parent->draft, parent->emitter, NULL, member->name, operand_member(record, member),
			{ 0 }
		};
		CTypeKind kind = member->type->kind;
		bool fits = kind == CTYPE_ARRAY    ? is_flat_array(&field.value)
		            : kind == CTYPE_RECORD ? member->type->size > 0
		                                   : ctype_is_scalar(member->type);
		if (!*member->name ? !add_members(parent, field.value, error)
		                   : fits && !add_by_type(&field, error))
			return false;
	}
	return true;
}

static bool add_record(Field *field, GError **error)
{
	Draft *draft = field->draft;
	size_t outer_length = draft->prefix->len;
	if (!field->value.type->size)
		return fail_type(field, "whose members are not known; take its address", error);
	emitter_pin(field->emitter, field->value.source);
	g_string_append(draft->tsdl, "\t\tstruct {\n");
	g_string_append_printf(draft->prefix, "%s.", field->name);
	if (!add_members(field, field->value, error))
		return false;
	g_string_truncate(draft->prefix, outer_length);
	draft_declare(draft, "}", field->name, "");
	return true;
}

static bool add_by_type(Field *field, GError **error)
{
	const CType *type = field->value.type;
	if (type->kind == CTYPE_ARRAY)
		return add_array(field, error);
	Operand decayed = operand_decay(scope_arena(&field->draft->scope), field->value);
	type = decayed.type;
	if (type->kind == CTYPE_RECORD)
		return add_record(field, error);
	if (type->kind == CTYPE_POINTER && field->element && !attribute(field, "base")) {
		if (type->target->is_char)
			return add_string(field, error);
		if (type->target->kind == CTYPE_FUNCTION)
			field->notes.as = "symbol";
	}
	return add_number(field, error);
}

static bool add_as(Field *field, const char *as, GError **error)
{
	if (attribute(field, "count") && g_strcmp0(as, "bytes") != 0)
		return td_fail(error, TD_ERROR_INPUT,
		               "only as=\"bytes\" takes a count; use a <list> for other items");
	if (!as)
		return add_by_type(field, error);
	if (g_str_has_suffix(as, "string"))
		return add_string(field, error);
	if (g_str_equal(as, "path"))
		return add_path(field, error);
	if (g_str_equal(as, "bytes"))
		return add_bytes(field, error);
	field->notes.as = g_str_equal(as, "address") ? NULL : as;
	return add_number(field, error);
}

static const CType *find_enumeration(Scope *scope, const char *name, GError **error)
{
	g_autofree char *tag = g_strconcat("enum ", name, NULL);
	const CType *type = kernel_type(scope->kernel, scope->module, tag);
	if (!type)
		type = kernel_type(scope->kernel, scope->module, name);
	if (type && type->kind == CTYPE_ENUM)
		return type;
	td_fail(error, TD_ERROR_INPUT,
	        "the kernel has no enumeration '%s'; check the name, or list the values with <enum>", name);
	return NULL;
}

/* Applies `type` or `enum`. */
static bool convert(Field *field, GError **error)
{
	Scope *scope = &field->draft->scope;
	const char *type_name = attribute(field, "type"), *enum_name = attribute(field, "enum");
	if (!type_name && !enum_name)
		return true;
	const CType *type = enum_name ? find_enumeration(scope, enum_name, error)
	                              : expression_parse_type(scope, type_name, error);
	if (!type || !operand_need_scalar(scope_arena(scope), &field->value, error))
		return false;
	if (!ctype_is_scalar(type))
		return td_fail(error, TD_ERROR_INPUT, "type is '%s', but must be a number or a pointer",
		               type_name);
	field->value = operand_cast(field->emitter, field->value, type);
	return true;
}

static bool gather_labels(const Field *field, GString *labels, GError **error)
{
	labels_append_children(labels, field->element);
	const char *flags = attribute(field, "flags"), *set = attribute(field, "labels");
	const CType *type = flags ? find_enumeration(&field->draft->scope, flags, error) : field->value.type;
	if (type && type->kind == CTYPE_ENUM)
		labels_append_constants(labels, type, flags != NULL);
	return type && (!set || labels_append_set(labels, field->element->doc, set, error));
}

static void warn_if_missing(Field *field)
{
	const Location *location = field->draft->location;
	if (field->emitter->has_missing_value && location)
		g_ptr_array_add(field->draft->warnings,
		                g_strdup_printf("the value of '%s' is optimised out at %s+0x%" PRIx64
		                                ", so it is marked unreadable there",
		                                field->name, location->symbol, location->offset));
	field->emitter->has_missing_value = false;
}

bool field_add_value(Draft *draft, xmlNode *element, Operand value, GError **error)
{
	Field field = { draft, &draft->scope.emitter, element, dom_get(element, "name"), value, { 0 } };
	uint32_t pinned = field.emitter->pinned;
	g_autoptr(GString) labels = g_string_new(NULL);
	g_autofree char *description = node_description(element);
	if (!draft_claim(draft, field.name, error) || !convert(&field, error) ||
	    !gather_labels(&field, labels, error))
		return node_blame(element, error);
	field.notes =
	        (FieldNotes){ .type = field.value.type, .labels = labels->str, .description = description };
	if (!add_as(&field, dom_get(element, "as"), error))
		return node_blame(element, error);
	draft_describe(draft, field.name, field.notes);
	warn_if_missing(&field);
	emitter_keep_only(field.emitter, pinned);
	return true;
}

const char *field_expression(const xmlNode *element)
{
	const char *from = dom_get(element, "from");
	return from ? from : dom_get(element, "name");
}

bool field_add(Draft *draft, xmlNode *element, GError **error)
{
	bool is_optional = node_is_true(element, "optional");
	if (is_optional && draft_has_field(draft, dom_get(element, "name")))
		return true;
	Operand value;
	if (!expression_compile(&draft->scope, field_expression(element), &value, is_optional ? NULL : error))
		return is_optional || node_blame(element, error);
	return field_add_value(draft, element, value, error);
}
