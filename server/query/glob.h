/* Text with wildcards, matched against bytes that need not be NUL-terminated or valid UTF-8. Any thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Glob Glob;

typedef enum {
	GLOB_WHOLE,  /* the pattern must cover the text */
	GLOB_WITHIN, /* it may lie anywhere in it */
	GLOB_WITHIN_ANY_CASE,
} GlobMode;

/* pieces are the literal parts between the stars: one more than there are stars. */
Glob *glob_new(const char *const *pieces, GlobMode mode);
void glob_free(Glob *glob);

bool glob_matches(const Glob *glob, const char *text, size_t length);
