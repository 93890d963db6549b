/* Measures <text> elements and makes them fit. */
#pragma once

#include "view/render/font.h"
#include "view/render/geometry.h"

/* In the element's own coordinates. font is the element's own. */
Box lettering_box(const FontRules *rules, const xmlNode *text, Font font);

/*
 * Cuts each line that is wider than width at its "start", "middle" or, for any other cut, its end. The whole
 * text then becomes the tooltip.
 */
void lettering_fit(const FontRules *rules, xmlNode *text, Font font, double width, const char *cut);
