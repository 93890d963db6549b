/* Outside text made safe for each place it goes, and the number formats that users see. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Whether it acts on a terminal, or on the direction of the text after it, instead of being shown. */
bool text_is_control(gunichar character);

/* Invalid UTF-8 becomes U+FFFD in all of these. */
void text_append_json(GString *out, const char *text, size_t length);     /* with its quotes */
void text_append_terminal(GString *out, const char *text, size_t length); /* controls as \n or \x1b */
void text_append_quoted(GString *out, const char *text, size_t length);   /* as terminal, in double quotes */
void text_append_csv(GString *out, const char *text, size_t length);      /* one cell, never a formula */
json_t *text_to_json(const char *text);                                   /* NULL gives null */

/* text_append_terminal() of a whole string. */
static inline GString *text_append_visible(GString *out, const char *text)
{
	text_append_terminal(out, text, strlen(text));
	return out;
}

/* A copy without white space at its ends, and with one space for each run of it within. */
char *text_squeeze(const char *text);

/* Room for size more bytes and a NUL at the end of out. The caller adds what it wrote to out->len. */
static inline char *text_reserve(GString *out, size_t size)
{
	if (G_UNLIKELY(out->len + size >= out->allocated_len)) {
		size_t length = out->len;
		g_string_set_size(out, length + size);
		out->len = length;
	}
	return out->str + out->len;
}

/* g_string_append(), but inline: a literal costs a few instructions. */
static inline GString *text_append(GString *out, const char *text)
{
	size_t length = strlen(text);
	memcpy(text_reserve(out, length), text, length + 1);
	out->len += length;
	return out;
}

/* Each writes at most 20 bytes that end at end, with no NUL, and returns their start. */
char *text_decimal_before(char *end, uint64_t value);
char *text_hex_before(char *end, uint64_t value); /* with 0x */

void text_append_unsigned(GString *out, uint64_t value);
void text_append_signed(GString *out, int64_t value);
void text_append_hex(GString *out, uint64_t value); /* with 0x */

/* The shortest digits that read back as the same finite value, always with a fraction or an exponent. */
void text_append_real(GString *out, double value);

/* The candidate that a slip of the fingers would turn into name, or NULL if none is close. */
const char *text_nearest(const char *name, const char *const *candidates, size_t count);

/* " (did you mean 'NEAREST'?)", or "" if none is close. The caller frees it. */
char *text_suggestion(const char *name, const char *const *candidates, size_t count);
