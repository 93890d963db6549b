#include "ingest/ctf/ctf2.h"

#include <inttypes.h>

static const char *const role_names[CTF_ROLE_COUNT] = {
	[CTF_ROLE_MAGIC] = "packet-magic-number",
	[CTF_ROLE_UUID] = "metadata-stream-uuid",
	[CTF_ROLE_STREAM_CLASS] = "data-stream-class-id",
	[CTF_ROLE_STREAM] = "data-stream-id",
	[CTF_ROLE_PACKET_BITS] = "packet-total-length",
	[CTF_ROLE_CONTENT_BITS] = "packet-content-length",
	[CTF_ROLE_CLOCK] = "default-clock-timestamp",
	[CTF_ROLE_END_CLOCK] = "packet-end-default-clock-timestamp",
	[CTF_ROLE_LOST_EVENTS] = "discarded-event-record-counter-snapshot",
	[CTF_ROLE_SEQUENCE] = "packet-sequence-number",
	[CTF_ROLE_EVENT_CLASS] = "event-record-class-id",
};

static const char *const scope_names[CTF_SCOPE_COUNT] = {
	"packet-header",
	"packet-context",
	"event-record-header",
	"event-record-common-context",
	"event-record-specific-context",
	"event-record-payload",
};

static bool malformed(Ctf2 *ctf2, const char *key)
{
	return ctf_fail(ctf2->error, TD_ERROR_INPUT, ctf2->line,
	                "\"%s\" is missing or malformed in this fragment", key);
}

bool ctf2_number(Ctf2 *ctf2, const json_t *object, const char *key, uint64_t max, uint64_t *number)
{
	const json_t *value = json_object_get(object, key);
	if (value)
		*number = json_integer_value(value);
	return !value || (json_is_integer(value) && *number <= max) ||
	       ctf_fail(ctf2->error, TD_ERROR_INPUT, ctf2->line, "\"%s\" must be a number up to %" PRIu64,
	                key, max);
}

const char *ctf2_text(Ctf2 *ctf2, const json_t *object, const char *key)
{
	return ctf_keep_text(ctf2->description, json_string_value(json_object_get(object, key)));
}

static bool add_ranges(Ctf2 *ctf2, const char *key, const json_t *set, const char *name, GArray *ranges)
{
	name = ctf_keep_text(ctf2->description, name);
	for (size_t i = 0; i < json_array_size(set); i++) {
		json_int_t low, high;
		if (json_unpack(json_array_get(set, i), "[II]", &low, &high) != 0)
			return malformed(ctf2, key);
		g_array_append_val(ranges, ((CtfRange){ name, low, high }));
		if (!ctf_count_part(ctf2->description, ctf2->line, ctf2->error))
			return false;
	}
	return json_is_array(set) || malformed(ctf2, key);
}

/* A range set, or an object of named ones; nothing if the key is not there. */
static bool read_ranges(Ctf2 *ctf2, const json_t *class, const char *key, CtfRanges *result)
{
	json_t *value = json_object_get(class, key), *set;
	if (!value)
		return true;
	g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(CtfRange));
	const char *name;
	json_object_foreach(value, name, set)
		if (!add_ranges(ctf2, key, set, name, ranges))
			return false;
	if (!json_is_object(value) && !add_ranges(ctf2, key, value, "", ranges))
		return false;
	*result = (CtfRanges){ ctf_keep(ctf2->description, ranges->data, ranges->len * sizeof(CtfRange)),
		               ranges->len };
	return true;
}

static bool read_path(Ctf2 *ctf2, const json_t *class, const char *key, CtfField *field)
{
	const json_t *location = json_object_get(class, key), *steps = json_object_get(location, "path");
	CtfPath path = { CTF_RELATIVE, NULL, json_array_size(steps) };
	for (CtfScope scope = 0; scope < CTF_SCOPE_COUNT; scope++)
		if (ctf2_says(location, "origin", scope_names[scope]))
			path.origin = scope;
	const char *names[2 * CTF_MAX_DEPTH];
	if (path.name_count == 0 || path.name_count > G_N_ELEMENTS(names))
		return malformed(ctf2, key);
	for (uint32_t i = 0; i < path.name_count; i++)
		names[i] = ctf_keep_text(ctf2->description, json_string_value(json_array_get(steps, i)));
	path.names = ctf_keep(ctf2->description, names, path.name_count * sizeof *names);
	field->path = ctf_keep(ctf2->description, &path, sizeof path);
	return true;
}

