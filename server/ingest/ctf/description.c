#include "ingest/ctf/description.h"

#define MAX_ALIGN_BITS (1 << 20)
#define MAX_REMARKS 20
#define NAME_BYTES_PER_WEIGHT 32

CtfDescription *ctf_description_new(void)
{
	CtfDescription *description = g_new0(CtfDescription, 1);
	description->environment = json_object();
	description->clocks = g_hash_table_new(g_str_hash, g_str_equal);
	description->stream_classes = g_array_new(false, false, sizeof(CtfStreamClass));
	description->event_classes = g_array_new(false, false, sizeof(CtfEventClass));
	description->remarks = g_ptr_array_new_with_free_func(g_free);
	description->memory = g_ptr_array_new_with_free_func(g_free);
	description->texts = g_string_chunk_new(4096);
	return description;
}

void ctf_description_free(CtfDescription *description)
{
	if (!description)
		return;
	json_decref(description->environment);
	g_hash_table_unref(description->clocks);
	g_array_unref(description->stream_classes);
	g_array_unref(description->event_classes);
	g_ptr_array_unref(description->remarks);
	g_ptr_array_unref(description->memory);
	g_string_chunk_free(description->texts);
	g_free(description);
}

G_GNUC_PRINTF(2, 0) static char *phrase_at(uint32_t line, const char *format, va_list arguments)
{
	g_autofree char *phrase = g_strdup_vprintf(format, arguments);
	g_autofree char *valid = g_utf8_make_valid(phrase, -1);
	return g_strdup_printf("line %u: %s", line, valid);
}

bool ctf_fail(GError **error, TdError code, uint32_t line, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *phrase = phrase_at(line, format, arguments);
	va_end(arguments);
	return td_fail(error, code, "%s", phrase);
}

void ctf_remark(CtfDescription *description, uint32_t line, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	if (description->remarks->len < MAX_REMARKS)
		g_ptr_array_add(description->remarks, phrase_at(line, format, arguments));
	va_end(arguments);
}

void *ctf_keep(CtfDescription *description, const void *bytes, size_t size)
{
	void *copy = size ? g_memdup2(bytes, size) : g_malloc0(1);
	g_ptr_array_add(description->memory, copy);
	return copy;
}

const char *ctf_keep_text(CtfDescription *description, const char *text)
{
	return text ? g_string_chunk_insert(description->texts, text) : NULL;
}

bool ctf_count_part(CtfDescription *description, uint32_t line, GError **error)
{
	return ++description->part_count <= CTF_MAX_PARTS ||
	       ctf_fail(error, TD_ERROR_LIMIT, line, "more than %d types, fields and labels are declared",
	                CTF_MAX_PARTS);
}

bool ctf_check_depth(uint32_t depth, uint32_t line, GError **error)
{
	return depth <= CTF_MAX_DEPTH ||
	       ctf_fail(error, TD_ERROR_LIMIT, line, "types are nested more than %d deep", CTF_MAX_DEPTH);
}

static uint64_t weight_of_name(const char *name)
{
	return name ? strlen(name) / NAME_BYTES_PER_WEIGHT : 0;
}

static uint64_t take_in(CtfField *field, const CtfField *part)
{
	field->depth = MAX(field->depth, part->depth + 1);
	if (field->kind == CTF_STRUCT || field->kind == CTF_ARRAY)
		field->align_bits = MAX(field->align_bits, part->align_bits);
	return part->weight;
}

const CtfField *ctf_add_field(CtfDescription *description, CtfField field, GError **error)
{
	field.align_bits = MAX(field.align_bits, 1);
	if (field.align_bits > MAX_ALIGN_BITS || (field.align_bits & (field.align_bits - 1))) {
		ctf_fail(error, TD_ERROR_INPUT, field.line, "an alignment is not a power of two up to %d",
		         MAX_ALIGN_BITS);
		return NULL;
	}
	uint64_t weight = 1 + (field.item ? take_in(&field, field.item) : 0);
	for (uint32_t i = 0; i < field.member_count; i++)
		weight += take_in(&field, field.members[i].field) + field.members[i].selectors.count +
		          weight_of_name(field.members[i].name);
	for (uint32_t i = 0; i < field.labels.count && weight <= CTF_MAX_TYPE_WEIGHT; i++)
		weight += 1 + weight_of_name(field.labels.items[i].name);
	if (weight > CTF_MAX_TYPE_WEIGHT) {
		ctf_fail(error, TD_ERROR_LIMIT, field.line, "a type has more than %d fields and labels",
		         CTF_MAX_TYPE_WEIGHT);
		return NULL;
	}
	field.weight = weight;
	/* Copies of a large type cost time, even where they share its parts. */
	description->part_count += (field.member_count + field.labels.count) / 16;
	if (!ctf_check_depth(field.depth, field.line, error) ||
	    !ctf_count_part(description, field.line, error))
		return NULL;
	return ctf_keep(description, &field, sizeof field);
}

const CtfClock *ctf_add_clock(CtfDescription *description, const char *id, CtfClock clock, int64_t seconds,
                              __int128 cycles, uint32_t line, GError **error)
{
	if (!id || clock.frequency == 0) {
		ctf_fail(error, TD_ERROR_INPUT, line, "a clock needs a name and a frequency above 0");
		return NULL;
	}
	if (!ctf_clock_set_offset(&clock, seconds, cycles)) {
		clock.is_absolute = false;
		ctf_remark(description, line,
		           "the clock's offset does not fit 64 bits of nanoseconds, so times count from the "
		           "clock's zero");
	}
	CtfClock *kept = ctf_keep(description, &clock, sizeof clock);
	g_hash_table_insert(description->clocks, (char *)ctf_keep_text(description, id), kept);
	return kept;
}

void ctf_set_uuid(CtfDescription *description, const uint8_t uuid[16])
{
	char text[33];
	for (size_t i = 0; i < sizeof description->uuid; i++)
		g_snprintf(text + 2 * i, 3, "%02x", uuid[i]);
	memcpy(description->uuid, uuid, sizeof description->uuid);
	description->has_uuid = true;
	description->uid = ctf_keep_text(description, text);
}
