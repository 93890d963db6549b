#include "source/config.h"

#define MAX_NESTING 32

static Truth option(Span config, Span name, bool module_counts)
{
	if (span_is(name, "0") || span_is(name, "1"))
		return *name.at == '1' ? TRUTH_YES : TRUTH_NO;
	if (!span_length(config) || !span_starts(name, "CONFIG_"))
		return TRUTH_UNKNOWN;
	g_autofree char *setting = g_strdup_printf("\n%.*s=", (int)span_length(name), name.at);
	const char *found = span_find(config, setting);
	if (!found)
		return TRUTH_NO;
	bool is_module = span_starts((Span){ found + strlen(setting), config.end }, "m");
	return is_module && !module_counts ? TRUTH_NO : TRUTH_YES;
}

typedef struct {
	Span config, rest;
	int nesting;
} Parser;

static bool accept(Parser *parser, const char *token)
{
	Span *rest = &parser->rest;
	while (rest->at < rest->end && (g_ascii_isspace(*rest->at) || *rest->at == '\\'))
		rest->at++;
	if (!span_starts(*rest, token))
		return false;
	rest->at += strlen(token);
	return true;
}

static Span take_word(Parser *parser)
{
	Span word = span_first_word(parser->rest);
	parser->rest.at = word.end;
	return word;
}

static Truth parse_or(Parser *parser);

static Truth parse_operand(Parser *parser)
{
	if (accept(parser, "(")) {
		if (++parser->nesting > MAX_NESTING)
			return TRUTH_UNKNOWN;
		Truth truth = parse_or(parser);
		parser->nesting--;
		return accept(parser, ")") ? truth : TRUTH_UNKNOWN;
	}
	Span word = take_word(parser);
	bool module_counts = span_is(word, "IS_ENABLED");
	if (module_counts || span_is(word, "defined") || span_is(word, "IS_BUILTIN")) {
		bool bracketed = accept(parser, "(");
		word = take_word(parser);
		if (bracketed && !accept(parser, ")"))
			return TRUTH_UNKNOWN;
	}
	return option(parser->config, word, module_counts);
}

static Truth parse_and(Parser *parser)
{
	Truth all = TRUTH_YES;
	do {
		bool negated = false;
		while (accept(parser, "!"))
			negated = !negated;
		Truth truth = parse_operand(parser);
		all = MIN(all, negated ? truth_not(truth) : truth);
	} while (accept(parser, "&&"));
	return all;
}

static Truth parse_or(Parser *parser)
{
	Truth any = TRUTH_NO;
	do {
		Truth truth = parse_and(parser);
		any = MAX(any, truth);
	} while (accept(parser, "||"));
	return any;
}

Truth config_evaluate(Span config, Span condition)
{
	Parser parser = { config, condition, 0 };
	Truth truth = parse_or(&parser);
	bool understood = accept(&parser, "/*") || accept(&parser, "//") || !span_length(parser.rest);
	return understood ? truth : TRUTH_UNKNOWN;
}

static bool names_object(Span line, const char *object)
{
	for (Span rest = line; (rest.at = span_find(rest, object)); rest.at++)
		if (rest.at > line.at && strchr(" \t=", rest.at[-1]))
			return true;
	return false;
}

typedef struct {
	Truth own[MAX_NESTING];
	int depth;
} MakeConditions;

static Truth make_condition(Span config, Span keyword, Span line)
{
	const char *name = span_find(line, "CONFIG_");
	Truth is_set =
	        name ? option(config, span_first_word((Span){ name, line.end }), false) : TRUTH_UNKNOWN;
	if (span_ends(keyword, "eq") && !span_ends(span_trim(line), "y)"))
		return TRUTH_UNKNOWN;
	return span_starts(keyword, "ifn") ? truth_not(is_set) : is_set;
}

/* Takes account of the line, and tells whether make reads the lines after it. */
static Truth follow_conditions(MakeConditions *conditions, Span config, Span line)
{
	Span word = span_first_word(line);
	Truth *innermost = &conditions->own[CLAMP(conditions->depth, 1, MAX_NESTING) - 1];
	if (span_is(word, "ifeq") || span_is(word, "ifneq") || span_is(word, "ifdef") ||
	    span_is(word, "ifndef")) {
		conditions->own[MIN(conditions->depth, MAX_NESTING - 1)] = make_condition(config, word, line);
		conditions->depth++;
	} else if (span_is(word, "else")) {
		*innermost = span_is(span_trim(line), "else") ? truth_not(*innermost) : TRUTH_UNKNOWN;
	} else if (span_is(word, "endif") && conditions->depth > 0) {
		conditions->depth--;
	}
	Truth all = TRUTH_YES;
	for (int i = 0; i < MIN(conditions->depth, MAX_NESTING); i++)
		all = MIN(all, conditions->own[i]);
	return all;
}

Truth config_builds(Span config, Span makefile, const char *object)
{
	bool named = false, continued = false;
	Truth built = TRUTH_NO;
	Span first_line = makefile;
	MakeConditions conditions = { 0 };
	while (span_length(makefile)) {
		Span line = span_take_line(&makefile);
		if (!continued)
			first_line = line;
		continued = span_ends(line, "\\");
		Truth is_read = follow_conditions(&conditions, config, line);
		if (!names_object(line, object))
			continue;
		const char *guard = span_find(first_line, "-$(CONFIG_");
		Truth truth =
		        guard ? option(config, span_first_word((Span){ guard + 3, first_line.end }), true)
		              : TRUTH_UNKNOWN;
		named = true;
		built = MAX(built, MIN(truth, is_read));
	}
	return named ? built : TRUTH_UNKNOWN;
}
