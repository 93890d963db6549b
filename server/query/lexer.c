#include "query/lexer.h"

#include "base/spaces.h"

#include <math.h>

#define OPERATOR_CHARACTERS "=!<>&|^~()"

static size_t word_end(const char *text, size_t at)
{
	while (!spaces_span(text + at) && !strchr(OPERATOR_CHARACTERS "\"", text[at]))
		at++;
	return at;
}

Token lexer_next(const char *text, size_t from)
{
	static const char *const pairs[] = { "==", "!=", "<=", ">=", "&&", "||", "<<", ">>" };
	size_t start = from + spaces_span(text + from), end = start + 1;
	char first = text[start];
	if (!first)
		return (Token){ TOKEN_END, start, start };
	if (first == '"' || first == '\'') {
		while (text[end] && text[end] != first)
			end += text[end] == '\\' && text[end + 1] ? 2 : 1;
		return text[end] ? (Token){ TOKEN_STRING, start, end + 1 }
		                 : (Token){ TOKEN_OPEN_STRING, start, end };
	}
	if (!strchr(OPERATOR_CHARACTERS, first))
		return (Token){ TOKEN_WORD, start, word_end(text, start) };
	for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
		end += g_str_has_prefix(text + start, pairs[i]);
	return (Token){ TOKEN_OPERATOR, start, end };
}

/* The value of count hexadecimal digits, or 0 if they are not there. */
static gunichar read_hex(const char *at, const char *end, int count)
{
	gunichar value = 0;
	for (int i = 0; i < count; i++) {
		if (at + i >= end || !g_ascii_isxdigit(at[i]))
			return 0;
		value = value << 4 | g_ascii_xdigit_value(at[i]);
	}
	return value;
}

/* Appends what the escape after a backslash stands for, and returns its end. An unknown one stays as written.
 */
static const char *read_escape(GString *out, const char *at, const char *end)
{
	gunichar code;
	if (*at == 'x' && (code = read_hex(at + 1, end, 2))) {
		g_string_append_c(out, (char)code);
		return at + 3;
	}
	if (*at == 'u' && (code = read_hex(at + 1, end, 4))) {
		g_string_append_unichar(out, code);
		return at + 5;
	}
	if (!strchr("\\\"'*ntr", *at))
		g_string_append_c(out, '\\');
	g_string_append_c(out, *at == 'n' ? '\n' : *at == 't' ? '\t' : *at == 'r' ? '\r' : *at);
	return at + 1;
}

void lexer_read_text(Literal *literal, const char *text, size_t length, bool quoted)
{
	GString *plain = g_string_new(NULL), *regex = g_string_new(NULL);
	g_autoptr(GStrvBuilder) pieces = g_strv_builder_new();
	size_t piece_start = 0;
	for (const char *at = text, *end = text + length; at < end;) {
		size_t before = plain->len;
		if (quoted && *at == '\\') {
			if (at[1] == '*')
				g_string_append_c(regex, '\\');
			at = read_escape(plain, at + 1, end);
		} else {
			if (*at == '*') {
				g_strv_builder_add(pieces, plain->str + piece_start);
				piece_start = plain->len + 1;
			}
			g_string_append_c(plain, *at++);
		}
		g_string_append(regex, plain->str + before);
	}
	g_strv_builder_add(pieces, plain->str + piece_start);
	literal->pieces = g_strv_builder_end(pieces);
	literal->text = g_string_free(plain, false);
	literal->regex_text = g_string_free(regex, false);
}

static bool read_integer(const char *digits, bool negative, Operand *number)
{
	unsigned base = 10;
	if (digits[0] == '0' && digits[1]) {
		char letter = g_ascii_tolower(digits[1]);
		base = letter == 'x' ? 16 : letter == 'b' ? 2 : 8;
		digits += base == 8 ? 1 : 2;
	}
	guint64 magnitude;
	if (!g_ascii_string_to_unsigned(digits, base, 0, UINT64_MAX, &magnitude, NULL))
		return false;
	*number = (Operand){ OPERAND_INTEGER, .integer = negative ? -(Wide)magnitude : (Wide)magnitude };
	return true;
}

bool lexer_read_number(const char *word, Operand *number)
{
	const char *digits = word + (*word == '-' || *word == '+');
	if (!g_ascii_isdigit(digits[*digits == '.']))
		return false;
	if (read_integer(digits, *word == '-', number))
		return true;
	char *end;
	*number = (Operand){ OPERAND_REAL, .real = g_ascii_strtod(word, &end) };
	return !*end && strpbrk(word, ".eE") && !strpbrk(word, "xX") && isfinite(number->real);
}

static size_t name_length(const char *at)
{
	size_t length = 0;
	while (g_ascii_isalnum(at[length]) || at[length] == '_' || (unsigned char)at[length] >= 0x80)
		length++;
	return g_ascii_isdigit(*at) ? 0 : length;
}

bool lexer_read_path(const char *word, GArray *steps)
{
	for (const char *at = word;; at++) {
		size_t length = name_length(at);
		if (length == 0)
			return false;
		g_array_append_vals(steps, &(Step){ .name = g_strndup(at, length) }, 1);
		for (at += length; *at == '[' && g_ascii_isdigit(at[1]);) {
			char *end;
			g_array_append_vals(steps, &(Step){ .position = g_ascii_strtoull(at + 1, &end, 10) },
			                    1);
			if (*end != ']')
				return false;
			at = end + 1;
		}
		if (*at != '.')
			return !*at;
	}
}
