#include "base/text.h"

#define REPLACEMENT_CHARACTER 0xfffd

/* The character at *at, moving past it. A byte that starts no valid character gives U+FFFD. */
static gunichar next_character(const char **at, const char *end)
{
	if ((unsigned char)**at < 0x80)
		return (unsigned char)*(*at)++;
	gunichar character = g_utf8_get_char_validated(*at, end - *at);
	if (character >= (gunichar)-2) {
		(*at)++;
		return REPLACEMENT_CHARACTER;
	}
	*at = g_utf8_next_char(*at);
	return character;
}

/* Copies the leading run that no format needs to escape, and returns its end. */
static const char *append_plain(GString *out, const char *at, const char *end)
{
	char *to = text_reserve(out, end - at);
	while (at < end && *at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
		*to++ = *at++;
	*to = '\0';
	out->len = to - out->str;
	return at;
}

bool text_is_control(gunichar character)
{
	return g_unichar_iscntrl(character) || (character >= 0x202a && character <= 0x202e) ||
	       (character >= 0x2066 && character <= 0x2069);
}

void text_append_json(GString *out, const char *text, size_t length)
{
	const char *end = text + length;
	g_string_append_c(out, '"');
	while ((text = append_plain(out, text, end)) < end) {
		gunichar character = next_character(&text, end);
		if (character == '"' || character == '\\')
			g_string_append_c(out, '\\');
		if (character == '\n')
			text_append(out, "\\n");
		else if (character == '\t')
			text_append(out, "\\t");
		else if (text_is_control(character) || character == 0x2028 || character == 0x2029)
			g_string_append_printf(out, "\\u%04x", character);
		else
			g_string_append_unichar(out, character);
	}
	g_string_append_c(out, '"');
}

static void append_escaping_controls(GString *out, const char *text, const char *end, bool quoted)
{
	while ((text = append_plain(out, text, end)) < end) {
		gunichar character = next_character(&text, end);
		if (quoted && (character == '"' || character == '\\'))
			g_string_append_c(out, '\\');
		if (character == '\n' || character == '\t')
			g_string_append(out, character == '\n' ? "\\n" : "\\t");
		else if (text_is_control(character))
			g_string_append_printf(out, character < 0x80 ? "\\x%02x" : "\\u%04x", character);
		else
			g_string_append_unichar(out, character);
	}
}

void text_append_terminal(GString *out, const char *text, size_t length)
{
	append_escaping_controls(out, text, text + length, false);
}

void text_append_quoted(GString *out, const char *text, size_t length)
{
	g_string_append_c(out, '"');
	append_escaping_controls(out, text, text + length, true);
	g_string_append_c(out, '"');
}

void text_append_csv(GString *out, const char *text, size_t length)
{
	g_autoptr(GString) cell = g_string_sized_new(length + 1);
	text_append_terminal(cell, text, length);
	char first = cell->str[strspn(cell->str, " ")];
	if (first && strchr("=+-@", first))
		g_string_prepend_c(cell, '\'');
	if (!strpbrk(cell->str, "\",; ")) {
		g_string_append_len(out, cell->str, cell->len);
		return;
	}
	g_string_replace(cell, "\"", "\"\"", 0);
	g_string_append_printf(out, "\"%s\"", cell->str);
}

json_t *text_to_json(const char *text)
{
	if (!text)
		return json_null();
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	return json_string(valid);
}

char *text_squeeze(const char *text)
{
	GString *line = g_string_new(NULL);
	for (const char *at = text; *at; at++)
		if (!g_ascii_isspace(*at) || !g_ascii_isspace(at[1]))
			g_string_append_c(line, g_ascii_isspace(*at) ? ' ' : *at);
	return g_strstrip(g_string_free(line, false));
}

char *text_decimal_before(char *end, uint64_t value)
{
	static const char pairs[] =
	        "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
	        "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
	        "8081828384858687888990919293949596979899";
	for (; value >= 100; value /= 100)
		memcpy(end -= 2, pairs + 2 * (value % 100), 2);
	if (value >= 10)
		return memcpy(end - 2, pairs + 2 * value, 2);
	*--end = (char)('0' + value);
	return end;
}

char *text_hex_before(char *end, uint64_t value)
{
	do
		*--end = "0123456789abcdef"[value & 15];
	while (value >>= 4);
	*--end = 'x';
	*--end = '0';
	return end;
}

static unsigned count_digits(uint64_t value)
{
	static const uint64_t tens[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
		                         1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19 };
	unsigned about = (64 - __builtin_clzll(value | 1)) * 1233 >> 12; /* times log10(2) */
	return about + ((value | 1) >= tens[about]);
}

/* Makes out longer, and returns its new end. */
static char *extend(GString *out, size_t size)
{
	char *end = text_reserve(out, size) + size;
	out->len += size;
	*end = '\0';
	return end;
}

void text_append_unsigned(GString *out, uint64_t value)
{
	text_decimal_before(extend(out, count_digits(value)), value);
}

void text_append_signed(GString *out, int64_t value)
{
	if (value < 0)
		g_string_append_c(out, '-');
	text_append_unsigned(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void text_append_hex(GString *out, uint64_t value)
{
	text_hex_before(extend(out, strlen("0x") + (67 - __builtin_clzll(value | 1)) / 4), value);
}

void text_append_real(GString *out, double value)
{
	static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
	char digits[G_ASCII_DTOSTR_BUF_SIZE];
	for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
		if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], value), NULL) == value)
			break;
	g_string_append(out, digits);
	if (!strpbrk(digits, ".en"))
		g_string_append(out, ".0");
}

static size_t edit_distance(const char *a, const char *b, size_t b_length)
{
	g_autofree size_t *row = g_new(size_t, b_length + 1);
	for (size_t j = 0; j <= b_length; j++)
		row[j] = j;
	for (; *a; a++) {
		size_t diagonal = row[0]++;
		for (size_t j = 1; j <= b_length; j++) {
			size_t replaced = diagonal + (*a != b[j - 1]);
			diagonal = row[j];
			row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
		}
	}
	return row[b_length];
}

const char *text_nearest(const char *name, const char *const *candidates, size_t count)
{
	size_t length = strlen(name);
	size_t best = MAX(length / 3, 2) + 1;
	const char *nearest = NULL;
	for (size_t i = 0; i < count; i++) {
		size_t other = strlen(candidates[i]);
		if (MAX(length, other) - MIN(length, other) >= best)
			continue;
		size_t distance = edit_distance(candidates[i], name, length);
		if (distance < best) {
			best = distance;
			nearest = candidates[i];
		}
	}
	return nearest;
}

char *text_suggestion(const char *name, const char *const *candidates, size_t count)
{
	const char *nearest = text_nearest(name, candidates, count);
	return nearest ? g_strdup_printf(" (did you mean '%s'?)", nearest) : g_strdup("");
}
