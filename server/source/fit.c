#include "source/fit.h"

#include "source/scan.h"

#define AGREES 30
#define CONTRADICTS (-60)

static Span last_word(Span text)
{
	while (text.end > text.at && !is_word_character(text.end[-1]))
		text.end--;
	const char *start = text.end;
	while (start > text.at && is_word_character(start[-1]))
		start--;
	return (Span){ start, text.end };
}

static bool parse_number(Span text, uint64_t *value)
{
	g_autofree char *copy = span_copy(text);
	const char *digits = copy + strspn(copy, "( \t");
	char *rest;
	*value = g_ascii_strtoll(digits, &rest, 0);
	rest += rest > digits ? strspn(rest, "uUlL) \t") : 0;
	return rest > digits && (!*rest || g_str_has_prefix(rest, "/*"));
}

static bool find_define(Span file, Span name, uint64_t *value)
{
	for (Span rest = file; (rest.at = span_find(rest, "#define"));) {
		Span line = span_take_line(&rest);
		Span own = span_first_word((Span){ line.at + strlen("#define"), line.end });
		if (span_equal(own, name))
			return parse_number((Span){ own.end, line.end }, value);
	}
	return false;
}

static bool constant_value(Span argument, const FitContext *context, uint64_t *value)
{
	*value = span_is(argument, "true");
	if (*value || span_is(argument, "false") || span_is(argument, "NULL") ||
	    parse_number(argument, value))
		return true;
	return g_ascii_isupper(*argument.at) &&
	       (find_define(context->header, argument, value) || find_define(context->file, argument, value));
}

static int fit_integer(Value field, Span argument, const FitContext *context)
{
	uint32_t position = 0;
	for (const char *label; (label = type_next_label(field.type, value_bits(field), &position));)
		if (span_is(argument, label))
			return AGREES;
	uint64_t constant;
	if (!constant_value(argument, context, &constant))
		return 0;
	uint64_t mask = UINT64_MAX >> (64 - field.type->bits);
	return (constant ^ value_bits(field)) & mask ? CONTRADICTS : AGREES;
}

static int fit_string(Value field, Span argument)
{
	if (span_starts(argument, "TPS(") && span_ends(argument, ")"))
		argument = (Span){ argument.at + strlen("TPS("), argument.end - 1 };
	if (span_length(argument) < 2 || *argument.at != '"' || argument.end[-1] != '"')
		return 0;
	size_t length;
	const char *text = value_string(field, &length);
	return length == span_length(argument) - 2 && memcmp(text, argument.at + 1, length) == 0
	               ? AGREES
	               : CONTRADICTS;
}

int fit_call(Value fields, Span arguments, const FitContext *context)
{
	const char *prototype = span_find(context->declaration, "TP_PROTO(");
	if (!prototype)
		return 0;
	Span parameters = { prototype + strlen("TP_PROTO("), context->declaration.end };
	int fit = 0;
	while (span_length(parameters) && span_length(arguments)) {
		g_autofree char *name = span_copy(last_word(scan_take_argument(&parameters)));
		Span argument = scan_take_argument(&arguments);
		Value field;
		if (!span_length(argument) || !value_member(fields, name, &field))
			continue;
		if (field.type->kind == TYPE_INTEGER)
			fit += fit_integer(field, argument, context);
		else if (field.type->kind == TYPE_STRING)
			fit += fit_string(field, argument);
	}
	return fit;
}

int fit_syscall(Value fields, Span arguments)
{
	int fit = 0;
	scan_take_argument(&arguments);
	for (uint32_t i = 0; i < fields.type->member_count && span_length(arguments); i++) {
		scan_take_argument(&arguments);
		fit += span_is(scan_take_argument(&arguments), fields.type->members[i].name);
	}
	return fit;
}
