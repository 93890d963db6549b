/* Writes the SVG template of a finished diagram. views/library/uml.xsl relies on its ids and classes. */
#pragma once

#include "view/uml/diagram.h"

char *drawing_write(const Diagram *diagram);

/* printf into out, with the strings among the arguments escaped for XML. */
void markup_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
