/* Writes a picture out with only what is known to be inert, so that it can run no script and fetch nothing.
 */
#pragma once

#include "view/render/theme.h"

#include <libxml/tree.h>

/* Appends the SVG, styled for the theme. Fails if the picture is too large for a browser to be given. */
bool clean_write(GString *out, const xmlNode *root, const Theme *theme, ViewTheme choice, GError **error);
