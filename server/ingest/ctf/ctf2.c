#include "ingest/ctf/ctf2.h"

#include "base/cleanup.h"
#include "ingest/ctf/metadata.h"

#include <errno.h>
#include <inttypes.h>

#define SEPARATOR '\x1e'
#define MAX_FRAGMENT_MIB 1
#define SIGNS_PER_PART 8
#define INT64_DIGITS 19

static bool read_scope(Ctf2 *ctf2, const json_t *fragment, const char *key, const CtfField **field)
{
	const json_t *class = json_object_get(fragment, key);
	return !class || (*field = ctf2_field(ctf2, class));
}

static bool read_preamble(Ctf2 *ctf2, const json_t *fragment)
{
	if (!ctf2_says(fragment, "type", "preamble") ||
	    json_integer_value(json_object_get(fragment, "version")) != 2)
		return ctf_fail(ctf2->error, TD_ERROR_INPUT, ctf2->line,
		                "it does not start with a CTF 2 preamble");
	const char *extension =
	        json_object_iter_key(json_object_iter(json_object_get(fragment, "extensions")));
	if (extension)
		return ctf_fail(ctf2->error, TD_ERROR_INPUT, ctf2->line, "the extension \"%.80s\" is unknown",
		                extension);
	const json_t *numbers = json_object_get(fragment, "uuid");
	uint8_t uuid[16];
	for (size_t i = 0; i < sizeof uuid; i++)
		uuid[i] = json_integer_value(json_array_get(numbers, i));
	if (json_array_size(numbers) == sizeof uuid)
		ctf_set_uuid(ctf2->description, uuid);
	return true;
}

static bool read_alias(Ctf2 *ctf2, const json_t *fragment)
{
	const char *name = ctf2_text(ctf2, fragment, "name");
	const CtfField *field = ctf2_field(ctf2, json_object_get(fragment, "field-class"));
	if (name && field)
		g_hash_table_insert(ctf2->aliases, (char *)name, (void *)field);
	return field != NULL;
}

static bool read_trace_class(Ctf2 *ctf2, const json_t *fragment)
{
	CtfDescription *description = ctf2->description;
	const char *name, *uid = ctf2_text(ctf2, fragment, "uid");
	description->uid = uid ? uid : description->uid;
	json_t *value;
	json_object_foreach(json_object_get(fragment, "environment"), name, value) {
		if (json_is_string(value) || json_is_integer(value))
			json_object_set(description->environment, name, value);
		if (!ctf_count_part(description, ctf2->line, ctf2->error))
			return false;
	}
	return read_scope(ctf2, fragment, "packet-header-field-class", &description->packet_header);
}

static bool read_clock_class(Ctf2 *ctf2, const json_t *fragment)
{
	const json_t *offset = json_object_get(fragment, "offset-from-origin");
	const char *origin = ctf2_text(ctf2, json_object_get(fragment, "origin"), "uid");
	const char *id = ctf2_text(ctf2, fragment, "id");
	CtfClock clock = { .name = ctf2_text(ctf2, fragment, "name"),
		           .uid = origin ? origin : ctf2_text(ctf2, fragment, "uid"),
		           .is_absolute = ctf2_says(fragment, "origin", "unix-epoch") };
	uint64_t cycles = 0;
	return ctf2_number(ctf2, fragment, "frequency", UINT64_MAX, &clock.frequency) &&
	       ctf2_number(ctf2, offset, "cycles", UINT64_MAX, &cycles) &&
	       ctf_add_clock(ctf2->description, id ? id : clock.name, clock,
	                     json_integer_value(json_object_get(offset, "seconds")), cycles, ctf2->line,
	                     ctf2->error);
}

static bool read_stream_class(Ctf2 *ctf2, const json_t *fragment)
{
	CtfStreamClass class = { .line = ctf2->line };
	const char *clock = ctf2_text(ctf2, fragment, "default-clock-class-id");
	if (clock && !(class.clock = g_hash_table_lookup(ctf2->description->clocks, clock)))
		return ctf_fail(ctf2->error, TD_ERROR_INPUT, ctf2->line,
		                "the clock \"%.80s\" is not declared", clock);
	if (!ctf2_number(ctf2, fragment, "id", UINT64_MAX, &class.id) ||
	    !read_scope(ctf2, fragment, "packet-context-field-class", &class.packet_context) ||
	    !read_scope(ctf2, fragment, "event-record-header-field-class", &class.event_header) ||
	    !read_scope(ctf2, fragment, "event-record-common-context-field-class", &class.common_context))
		return false;
	g_array_append_val(ctf2->description->stream_classes, class);
	return true;
}

static bool read_event_class(Ctf2 *ctf2, const json_t *fragment)
{
	CtfEventClass class = { .name = ctf2_text(ctf2, fragment, "name"), .line = ctf2->line };
	const char *namespace;
	json_t *attributes;
	json_object_foreach(json_object_get(fragment, "attributes"), namespace, attributes)
		class.uri = class.uri ? class.uri : ctf2_text(ctf2, attributes, "emf-uri");
	if (!ctf2_number(ctf2, fragment, "id", UINT64_MAX, &class.id) ||
	    !ctf2_number(ctf2, fragment, "data-stream-class-id", UINT64_MAX, &class.stream_class_id) ||
	    !read_scope(ctf2, fragment, "specific-context-field-class", &class.own_context) ||
	    !read_scope(ctf2, fragment, "payload-field-class", &class.payload))
		return false;
	g_array_append_val(ctf2->description->event_classes, class);
	return true;
}

