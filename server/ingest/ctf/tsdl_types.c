#include "ingest/ctf/tsdl.h"

#define MAX_TYPE_WORDS 16

static const CtfField *add_field(Tsdl *tsdl, CtfField field)
{
	return ctf_add_field(tsdl->description, field, tsdl->error);
}

static void declare(Tsdl *tsdl, const char *name, const CtfField *field)
{
	TsdlName earlier = { ctf_keep_text(tsdl->description, name), g_hash_table_lookup(tsdl->types, name) };
	g_array_append_val(tsdl->shadowed, earlier);
	g_hash_table_insert(tsdl->types, (char *)earlier.name, (void *)field);
}

void tsdl_leave_scope(Tsdl *tsdl, unsigned mark)
{
	for (unsigned i = tsdl->shadowed->len; i-- > mark;) {
		const TsdlName *earlier = &g_array_index(tsdl->shadowed, TsdlName, i);
		g_hash_table_insert(tsdl->types, (char *)earlier->name, (void *)earlier->field);
	}
	g_array_set_size(tsdl->shadowed, mark);
}

static const CtfField *find_type(Tsdl *tsdl, const char *name)
{
	const CtfField *field = g_hash_table_lookup(tsdl->types, name);
	if (!field && (field = tsdl_assumed_type(tsdl, name)))
		declare(tsdl, name, field);
	return field;
}

static uint8_t base_of(TsdlValue value)
{
	if (!value.text)
		return value.bits == 2 || value.bits == 8 || value.bits == 16 ? value.bits : 10;
	/* binary, b; octal, oct, o; hexadecimal, hex, x, X, p */
	char letter = value.text[0];
	return letter == 'b' ? 2 : letter == 'o' ? 8 : letter && strchr("hxXp", letter) ? 16 : 10;
}

static bool set_attribute(Tsdl *tsdl, CtfField *field, const char *key, TsdlValue value)
{
	uint64_t number;
	if (g_str_equal(key, "size") || g_str_equal(key, "exp_dig") || g_str_equal(key, "mant_dig")) {
		if (!tsdl_number(tsdl, key, value, 64, &number))
			return false;
		field->bits = field->kind == CTF_REAL ? field->bits + number : number;
	} else if (g_str_equal(key, "align")) {
		if (!tsdl_number(tsdl, key, value, UINT32_MAX, &number))
			return false;
		field->align_bits = number;
	} else if (g_str_equal(key, "byte_order")) {
		return tsdl_byte_order(tsdl, value, &field->byte_order);
	} else if (g_str_equal(key, "signed")) {
		field->is_signed = tsdl_is_true(value);
	} else if (g_str_equal(key, "base")) {
		field->base = base_of(value);
	} else if (g_str_equal(key, "encoding")) {
		field->is_character = value.text && g_ascii_strcasecmp(value.text, "none") != 0;
	} else if (g_str_equal(key, "map") && value.text && g_str_has_prefix(value.text, "clock.")) {
		const char *name = value.text + strlen("clock.");
		field->clock_name =
		        g_string_chunk_insert_len(tsdl->description->texts, name, strcspn(name, "."));
	}
	return true;
}

static bool read_attributes(Tsdl *tsdl, CtfField *field)
{
	if (!tsdl_expect(tsdl, "{"))
		return false;
	while (!tsdl_take(tsdl, "}")) {
		const char *key = tsdl_dotted_words(tsdl);
		TsdlValue value;
		if (!key || !tsdl_expect(tsdl, "=") || !tsdl_value(tsdl, &value) ||
		    !set_attribute(tsdl, field, key, value) || !tsdl_expect(tsdl, ";"))
			return false;
	}
	return true;
}

static const CtfField *read_number_type(Tsdl *tsdl, CtfKind kind)
{
	CtfField field = { .kind = kind, .base = 10, .line = tsdl->line };
	if (!read_attributes(tsdl, &field))
		return NULL;
	if (kind == CTF_REAL ? field.bits != 32 && field.bits != 64 : field.bits == 0) {
		ctf_fail(tsdl->error, TD_ERROR_INPUT, field.line,
		         "an integer needs a size of 1 to 64 bits, and a real one of 32 or 64");
		return NULL;
	}
	if (!field.align_bits)
		field.align_bits = field.bits % 8 ? 1 : 8;
	return add_field(tsdl, field);
}

