#include "query/format.h"

#include "base/clock.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>

#define JSON_EXACT_LIMIT (1ULL << 53)

static void append_decimal(GString *out, const Type *type, uint64_t bits)
{
	if (type->is_signed)
		text_append_signed(out, (int64_t)bits);
	else
		text_append_unsigned(out, bits);
}

static void append_json_integer(GString *out, bool is_signed, uint64_t bits)
{
	bool negative = is_signed && (int64_t)bits < 0;
	uint64_t magnitude = negative ? -bits : bits;
	if (magnitude >= JSON_EXACT_LIMIT)
		g_string_append_c(out, '"');
	if (negative)
		g_string_append_c(out, '-');
	text_append_unsigned(out, magnitude);
	if (magnitude >= JSON_EXACT_LIMIT)
		g_string_append_c(out, '"');
}

static void append_json_text(GString *out, const char *text)
{
	if (text)
		text_append_json(out, text, strlen(text));
	else
		text_append(out, "null");
}

static void append_json_enum(GString *out, const Type *type, uint64_t bits)
{
	text_append(out, "{\"value\":");
	append_json_integer(out, type->is_signed, bits);
	text_append(out, ",\"labels\":[");
	uint32_t position = 0;
	for (const char *label, *separator = ""; (label = type_next_label(type, bits, &position));
	     separator = ",")
		append_json_text(text_append(out, separator), label);
	text_append(out, "]}");
}

static const char *name_of_non_finite(double real)
{
	return isnan(real) ? "nan" : real > 0 ? "inf" : "-inf";
}

static void append_json_children(GString *out, Value value)
{
	bool is_list = value.type->kind == TYPE_ARRAY;
	g_string_append_c(out, is_list ? '[' : '{');
	size_t start = out->len;
	for (Children child = value_children(value); children_next(&child);) {
		if (out->len > start)
			g_string_append_c(out, ',');
		if (child.name) {
			append_json_text(out, child.name);
			g_string_append_c(out, ':');
		}
		format_value_json(out, child.value);
	}
	g_string_append_c(out, is_list ? ']' : '}');
}

void format_value_json(GString *out, Value value)
{
	size_t length;
	const char *text;
	Children child;
	switch (value.type->kind) {
	case TYPE_BOOL:
		text_append(out, value_bits(value) ? "true" : "false");
		break;
	case TYPE_INTEGER:
		if (value.type->is_enum)
			append_json_enum(out, value.type, value_bits(value));
		else
			append_json_integer(out, value.type->is_signed, value_bits(value));
		break;
	case TYPE_REAL:
		if (isfinite(value_real(value)))
			text_append_real(out, value_real(value));
		else
			g_string_append_printf(out, "{\"real\":\"%s\"}",
			                       name_of_non_finite(value_real(value)));
		break;
	case TYPE_STRING:
		text = value_string(value, &length);
		text_append_json(out, text, length);
		break;
	case TYPE_OPTION:
		child = value_children(value);
		if (children_next(&child))
			format_value_json(out, child.value);
		else
			text_append(out, "null");
		break;
	default:
		append_json_children(out, value);
	}
}

static void append_json_id(GString *out, const char *key, int64_t id)
{
	text_append(out, key);
	if (id == ID_NONE)
		text_append(out, "null");
	else
		append_json_integer(out, true, id);
}

void format_event_json(GString *out, const Event *event)
{
	append_json_id(out, "{\"rank\":", (int64_t)event->rank);
	if (event->time_ns == TIME_NONE) {
		text_append(out, ",\"time\":null");
	} else {
		text_append_signed(text_append(out, ",\"time\":\""), event->time_ns);
		g_string_append_c(out, '"');
	}
	append_json_text(text_append(out, ",\"name\":"), event->class->name);
	append_json_id(out, ",\"cpu\":", event->cpu);
	append_json_id(out, ",\"pid\":", event->thread->pid);
	append_json_id(out, ",\"tid\":", event->thread->tid);
	append_json_text(text_append(out, ",\"comm\":"), event->thread->comm);
	format_value_json(text_append(out, ",\"context\":"), event->context);
	format_value_json(text_append(out, ",\"fields\":"), event->fields);
	g_string_append_c(out, '}');
}

static void append_in_base(GString *out, const Type *type, uint64_t bits)
{
	uint64_t own_bits = bits & (UINT64_MAX >> (64 - type->bits));
	if (type->base == 16) {
		text_append_hex(out, own_bits);
	} else if (type->base == 8) {
		g_string_append_printf(out, "%#" PRIo64, own_bits);
	} else if (type->base == 2) {
		text_append(out, "0b");
		for (unsigned bit = g_bit_storage(own_bits); bit-- > 0;)
			g_string_append_c(out, '0' + (own_bits >> bit & 1));
	} else {
		append_decimal(out, type, bits);
	}
}

