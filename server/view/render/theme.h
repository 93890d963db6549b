/* The page's CSS variables and the library's classes, as a picture carries them. For the worker alone. */
#pragma once

#include "base/error.h"
#include "view/render/protocol.h"

typedef struct Theme Theme;

Theme *theme_load(GError **error);
void theme_free(Theme *theme);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Theme, theme_free)

/* The style sheet that every picture starts with. It lives as long as the Theme. */
const char *theme_css(const Theme *theme, ViewTheme choice);

/* Text with each var(--name) replaced by its value, for the programs that know no variables. Auto keeps them.
 */
char *theme_resolve(const Theme *theme, ViewTheme choice, const char *text);
