#include "ingest/ctf/tsdl.h"

#include <errno.h>
#include <inttypes.h>

static void skip_to(Tsdl *tsdl, const char *place)
{
	for (; tsdl->at < place; tsdl->at++)
		tsdl->line += *tsdl->at == '\n';
}

static void skip_blanks(Tsdl *tsdl)
{
	for (;;) {
		const char *at = tsdl->at;
		if (g_ascii_isspace(*at)) {
			skip_to(tsdl, at + 1);
		} else if (at[0] == '/' && (at[1] == '*' || at[1] == '/')) {
			const char *closer = at[1] == '*' ? "*/" : "\n";
			const char *found = memmem(at + 2, tsdl->end - at - 2, closer, strlen(closer));
			skip_to(tsdl, found ? found + strlen(closer) : tsdl->end);
		} else {
			return;
		}
	}
}

static char read_escape(Tsdl *tsdl)
{
	static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
	bool is_hex = *tsdl->at == 'x' && g_ascii_isxdigit(tsdl->at[1]);
	int base = is_hex ? 16 : 8, digits = 0, value = 0;
	tsdl->at += is_hex;
	for (int digit; digits < 3 - is_hex && (digit = g_ascii_xdigit_value(*tsdl->at)) >= 0 && digit < base;
	     digits++, tsdl->at++)
		value = value * base + digit;
	if (digits)
		return (char)value;
	const char *letter = strchr(letters, *tsdl->at++);
	return letter ? meanings[letter - letters] : tsdl->at[-1];
}

static TsdlToken read_string(Tsdl *tsdl)
{
	char quote = *tsdl->at++;
	while (tsdl->at < tsdl->end) {
		char c = *tsdl->at++;
		if (c == quote)
			return TSDL_STRING;
		tsdl->line += c == '\n';
		g_string_append_c(tsdl->text, c == '\\' && tsdl->at < tsdl->end ? read_escape(tsdl) : c);
	}
	return TSDL_END;
}

static TsdlToken read_word(Tsdl *tsdl)
{
	while (g_ascii_isalnum(*tsdl->at) || *tsdl->at == '_')
		tsdl->at++;
	g_string_append_len(tsdl->text, tsdl->token_start, tsdl->at - tsdl->token_start);
	if (!g_ascii_isdigit(*tsdl->token_start))
		return TSDL_WORD;
	char *suffix;
	errno = 0;
	tsdl->number = g_ascii_strtoull(tsdl->text->str, &suffix, 0);
	return errno == 0 && suffix[strspn(suffix, "uUlL")] == '\0' ? TSDL_NUMBER : TSDL_SIGN;
}

void tsdl_next(Tsdl *tsdl)
{
	skip_blanks(tsdl);
	const char *at = tsdl->token_start = tsdl->at;
	g_string_truncate(tsdl->text, 0);
	if (at == tsdl->end) {
		tsdl->token = TSDL_END;
	} else if (*at == '"' || *at == '\'') {
		tsdl->token = read_string(tsdl);
	} else if (g_ascii_isalnum(*at) || *at == '_') {
		tsdl->token = read_word(tsdl);
	} else {
		tsdl->token = TSDL_SIGN;
		tsdl->at += at[0] == ':' && at[1] == '=' ? 2 : strncmp(at, "...", 3) == 0 ? 3 : 1;
		g_string_append_len(tsdl->text, at, tsdl->at - at);
	}
}

bool tsdl_is(const Tsdl *tsdl, const char *text)
{
	return tsdl->text->str[0] == text[0] && (tsdl->token == TSDL_WORD || tsdl->token == TSDL_SIGN) &&
	       g_str_equal(tsdl->text->str, text);
}

bool tsdl_take(Tsdl *tsdl, const char *text)
{
	bool is_there = tsdl_is(tsdl, text);
	if (is_there)
		tsdl_next(tsdl);
	return is_there;
}

bool tsdl_unexpected(Tsdl *tsdl, const char *wanted)
{
	if (tsdl->token == TSDL_END)
		return ctf_fail(tsdl->error, TD_ERROR_INPUT, tsdl->line, "the text ends where %s should be",
		                wanted);
	g_autofree char *start = g_strndup(tsdl->text->str, 40);
	g_autofree char *found = g_strescape(start, NULL);
	return ctf_fail(tsdl->error, TD_ERROR_INPUT, tsdl->line, "expected %s but found '%s'", wanted, found);
}

bool tsdl_expect(Tsdl *tsdl, const char *text)
{
	if (tsdl_take(tsdl, text))
		return true;
	g_autofree char *wanted = g_strdup_printf("'%s'", text);
	return tsdl_unexpected(tsdl, wanted);
}

const char *tsdl_take_text(Tsdl *tsdl)
{
	const char *text = g_string_chunk_insert_const(tsdl->description->texts, tsdl->text->str);
	tsdl_next(tsdl);
	return text;
}

const char *tsdl_dotted_words(Tsdl *tsdl)
{
	g_autoptr(GString) words = NULL;
	while (tsdl->token == TSDL_WORD) {
		const char *word = tsdl_take_text(tsdl);
		if (words && !ctf_count_part(tsdl->description, tsdl->line, tsdl->error))
			return NULL;
		if (!tsdl_take(tsdl, "."))
			return words ? ctf_keep_text(tsdl->description, g_string_append(words, word)->str)
			             : word;
		words = g_string_append_c(g_string_append(words ? words : g_string_new(NULL), word), '.');
	}
	tsdl_unexpected(tsdl, "a name");
	return NULL;
}

bool tsdl_value(Tsdl *tsdl, TsdlValue *value)
{
	*value = (TsdlValue){ 0 };
	if (tsdl->token == TSDL_STRING || tsdl->token == TSDL_WORD) {
		value->text = tsdl->token == TSDL_WORD ? tsdl_dotted_words(tsdl) : tsdl_take_text(tsdl);
		return value->text != NULL;
	}
	bool has_minus = !tsdl_take(tsdl, "+") && tsdl_take(tsdl, "-");
	if (tsdl->token != TSDL_NUMBER)
		return tsdl_unexpected(tsdl, "a value");
	value->bits = has_minus ? -tsdl->number : tsdl->number;
	value->is_negative = has_minus && tsdl->number;
	tsdl_next(tsdl);
	return true;
}

bool tsdl_number(Tsdl *tsdl, const char *key, TsdlValue value, uint64_t max, uint64_t *number)
{
	*number = value.bits;
	return (!value.text && !value.is_negative && value.bits <= max) ||
	       ctf_fail(tsdl->error, TD_ERROR_INPUT, tsdl->line, "%s must be a number up to %" PRIu64, key,
	                max);
}

bool tsdl_is_true(TsdlValue value)
{
	return value.text ? g_ascii_strcasecmp(value.text, "true") == 0 : value.bits != 0;
}

bool tsdl_byte_order(Tsdl *tsdl, TsdlValue value, CtfByteOrder *order)
{
	if (g_strcmp0(value.text, "le") == 0)
		*order = CTF_LITTLE_ENDIAN;
	else if (g_strcmp0(value.text, "be") == 0 || g_strcmp0(value.text, "network") == 0)
		*order = CTF_BIG_ENDIAN;
	else if (g_strcmp0(value.text, "native") == 0)
		*order = CTF_TRACE_ORDER;
	else
		return ctf_fail(tsdl->error, TD_ERROR_INPUT, tsdl->line,
		                "byte_order must be le, be, network or native");
	return true;
}