static void append_text_integer(GString *out, const Type *type, uint64_t bits)
{
	size_t start = out->len;
	uint32_t position = 0;
	for (const char *label; (label = type_next_label(type, bits, &position));)
		text_append_terminal(text_append(out, out->len > start ? "|" : ""), label, strlen(label));
	bool labelled = out->len > start;
	if (labelled)
		text_append(out, " (");
	append_in_base(out, type, bits);
	if (labelled)
		g_string_append_c(out, ')');
}

static void append_text_children(GString *out, Value value)
{
	size_t start = out->len;
	for (Children child = value_children(value); children_next(&child);) {
		if (out->len > start)
			text_append(out, ", ");
		if (child.name) {
			text_append_terminal(out, child.name, strlen(child.name));
			g_string_append_c(out, '=');
		}
		format_value_text(out, child.value);
	}
}

void format_value_text(GString *out, Value value)
{
	size_t length;
	const char *text;
	switch (value.type->kind) {
	case TYPE_BOOL:
		format_value_json(out, value);
		break;
	case TYPE_INTEGER:
		append_text_integer(out, value.type, value_bits(value));
		break;
	case TYPE_REAL:
		if (isfinite(value_real(value)))
			text_append_real(out, value_real(value));
		else
			text_append(out, name_of_non_finite(value_real(value)));
		break;
	case TYPE_STRING:
		text = value_string(value, &length);
		text_append_quoted(out, text, length);
		break;
	default:
		g_string_append_c(out, value.type->item ? '[' : '{');
		append_text_children(out, value);
		g_string_append_c(out, value.type->item ? ']' : '}');
	}
}

void format_seconds(GString *out, int64_t time_ns)
{
	uint64_t magnitude = time_ns < 0 ? -(uint64_t)time_ns : (uint64_t)time_ns;
	if (time_ns < 0)
		g_string_append_c(out, '-');
	text_append_unsigned(out, magnitude / NS_PER_SECOND);
	/* A leading 1 keeps the fraction's zeros, and then gives way to the point. */
	size_t point = out->len;
	text_append_unsigned(out, NS_PER_SECOND + magnitude % NS_PER_SECOND);
	out->str[point] = '.';
}

void format_event_text(GString *out, const Event *event)
{
	const Thread *thread = event->thread;
	text_append_unsigned(out, event->rank);
	if (event->time_ns != TIME_NONE)
		format_seconds(g_string_append_c(out, ' '), event->time_ns);
	if (event->cpu != ID_NONE)
		text_append_signed(text_append(out, " cpu"), event->cpu);
	if (thread->comm || thread->tid != ID_NONE)
		g_string_append_c(out, ' ');
	if (thread->comm)
		text_append_terminal(out, thread->comm, strlen(thread->comm));
	if (thread->tid != ID_NONE) {
		text_append_signed(g_string_append_c(out, '['), thread->tid);
		g_string_append_c(out, ']');
	}
	text_append_terminal(g_string_append_c(out, ' '), event->class->name, strlen(event->class->name));
	if (event->class->fields->member_count)
		append_text_children(text_append(out, ": "), event->fields);
	if (event->class->context->member_count)
		format_value_text(g_string_append_c(out, ' '), event->context);
}

static void append_csv_id(GString *out, int64_t id, int64_t none)
{
	g_string_append_c(out, ',');
	if (id != none)
		text_append_signed(out, id);
}

static void append_csv_text(GString *out, const char *text)
{
	g_string_append_c(out, ',');
	if (text)
		text_append_csv(out, text, strlen(text));
}

void format_event_csv(GString *out, const Event *event)
{
	text_append_unsigned(out, event->rank);
	append_csv_id(out, event->time_ns, TIME_NONE);
	append_csv_text(out, event->class->name);
	append_csv_id(out, event->cpu, ID_NONE);
	append_csv_id(out, event->thread->pid, ID_NONE);
	append_csv_id(out, event->thread->tid, ID_NONE);
	append_csv_text(out, event->thread->comm);
	g_autoptr(GString) json = g_string_new(NULL);
	format_value_json(json, event->context);
	append_csv_text(out, json->str);
	format_value_json(g_string_truncate(json, 0), event->fields);
	append_csv_text(out, json->str);
}

static void append_exact_real(GString *out, double value)
{
	if (isfinite(value))
		text_append_real(out, value);
	else
		text_append(out, isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
}

bool format_value_exact(GString *out, Value value)
{
	size_t length;
	const char *text;
	switch (value.type->kind) {
	case TYPE_BOOL:
	case TYPE_INTEGER:
		if (value.type->is_signed && (value.type->base != 16 || value.type->bits < 64))
			text_append_signed(out, value_bits(value));
		else if (value.type->base == 16)
			text_append_hex(out, value_bits(value));
		else
			text_append_unsigned(out, value_bits(value));
		return true;
	case TYPE_REAL:
		append_exact_real(out, value_real(value));
		return true;
	case TYPE_STRING:
		text = value_string(value, &length);
		g_string_append_len(out, text, length);
		return true;
	default:
		return false;
	}
}
