#include "recorder/spec/expression.h"

#include "recorder/spec/macro.h"
#include "recorder/spec/parser.h"

static Parser start(Scope *scope, const char *text, GError **error)
{
	Parser parser = { .scope = scope, .error = error };
	lexer_init(&parser.lexer, text);
	return parser;
}

static bool finish(Parser *parser)
{
	return parser->lexer.kind == TOKEN_END ||
	       lexer_fail(&parser->lexer, "an operator or the end", parser->error);
}

bool expression_compile(Scope *scope, const char *text, Operand *result, GError **error)
{
	/* Most expressions are one variable, and the ready sets have a thousand of those. */
	if (scope_has(scope, text))
		return scope_look_up(scope, text, result, error);
	g_autofree char *expanded = macro_expand(scope->document, text, error);
	if (!expanded)
		return false;
	Emitter before = scope->emitter;
	Parser parser = start(scope, expanded, error);
	if (parse_expression(&parser, result) && finish(&parser))
		return true;
	emitter_rewind(&scope->emitter, &before);
	return false;
}

bool expression_compile_scalar(Scope *scope, const char *text, Operand *result, GError **error)
{
	return expression_compile(scope, text, result, error) &&
	       operand_need_scalar(scope_arena(scope), result, error);
}

const CType *expression_parse_type(Scope *scope, const char *text, GError **error)
{
	Parser parser = start(scope, text, error);
	const CType *type = parse_type(&parser);
	return type && finish(&parser) ? type : NULL;
}

bool expression_parse_member(Scope *scope, const CType *record, const char *text, int64_t *offset,
                             GError **error)
{
	Parser parser = start(scope, text, error);
	return parse_member_offset(&parser, record, offset) && finish(&parser);
}