static bool read_fragment(Ctf2 *ctf2, const json_t *fragment)
{
	if (ctf2_says(fragment, "type", "event-record-class"))
		return read_event_class(ctf2, fragment);
	if (ctf2_says(fragment, "type", "data-stream-class"))
		return read_stream_class(ctf2, fragment);
	if (ctf2_says(fragment, "type", "clock-class"))
		return read_clock_class(ctf2, fragment);
	if (ctf2_says(fragment, "type", "trace-class"))
		return read_trace_class(ctf2, fragment);
	if (ctf2_says(fragment, "type", "field-class-alias"))
		return read_alias(ctf2, fragment);
	return ctf_fail(ctf2->error, TD_ERROR_INPUT, ctf2->line, "this fragment's type is unknown");
}

static const char *end_of_string(const char *at, const char *end)
{
	for (at++; at < end && *at != '"'; at++)
		at += *at == '\\' && at + 1 < end;
	return MIN(at + 1, end);
}

/* jansson refuses integers from 2^63 on, so they are rewritten as the negative ones with the same bits. */
static GString *with_signed_integers(const char *at, const char *end)
{
	GString *json = g_string_sized_new(end - at);
	while (at < end) {
		size_t digits = strspn(at, "0123456789");
		const char *next = digits ? at + digits : *at == '"' ? end_of_string(at, end) : at + 1;
		errno = 0;
		uint64_t number = digits >= INT64_DIGITS ? g_ascii_strtoull(at, NULL, 10) : 0;
		if (number > INT64_MAX && errno == 0 && json->len && !strchr(".-", at[-1]) && *next != '.')
			g_string_append_printf(json, "%" PRId64, (int64_t)number);
		else
			g_string_append_len(json, at, next - at);
		at = next;
	}
	return json;
}

/* JSON that declares nothing still takes time to parse. */
static unsigned weight_of(const GString *json)
{
	unsigned signs = 0;
	for (const char *at = json->str; *at; at++)
		signs += *at == ',' || *at == '{' || *at == '[';
	return signs / SIGNS_PER_PART;
}

static bool read_record(Ctf2 *ctf2, const char *at, const char *end, bool is_first, bool is_last)
{
	if (end - at > MAX_FRAGMENT_MIB << 20)
		return ctf_fail(ctf2->error, TD_ERROR_LIMIT, ctf2->line, "a fragment is larger than %d MiB",
		                MAX_FRAGMENT_MIB);
	g_autoptr(GString) text = with_signed_integers(at, end);
	ctf2->description->part_count += weight_of(text);
	json_error_t fault;
	g_autoptr(json_t) fragment =
	        json_loadb(text->str, text->len, is_last ? JSON_DISABLE_EOF_CHECK : 0, &fault);
	if (!fragment && json_error_code(&fault) == json_error_stack_overflow)
		return ctf_check_depth(UINT32_MAX, ctf2->line, ctf2->error);
	if (!fragment && is_last && !is_first &&
	    json_error_code(&fault) == json_error_premature_end_of_input) {
		ctf_remark(ctf2->description, ctf2->line, "the last fragment is cut short, and was ignored");
		return true;
	}
	if (!fragment)
		return ctf_fail(ctf2->error, TD_ERROR_INPUT, ctf2->line + MAX(fault.line, 1) - 1, "%s",
		                fault.text);
	const char *rest = text->str + MIN((size_t)fault.position, text->len);
	if (is_last && rest[strspn(rest, " \t\r\n")])
		ctf_remark(ctf2->description, ctf2->line,
		           "what follows this last fragment is not JSON, and was ignored");
	return ctf_count_part(ctf2->description, ctf2->line, ctf2->error) &&
	       (is_first ? read_preamble : read_fragment)(ctf2, fragment);
}

bool ctf2_parse(CtfDescription *description, const char *text, size_t length, GError **error)
{
	g_autoptr(GHashTable) aliases = g_hash_table_new(g_str_hash, g_str_equal);
	Ctf2 ctf2 = { description, aliases, 1, 0, error };
	bool is_first = true;
	for (const char *at = text, *end = text + length; at < end; at++) {
		const char *stop = memchr(at, SEPARATOR, end - at);
		stop = stop ? stop : end;
		if (at + strspn(at, " \t\r\n") < stop) {
			bool is_last = !memmem(stop, end - stop, "\"type\"", strlen("\"type\""));
			if (!read_record(&ctf2, at, is_last ? end : stop, is_first, is_last))
				return false;
			is_first = false;
			if (is_last)
				break;
		}
		for (; at < stop; at++)
			ctf2.line += *at == '\n';
	}
	return !is_first || ctf_fail(error, TD_ERROR_INPUT, ctf2.line, "there is no preamble");
}
