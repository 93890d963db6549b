/* The tokens of a filter, and the values that they spell. */
#pragma once

#include "query/expression.h"

typedef enum {
	TOKEN_END,
	TOKEN_WORD,        /* a number, a field, a keyword or bare text */
	TOKEN_STRING,      /* with its quotes */
	TOKEN_OPEN_STRING, /* one that is not closed */
	TOKEN_OPERATOR,
} TokenKind;

typedef struct {
	TokenKind kind;
	size_t start, end; /* bytes of the text */
} Token;

Token lexer_next(const char *text, size_t from);

/* Fills in a literal's text, pieces and regex_text. Escapes count only in a quoted string. */
void lexer_read_text(Literal *literal, const char *text, size_t length, bool quoted);

/* A decimal, 0x, 0b or 0-led octal integer, or a real. False if it is none, or too large. */
bool lexer_read_number(const char *word, Operand *number);

/* Appends the Steps of a path such as fds[0].pos. False if the word is no path. */
bool lexer_read_path(const char *word, GArray *steps);
