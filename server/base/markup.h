/* Writes XML as text. */
#pragma once

#include <glib.h>

/* Any bytes, escaped for content or an attribute. Controls, other than white space, and what XML cannot hold
 * become U+FFFD. */
void markup_append_text(GString *out, const char *text, size_t length);

/* Appends ` name="text"`, escaped likewise; nothing if text is NULL. */
void markup_append_attribute(GString *out, const char *name, const char *text);

/* printf into out, with the strings among the arguments escaped. They must be UTF-8. */
void markup_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