static const CtfField *read_string_type(Tsdl *tsdl)
{
	if (tsdl_is(tsdl, "{") && !read_attributes(tsdl, &(CtfField){ 0 }))
		return NULL;
	return add_field(tsdl,
	                 (CtfField){ .kind = CTF_STRING, .bits = 8, .align_bits = 8, .line = tsdl->line });
}

static const char *without_underscore(const char *name)
{
	return name + (name[0] == '_');
}

static const CtfPath *path_of(Tsdl *tsdl, const char *words)
{
	static const char *const origins[CTF_SCOPE_COUNT] = {
		"trace.packet.header.",  "stream.packet.context.", "stream.event.header.",
		"stream.event.context.", "event.context.",         "event.fields.",
	};
	CtfPath path = { CTF_NEAREST, NULL, 0 };
	for (CtfScope scope = 0; scope < CTF_SCOPE_COUNT; scope++)
		if (g_str_has_prefix(words, origins[scope]))
			path.origin = scope;
	words += path.origin == CTF_NEAREST ? 0 : strlen(origins[path.origin]);
	g_auto(GStrv) parts = g_strsplit(words, ".", CTF_MAX_DEPTH);
	const char *names[CTF_MAX_DEPTH];
	for (; parts[path.name_count]; path.name_count++)
		names[path.name_count] = ctf_keep_text(tsdl->description, parts[path.name_count]);
	path.names = ctf_keep(tsdl->description, names, path.name_count * sizeof *names);
	return ctf_keep(tsdl->description, &path, sizeof path);
}

/* A named type is only declared if it comes with a body, and only looked up if it does not. */
static const CtfField *declare_or_find(Tsdl *tsdl, const char *keyword, const char *tag, bool has_body,
                                       const CtfField *field)
{
	if (!tag && !has_body)
		tsdl_unexpected(tsdl, "'{'");
	if (!tag)
		return field;
	g_autofree char *name = g_strconcat(keyword, " ", tag, NULL);
	if (field)
		declare(tsdl, name, field);
	return has_body ? field : find_type(tsdl, name);
}

static const char *optional_word(Tsdl *tsdl)
{
	return tsdl->token == TSDL_WORD ? tsdl_take_text(tsdl) : NULL;
}

static bool read_label(Tsdl *tsdl, CtfRange *label)
{
	if (tsdl->token != TSDL_WORD && tsdl->token != TSDL_STRING)
		return tsdl_unexpected(tsdl, "a label");
	label->name = tsdl_take_text(tsdl);
	TsdlValue low = { .bits = label->high + 1 };
	if (tsdl_take(tsdl, "=") && !tsdl_value(tsdl, &low))
		return false;
	TsdlValue high = low;
	if (tsdl_take(tsdl, "...") && !tsdl_value(tsdl, &high))
		return false;
	if (low.text || high.text)
		return ctf_fail(tsdl->error, TD_ERROR_INPUT, tsdl->line, "a label's value must be a number");
	label->low = low.bits;
	label->high = high.bits;
	return ctf_count_part(tsdl->description, tsdl->line, tsdl->error);
}

static const CtfField *read_labels(Tsdl *tsdl, CtfField field)
{
	g_autoptr(GArray) labels = g_array_new(false, false, sizeof(CtfRange));
	for (CtfRange label = { .high = UINT64_MAX }; !tsdl_take(tsdl, "}");) {
		if (!read_label(tsdl, &label) || (!tsdl_is(tsdl, "}") && !tsdl_expect(tsdl, ",")))
			return NULL;
		g_array_append_val(labels, label);
	}
	field.is_enum = true;
	field.labels = (CtfRanges){ ctf_keep(tsdl->description, labels->data, labels->len * sizeof(CtfRange)),
		                    labels->len };
	return add_field(tsdl, field);
}

