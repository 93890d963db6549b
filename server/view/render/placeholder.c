#include "view/render/placeholder.h"

#include "base/spaces.h"
#include "view/render/number.h"

#include <string.h>

static char *raw(const char *text)
{
	return g_strdup(text);
}

static const struct {
	const char *name;
	char *(*format)(const char *text);
} formats[] = {
	{ "raw", raw },
	{ "display", NULL },
	{ "decimal", number_decimal },
	{ "hex", number_hex },
	{ "octal", number_octal },
	{ "errno", number_errno },
	{ "errno-text", number_errno_text },
	{ "size", number_size },
	{ "duration", number_duration },
};

bool placeholder_find(const char *text, Placeholder *placeholder)
{
	const char *start = strstr(text, "{{");
	const char *close = start ? strstr(start + 2, "}}") : NULL;
	if (!close)
		return false;
	/* Editors with rich text save some spaces as no-break spaces. */
	GString *inside = g_string_new_len(start + 2, close - start - 2);
	g_string_replace(inside, NO_BREAK_SPACE, " ", 0);
	*placeholder =
	        (Placeholder){ start, close + 2, g_strstrip(g_string_free(inside, false)), NULL, false };

	char *bar = strrchr(placeholder->expression, '|');
	for (size_t i = 0; bar && i < G_N_ELEMENTS(formats); i++)
		if (g_str_equal(bar + 1 + strspn(bar + 1, " "), formats[i].name)) {
			placeholder->format = formats[i].format;
			placeholder->explains = !formats[i].format;
			*bar = '\0';
			g_strchomp(placeholder->expression);
			break;
		}
	return true;
}
