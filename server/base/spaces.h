/* White space in what people write. Text that is copied from a page or a slide has no-break spaces. */
#pragma once

#include <string.h>

#define NO_BREAK_SPACE "\u00a0"

/* The bytes of white space at the start of text. */
static inline size_t spaces_span(const char *text)
{
	const char *at = text + strspn(text, " \t\r\n");
	while (strncmp(at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
		at += strlen(NO_BREAK_SPACE);
		at += strspn(at, " \t\r\n");
	}
	return at - text;
}