static const CtfField *read_enum(Tsdl *tsdl)
{
	const char *tag = optional_word(tsdl);
	if (!tsdl_is(tsdl, ":") && !tsdl_is(tsdl, "{"))
		return declare_or_find(tsdl, "enum", tag, false, NULL);
	const CtfField *integer = tsdl_take(tsdl, ":") ? tsdl_type(tsdl) : find_type(tsdl, "int");
	if (!integer || !tsdl_expect(tsdl, "{"))
		return NULL;
	if (integer->kind != CTF_INTEGER) {
		ctf_fail(tsdl->error, TD_ERROR_INPUT, tsdl->line,
		         "an enumeration must be based on an integer");
		return NULL;
	}
	return declare_or_find(tsdl, "enum", tag, true, read_labels(tsdl, *integer));
}

static bool read_members(Tsdl *tsdl, CtfField *field)
{
	g_autoptr(GArray) members = g_array_new(false, false, sizeof(CtfMember));
	unsigned mark = tsdl->shadowed->len;
	while (!tsdl_take(tsdl, "}"))
		if (!tsdl_declaration(tsdl, members))
			return false;
	tsdl_leave_scope(tsdl, mark);
	field->members = ctf_keep(tsdl->description, members->data, members->len * sizeof(CtfMember));
	field->member_count = members->len;
	return true;
}

static bool read_alignment(Tsdl *tsdl, CtfField *field)
{
	TsdlValue value;
	return tsdl_expect(tsdl, "(") && tsdl_value(tsdl, &value) &&
	       set_attribute(tsdl, field, "align", value) && tsdl_expect(tsdl, ")");
}

static const CtfField *read_struct(Tsdl *tsdl)
{
	CtfField field = { .kind = CTF_STRUCT, .line = tsdl->line };
	const char *tag = optional_word(tsdl);
	if (!tsdl_take(tsdl, "{"))
		return declare_or_find(tsdl, "struct", tag, false, NULL);
	if (!read_members(tsdl, &field) || (tsdl_take(tsdl, "align") && !read_alignment(tsdl, &field)))
		return NULL;
	return declare_or_find(tsdl, "struct", tag, true, add_field(tsdl, field));
}

static const CtfField *read_variant(Tsdl *tsdl)
{
	CtfField field = { .kind = CTF_VARIANT, .line = tsdl->line };
	const char *tag = optional_word(tsdl);
	if (tsdl_take(tsdl, "<")) {
		const char *selector = tsdl_dotted_words(tsdl);
		if (!selector || !tsdl_expect(tsdl, ">"))
			return NULL;
		field.path = path_of(tsdl, selector);
	}
	if (tsdl_take(tsdl, "{"))
		return read_members(tsdl, &field)
		               ? declare_or_find(tsdl, "variant", tag, true, add_field(tsdl, field))
		               : NULL;
	const CtfField *declared = declare_or_find(tsdl, "variant", tag, false, NULL);
	if (!declared || !field.path)
		return declared;
	field.members = declared->members;
	field.member_count = declared->member_count;
	return add_field(tsdl, field);
}

/* Reads a name such as "unsigned long *". If last is given, the last word is a field's name and goes there.
 */
static char *read_type_name(Tsdl *tsdl, const char **last)
{
	g_autoptr(GString) name = g_string_new(NULL);
	const char *held = NULL;
	for (int words = 0; words < MAX_TYPE_WORDS && (tsdl->token == TSDL_WORD || tsdl_is(tsdl, "*"));
	     words++) {
		if (tsdl_take(tsdl, "const"))
			continue;
		if (held)
			g_string_append_printf(name, "%s%s", name->len ? " " : "", held);
		held = tsdl_take_text(tsdl);
	}
	if (!held || (last && (name->len == 0 || held[0] == '*'))) {
		tsdl_unexpected(tsdl, held ? "a field's name" : "a type");
		return NULL;
	}
	if (last)
		*last = held;
	else
		g_string_append_printf(name, "%s%s", name->len ? " " : "", held);
	return g_string_free(g_steal_pointer(&name), false);
}

