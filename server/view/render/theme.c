#include "view/render/theme.h"

#include "base/paths.h"

#include <string.h>

struct Theme {
	GHashTable *values[VIEW_THEME_DARK + 1]; /* by variable name; none for auto */
	char *css[VIEW_THEME_DARK + 1];
};

static char *read_css(const char *name, GError **error)
{
	g_autofree char *path = paths_data(name), *css = NULL;
	if (!g_file_get_contents(path, &css, NULL, error))
		return NULL;
	g_autoptr(GRegex) filler = g_regex_new("(?:/\\*.*?\\*/|\\s)+", G_REGEX_DOTALL, 0, NULL);
	return g_regex_replace_literal(filler, css, -1, 0, " ", 0, error);
}

/* Adds the variables of the rule whose selector matches to values, and gives its declarations. */
static char *read_rule(const char *css, const char *selector, GHashTable *values)
{
	g_autofree char *pattern = g_strconcat(selector, " ?{([^}]*)}", NULL);
	g_auto(GStrv) parts = g_regex_split_simple(pattern, css, 0, 0);
	char *body = g_strdup(parts[0] && parts[1] ? parts[1] : "");
	g_auto(GStrv) declarations = g_strsplit(body, ";", -1);
	for (char **declaration = declarations; *declaration; declaration++) {
		g_auto(GStrv) sides = g_strsplit(*declaration, ":", 2);
		if (sides[0] && sides[1])
			g_hash_table_insert(values, g_strdup(g_strstrip(sides[0])),
			                    g_strdup(g_strstrip(sides[1])));
	}
	return body;
}

Theme *theme_load(GError **error)
{
	g_autofree char *variables = read_css("static/theme.css", error);
	g_autofree char *classes = variables ? read_css("views/library/library.css", error) : NULL;
	if (!classes)
		return NULL;
	Theme *theme = g_new0(Theme, 1);
	for (ViewTheme choice = VIEW_THEME_LIGHT; choice <= VIEW_THEME_DARK; choice++)
		theme->values[choice] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_free(read_rule(variables, ":root", theme->values[VIEW_THEME_DARK]));
	g_autofree char *light = read_rule(variables, ":root", theme->values[VIEW_THEME_LIGHT]);
	g_autofree char *dark =
	        read_rule(variables, ":root\\[data-theme=.dark.\\]", theme->values[VIEW_THEME_DARK]);

	g_autofree char *in_light = theme_resolve(theme, VIEW_THEME_LIGHT, classes);
	g_autofree char *in_dark = theme_resolve(theme, VIEW_THEME_DARK, classes);
	theme->css[VIEW_THEME_LIGHT] = g_strdup_printf("svg {%s}%s", light, in_light);
	theme->css[VIEW_THEME_DARK] =
	        g_strdup_printf("svg {%s%s color-scheme: dark; }%s", light, dark, in_dark);
	theme->css[VIEW_THEME_AUTO] = g_strdup_printf(
	        "svg {%s} @media (prefers-color-scheme: dark) { svg {%s color-scheme: dark; } }%s", light,
	        dark, classes);
	return theme;
}

void theme_free(Theme *theme)
{
	for (size_t i = 0; theme && i < G_N_ELEMENTS(theme->css); i++) {
		g_clear_pointer(&theme->values[i], g_hash_table_unref);
		g_free(theme->css[i]);
	}
	g_free(theme);
}

const char *theme_css(const Theme *theme, ViewTheme choice)
{
	return theme->css[choice];
}

char *theme_resolve(const Theme *theme, ViewTheme choice, const char *text)
{
	GString *out = g_string_new(NULL);
	for (const char *at; theme->values[choice] && (at = strstr(text, "var(--"));) {
		const char *start = at + strlen("var(");
		g_autofree char *name = g_strndup(start, strcspn(start, ",)"));
		const char *end = start + strlen(name);
		const char *value = *end == ')' ? g_hash_table_lookup(theme->values[choice], name) : NULL;
		g_string_append_len(out, text, (value ? at : end) - text);
		g_string_append(out, value ? value : "");
		text = value ? end + 1 : end;
	}
	return g_string_free(g_string_append(out, text), false);
}
