/* A stretch of source text, borrowed and not NUL-terminated. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
	const char *at, *end;
} Span;

static inline Span span_of(const char *text)
{
	return (Span){ text, text + strlen(text) };
}

static inline Span span_of_bytes(GBytes *bytes)
{
	size_t size;
	const char *text = g_bytes_get_data(bytes, &size);
	return text ? (Span){ text, text + size } : span_of("");
}

static inline size_t span_length(Span span)
{
	return span.end - span.at;
}

static inline bool span_starts(Span span, const char *prefix)
{
	return span_length(span) >= strlen(prefix) && memcmp(span.at, prefix, strlen(prefix)) == 0;
}

static inline bool span_equal(Span a, Span b)
{
	return span_length(a) == span_length(b) && memcmp(a.at, b.at, span_length(a)) == 0;
}

static inline bool span_is(Span span, const char *text)
{
	return span_equal(span, span_of(text));
}

static inline bool span_ends(Span span, const char *suffix)
{
	return span_length(span) >= strlen(suffix) &&
	       span_is((Span){ span.end - strlen(suffix), span.end }, suffix);
}

/* Where text first occurs, or NULL. */
static inline const char *span_find(Span span, const char *text)
{
	return memmem(span.at, span_length(span), text, strlen(text));
}

static inline char *span_copy(Span span)
{
	return g_strndup(span.at, span_length(span));
}

static inline bool is_word_character(char c)
{
	return g_ascii_isalnum(c) || c == '_';
}

static inline Span span_trim(Span span)
{
	while (span.at < span.end && g_ascii_isspace(*span.at))
		span.at++;
	while (span.at < span.end && g_ascii_isspace(span.end[-1]))
		span.end--;
	return span;
}

/* The identifier or number at the start, after any white space. It may be empty. */
static inline Span span_first_word(Span span)
{
	while (span.at < span.end && g_ascii_isspace(*span.at))
		span.at++;
	const char *end = span.at;
	while (end < span.end && is_word_character(*end))
		end++;
	return (Span){ span.at, end };
}

/* Takes the first line off *rest and returns it without its newline. */
static inline Span span_take_line(Span *rest)
{
	const char *newline = memchr(rest->at, '\n', span_length(*rest));
	Span line = { rest->at, newline ? newline : rest->end };
	rest->at = newline ? newline + 1 : rest->end;
	return line;
}

/* The line of this number, counted from 1, without its newline. O(n). */
static inline Span span_nth_line(Span text, uint32_t number)
{
	Span line = text;
	for (uint32_t i = 0; i < number; i++)
		line = span_take_line(&text);
	return line;
}

/* The line, counted from 1, that holds at. O(n). */
static inline uint32_t span_line_of(Span text, const char *at)
{
	uint32_t line = 1;
	for (const char *from = text.at; (from = memchr(from, '\n', at - from)); from++)
		line++;
	return line;
}
