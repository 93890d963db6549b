#include "recorder/spec/lexer.h"

#include "base/spaces.h"

#include <errno.h>

static size_t word_length(const char *text)
{
	size_t length = 1;
	while (g_ascii_isalnum(text[length]) || text[length] == '_')
		length++;
	return length;
}

static size_t operator_length(const char *text)
{
	static const char *const pairs[] = { "->", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||" };
	for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
		if (text[0] == pairs[i][0] && text[1] == pairs[i][1])
			return 2;
	return strnlen(text, g_utf8_skip[(guchar)*text]);
}

static void classify_word(Lexer *lexer)
{
	static const char *const spellings[][2] = { { "and", "&&" }, { "or", "||" }, { "not", "!" } };
	if (g_ascii_isdigit(*lexer->text)) {
		char *end;
		errno = 0;
		lexer->number = g_ascii_strtoull(lexer->text, &end, 0);
		lexer->kind = errno || end[strspn(end, "uUlL")] ? TOKEN_OTHER : TOKEN_NUMBER;
		return;
	}
	lexer->kind = TOKEN_NAME;
	for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
		if (g_str_equal(lexer->text, spellings[i][0])) {
			g_strlcpy(lexer->text, spellings[i][1], sizeof(lexer->text));
			lexer->kind = TOKEN_OTHER;
		}
	}
}

void lexer_advance(Lexer *lexer)
{
	const char *start = lexer->rest + spaces_span(lexer->rest);
	const char *quote = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
	bool is_word = g_ascii_isalnum(*start) || *start == '_' || *start == '$';
	size_t length = quote     ? (size_t)(quote + 1 - start)
	                : is_word ? word_length(start)
	                          : operator_length(start);
	lexer->rest = start + length;
	lexer->kind = length ? TOKEN_OTHER : TOKEN_END;
	g_strlcpy(lexer->text, start, MIN(length + 1, sizeof(lexer->text)));
	if (length >= sizeof(lexer->text))
		return;
	if (is_word) {
		classify_word(lexer);
	} else if (quote) {
		lexer->kind = TOKEN_STRING;
		g_strlcpy(lexer->text, start + 1, length - 1);
	}
}

void lexer_init(Lexer *lexer, const char *text)
{
	lexer->rest = text;
	lexer_advance(lexer);
}

bool lexer_is(const Lexer *lexer, const char *text)
{
	return *lexer->text == *text && lexer->kind != TOKEN_STRING && g_str_equal(lexer->text, text);
}

bool lexer_accept(Lexer *lexer, const char *text)
{
	if (!lexer_is(lexer, text))
		return false;
	lexer_advance(lexer);
	return true;
}

bool lexer_fail(const Lexer *lexer, const char *wanted, GError **error)
{
	if (lexer->kind == TOKEN_END)
		return td_fail(error, TD_ERROR_INPUT, "expected %s at the end", wanted);
	return td_fail(error, TD_ERROR_INPUT, "expected %s but found '%s'", wanted, lexer->text);
}

bool lexer_expect(Lexer *lexer, const char *text, GError **error)
{
	if (lexer_accept(lexer, text))
		return true;
	g_autofree char *quoted = g_strdup_printf("'%s'", text);
	return lexer_fail(lexer, quoted, error);
}