static const CtfField *read_any_type(Tsdl *tsdl, const char **field_name)
{
	tsdl_take(tsdl, "const");
	if (tsdl_take(tsdl, "integer"))
		return read_number_type(tsdl, CTF_INTEGER);
	if (tsdl_take(tsdl, "floating_point"))
		return read_number_type(tsdl, CTF_REAL);
	if (tsdl_take(tsdl, "string"))
		return read_string_type(tsdl);
	if (tsdl_take(tsdl, "enum"))
		return read_enum(tsdl);
	if (tsdl_take(tsdl, "struct"))
		return read_struct(tsdl);
	if (tsdl_take(tsdl, "variant"))
		return read_variant(tsdl);
	g_autofree char *name = read_type_name(tsdl, field_name);
	return name ? find_type(tsdl, name) : NULL;
}

static const CtfField *read_type(Tsdl *tsdl, const char **field_name)
{
	const CtfField *field = ctf_check_depth(++tsdl->depth, tsdl->line, tsdl->error)
	                                ? read_any_type(tsdl, field_name)
	                                : NULL;
	tsdl->depth--;
	return field;
}

const CtfField *tsdl_type(Tsdl *tsdl)
{
	return read_type(tsdl, NULL);
}

static bool read_length(Tsdl *tsdl, CtfField *array)
{
	TsdlValue length;
	if (!tsdl_value(tsdl, &length))
		return false;
	const json_t *entry =
	        length.text && g_str_has_prefix(length.text, "env.")
	                ? json_object_get(tsdl->description->environment, length.text + strlen("env."))
	                : NULL;
	if (json_is_integer(entry))
		length = (TsdlValue){ .bits = json_integer_value(entry) };
	if (length.text)
		array->path = path_of(tsdl, length.text);
	return (length.text || tsdl_number(tsdl, "a length", length, UINT32_MAX, &array->length)) &&
	       tsdl_expect(tsdl, "]");
}

/* The type that any [lengths] make of item. */
static const CtfField *read_dimensions(Tsdl *tsdl, const CtfField *item, uint32_t depth)
{
	CtfField array = { .kind = CTF_ARRAY, .line = tsdl->line };
	if (!tsdl_take(tsdl, "["))
		return item;
	if (!ctf_check_depth(depth, tsdl->line, tsdl->error) || !read_length(tsdl, &array) ||
	    !(item = read_dimensions(tsdl, item, depth + 1)))
		return NULL;
	if (item->kind == CTF_INTEGER && item->is_character && item->bits == 8 && item->align_bits == 8) {
		array.kind = CTF_TEXT;
		array.bits = array.align_bits = 8;
	} else {
		array.item = item;
	}
	return add_field(tsdl, array);
}

static bool read_alias(Tsdl *tsdl)
{
	const CtfField *field = tsdl_type(tsdl);
	if (!field || !(field = read_dimensions(tsdl, field, 0)) || !tsdl_expect(tsdl, ":="))
		return false;
	g_autofree char *name = read_type_name(tsdl, NULL);
	if (name)
		declare(tsdl, name, field);
	return name && ctf_count_part(tsdl->description, tsdl->line, tsdl->error) && tsdl_expect(tsdl, ";");
}

bool tsdl_at_declaration(const Tsdl *tsdl)
{
	return tsdl_is(tsdl, "typealias") || tsdl_is(tsdl, "typedef") || tsdl_is(tsdl, "struct") ||
	       tsdl_is(tsdl, "variant") || tsdl_is(tsdl, "enum");
}

bool tsdl_declaration(Tsdl *tsdl, GArray *members)
{
	if (tsdl_take(tsdl, "typealias"))
		return read_alias(tsdl);
	bool is_typedef = tsdl_take(tsdl, "typedef");
	const char *name = NULL;
	const CtfField *type = read_type(tsdl, &name);
	if (!type)
		return false;
	for (name = name ? name : optional_word(tsdl); name;
	     name = tsdl_take(tsdl, ",") ? optional_word(tsdl) : NULL) {
		CtfMember member = { without_underscore(name), name, read_dimensions(tsdl, type, 0), { 0 } };
		if (!member.field || !ctf_count_part(tsdl->description, tsdl->line, tsdl->error))
			return false;
		if (is_typedef)
			declare(tsdl, name, member.field);
		else if (members)
			g_array_append_val(members, member);
	}
	return tsdl_expect(tsdl, ";");
}