static bool read_alignment(Ctf2 *ctf2, const json_t *class, const char *key, CtfField *field)
{
	uint64_t align_bits = 1;
	bool is_read = ctf2_number(ctf2, class, key, UINT32_MAX, &align_bits);
	field->align_bits = align_bits;
	return is_read;
}

static bool read_fixed(Ctf2 *ctf2, const json_t *class, CtfField *field)
{
	uint64_t bits = 0;
	if (!ctf2_number(ctf2, class, "length", 64, &bits) ||
	    !read_alignment(ctf2, class, "alignment", field))
		return false;
	if (field->kind == CTF_REAL ? bits != 16 && bits != 32 && bits != 64 : bits == 0)
		return malformed(ctf2, "length");
	bool is_big = ctf2_says(class, "byte-order", "big-endian");
	field->bits = bits;
	field->byte_order = is_big ? CTF_BIG_ENDIAN : CTF_LITTLE_ENDIAN;
	field->has_reversed_bits = ctf2_says(class, "bit-order", is_big ? "first-to-last" : "last-to-first");
	return is_big || ctf2_says(class, "byte-order", "little-endian") || malformed(ctf2, "byte-order");
}

static bool read_bit_map(Ctf2 *ctf2, const json_t *class, CtfField *field)
{
	field->is_enum = true;
	return read_fixed(ctf2, class, field) && read_ranges(ctf2, class, "flags", &field->labels);
}

static bool read_integer(Ctf2 *ctf2, const json_t *class, CtfField *field)
{
	uint64_t base = 10;
	field->bits = 64;
	field->align_bits = 8;
	if (!ctf2_number(ctf2, class, "preferred-display-base", 16, &base) ||
	    !read_ranges(ctf2, class, "mappings", &field->labels))
		return false;
	field->base = base == 2 || base == 8 || base == 16 ? base : 10;
	field->is_enum = field->labels.count > 0;
	return field->kind == CTF_VARINT || read_fixed(ctf2, class, field);
}

static bool read_length(Ctf2 *ctf2, const json_t *class, CtfField *field)
{
	if (!json_object_get(class, "length"))
		return read_path(ctf2, class, "length-field-location", field);
	return ctf2_number(ctf2, class, "length", UINT32_MAX, &field->length);
}

static bool read_string(Ctf2 *ctf2, const json_t *class, CtfField *field)
{
	const char *encoding = json_string_value(json_object_get(class, "encoding"));
	if (encoding && !g_strv_contains((const char *[]){ "utf-8", "utf-16be", "utf-16le", "utf-32be",
	                                                   "utf-32le", NULL },
	                                 encoding))
		return malformed(ctf2, "encoding");
	field->align_bits = 8;
	field->bits = encoding ? g_ascii_strtoull(encoding + strlen("utf-"), NULL, 10) : 8;
	field->byte_order = encoding && g_str_has_suffix(encoding, "be") ? CTF_BIG_ENDIAN : CTF_LITTLE_ENDIAN;
	return field->kind == CTF_STRING || read_length(ctf2, class, field);
}

static bool read_blob(Ctf2 *ctf2, const json_t *class, CtfField *field)
{
	CtfField byte = { .kind = CTF_INTEGER, .bits = 8, .base = 16, .align_bits = 8, .line = ctf2->line };
	return (field->item = ctf_add_field(ctf2->description, byte, ctf2->error)) &&
	       read_length(ctf2, class, field);
}

static bool read_array(Ctf2 *ctf2, const json_t *class, CtfField *field)
{
	return (field->item = ctf2_field(ctf2, json_object_get(class, "element-field-class"))) &&
	       read_alignment(ctf2, class, "minimum-alignment", field) && read_length(ctf2, class, field);
}

static bool read_members(Ctf2 *ctf2, const json_t *list, CtfField *field)
{
	g_autofree CtfMember *members = g_new0(CtfMember, json_array_size(list));
	for (size_t i = 0; i < json_array_size(list); i++) {
		const json_t *member = json_array_get(list, i);
		const char *name = ctf2_text(ctf2, member, "name");
		members[i].name = members[i].spelling = name ? name : "";
		if (!(members[i].field = ctf2_field(ctf2, json_object_get(member, "field-class"))) ||
		    !read_ranges(ctf2, member, "selector-field-ranges", &members[i].selectors) ||
		    !ctf_count_part(ctf2->description, ctf2->line, ctf2->error))
			return false;
	}
	field->member_count = json_array_size(list);
	field->members = ctf_keep(ctf2->description, members, field->member_count * sizeof *members);
	return true;
}

