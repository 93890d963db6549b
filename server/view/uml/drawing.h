/* Writes the SVG template of a finished diagram. views/library/uml.xsl relies on its ids and classes. */
#pragma once

#include "view/uml/diagram.h"

char *drawing_write(const Diagram *diagram);
