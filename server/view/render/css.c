#include "view/render/css.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/*
 * Strings and comments are not told from code, so there is nothing to disagree with a browser about: once no
 * escape can spell an ASCII letter, whatever fetches has its name written out, and is found wherever it is.
 */

static char *without_escapes(const char *text)
{
	GString *out = g_string_new(NULL);
	while (*text) {
		if (*text != '\\') {
			g_string_append_c(out, *text++);
			continue;
		}
		gunichar character = 0;
		int digits = 0;
		for (text++; digits < 6 && g_ascii_isxdigit(*text); digits++)
			character = character * 16 + g_ascii_xdigit_value(*text++);
		text += digits > 0 && *text == ' ';
		if (digits > 0)
			g_string_append_unichar(
			        out, character >= ' ' && g_unichar_validate(character) ? character : ' ');
	}
	return g_strdelimit(g_string_free(out, false), "\\", ' ');
}

static bool starts_with(const char *text, const char *prefix)
{
	return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_local(const char *argument)
{
	argument += strspn(argument, " \t\r\n");
	argument += *argument == '"' || *argument == '\'';
	return *argument == '#' || starts_with(argument, "data:");
}

/* Where the fetching construct that starts here ends; NULL if none does. */
static const char *end_of_fetch(const char *text)
{
	static const char *const functions[] = { "url(", "src(", "image(", "image-set(", "expression(" };
	if (starts_with(text, "@import"))
		return text + strcspn(text, ";");
	if (starts_with(text, "url(") && is_local(text + strlen("url(")))
		return NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
		if (g_ascii_tolower(*text) == *functions[i] && starts_with(text, functions[i]))
			return text + strcspn(text, ")");
	return NULL;
}

char *css_clean(const char *text)
{
	if (!strpbrk(text, "(@\\"))
		return g_strdup(text);
	g_autofree char *plain = without_escapes(text);
	GString *out = g_string_new(NULL);
	for (const char *at = plain; *at;) {
		const char *end = strchr("@uUsSiIeE", *at) ? end_of_fetch(at) : NULL;
		if (!end) {
			g_string_append_c(out, *at++);
			continue;
		}
		/* The spaces keep what was on either side from joining into a name. */
		g_string_append(out, *at == '@' ? " " : " none ");
		at = *end ? end + 1 : end;
	}
	return g_string_free(out, false);
}