static bool read_structure(Ctf2 *ctf2, const json_t *class, CtfField *field)
{
	return read_members(ctf2, json_object_get(class, "member-classes"), field) &&
	       read_alignment(ctf2, class, "minimum-alignment", field);
}

static bool read_variant(Ctf2 *ctf2, const json_t *class, CtfField *field)
{
	return read_members(ctf2, json_object_get(class, "options"), field) &&
	       read_path(ctf2, class, "selector-field-location", field);
}

static bool read_optional(Ctf2 *ctf2, const json_t *class, CtfField *field)
{
	static const CtfRange is_true = { "", 1, UINT64_MAX };
	field->labels = (CtfRanges){ &is_true, 1 };
	return (field->item = ctf2_field(ctf2, json_object_get(class, "field-class"))) &&
	       read_ranges(ctf2, class, "selector-field-ranges", &field->labels) &&
	       read_path(ctf2, class, "selector-field-location", field);
}

static const struct {
	const char *name;
	CtfKind kind;
	bool (*read)(Ctf2 *ctf2, const json_t *class, CtfField *field);
} types[] = {
	{ "fixed-length-unsigned-integer", CTF_INTEGER, read_integer },
	{ "fixed-length-signed-integer", CTF_INTEGER, read_integer },
	{ "variable-length-unsigned-integer", CTF_VARINT, read_integer },
	{ "variable-length-signed-integer", CTF_VARINT, read_integer },
	{ "fixed-length-boolean", CTF_BOOL, read_fixed },
	{ "fixed-length-bit-array", CTF_BIT_ARRAY, read_fixed },
	{ "fixed-length-bit-map", CTF_BIT_ARRAY, read_bit_map },
	{ "fixed-length-floating-point-number", CTF_REAL, read_fixed },
	{ "null-terminated-string", CTF_STRING, read_string },
	{ "static-length-string", CTF_TEXT, read_string },
	{ "dynamic-length-string", CTF_TEXT, read_string },
	{ "static-length-blob", CTF_ARRAY, read_blob },
	{ "dynamic-length-blob", CTF_ARRAY, read_blob },
	{ "static-length-array", CTF_ARRAY, read_array },
	{ "dynamic-length-array", CTF_ARRAY, read_array },
	{ "structure", CTF_STRUCT, read_structure },
	{ "variant", CTF_VARIANT, read_variant },
	{ "optional", CTF_OPTION, read_optional },
};

static CtfRole role_of(const json_t *class)
{
	const char *name = json_string_value(json_array_get(json_object_get(class, "roles"), 0));
	for (CtfRole role = 0; name && role < CTF_ROLE_COUNT; role++)
		if (g_strcmp0(name, role_names[role]) == 0)
			return role;
	return CTF_ROLE_NONE;
}

const CtfField *ctf2_field(Ctf2 *ctf2, const json_t *class)
{
	const char *name = json_string_value(json_is_string(class) ? class : json_object_get(class, "type"));
	const CtfField *aliased = json_is_string(class) ? g_hash_table_lookup(ctf2->aliases, name) : NULL;
	if (aliased)
		return aliased;
	for (size_t i = 0; json_is_object(class) && i < G_N_ELEMENTS(types); i++) {
		if (g_strcmp0(name, types[i].name) != 0)
			continue;
		CtfField field = { .kind = types[i].kind,
			           .role = role_of(class),
			           .is_signed = strstr(name, "-signed-") != NULL,
			           .line = ctf2->line };
		bool is_read = ctf_check_depth(++ctf2->depth, ctf2->line, ctf2->error) &&
		               types[i].read(ctf2, class, &field);
		ctf2->depth--;
		return is_read ? ctf_add_field(ctf2->description, field, ctf2->error) : NULL;
	}
	ctf_fail(ctf2->error, TD_ERROR_INPUT, ctf2->line, "the field class \"%.80s\" is unknown",
	         name ? name : "");
	return NULL;
}
