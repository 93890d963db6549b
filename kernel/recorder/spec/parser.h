/*
 * What the parts of the expression parser share. Each parse_ function starts at the current token, leaves the
 * lexer after what it has read, and emits its code at once. On failure it sets *parser->error.
 */
#pragma once

#include "recorder/spec/lexer.h"
#include "recorder/spec/scope.h"

#define PARSER_MAX_DEPTH 64

typedef struct {
	Scope *scope;
	Lexer lexer;
	int depth;
	GError **error;
} Parser;

static inline Emitter *emitter_of(Parser *parser)
{
	return &parser->scope->emitter;
}

static inline Arena *arena_of(Parser *parser)
{
	return scope_arena(parser->scope);
}

static inline bool expect(Parser *parser, const char *text)
{
	return lexer_expect(&parser->lexer, text, parser->error);
}

static inline bool need_scalar(Parser *parser, Operand *operand)
{
	return operand_need_scalar(arena_of(parser), operand, parser->error);
}

static inline bool need_pointer(Parser *parser, Operand *operand)
{
	return operand_need_pointer(arena_of(parser), operand, parser->error);
}

/* parser_operators.c */
bool parse_expression(Parser *parser, Operand *result);
bool parse_scalar(Parser *parser, Operand *result);

/* parser_types.c */
bool parser_is_at_type(Parser *parser);
const CType *parse_type(Parser *parser);
bool parse_postfixes(Parser *parser, Operand *operand);
bool parse_member_offset(Parser *parser, const CType *record, int64_t *offset);

/* parser_calls.c; after the opening parenthesis */
bool parse_call(Parser *parser, const char *name, Operand *result);
