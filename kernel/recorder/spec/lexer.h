/* The tokens of an expression. A Lexer can be copied to look ahead. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef enum {
	TOKEN_END,
	TOKEN_NAME,
	TOKEN_NUMBER,
	TOKEN_STRING,
	TOKEN_OTHER, /* an operator, or something malformed that no rule will accept */
} TokenKind;

enum {
	TOKEN_MAX_BYTES = 128
};

typedef struct {
	const char *rest;
	TokenKind kind;
	char text[TOKEN_MAX_BYTES]; /* a string's without its quotes; "and" is given as "&&" */
	uint64_t number;
} Lexer;

void lexer_init(Lexer *lexer, const char *text);
void lexer_advance(Lexer *lexer);

/* Whether the token is this operator or name. */
bool lexer_is(const Lexer *lexer, const char *text);
bool lexer_accept(Lexer *lexer, const char *text);
bool lexer_expect(Lexer *lexer, const char *text, GError **error);

/* "expected WANTED, found ..." */
bool lexer_fail(const Lexer *lexer, const char *wanted, GError **error);
