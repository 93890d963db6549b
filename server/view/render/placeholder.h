/* The {{placeholders}} in the text and attributes of a drawing. */
#pragma once

#include <stdbool.h>

/* One {{expression | format}} in some text. */
typedef struct {
	const char *start, *end;
	char *expression;
	char *(*format)(const char *text); /* NULL for none */
	bool explains;
} Placeholder;

/* Finds the first one. The caller frees its expression. */
bool placeholder_find(const char *text, Placeholder *placeholder);
