/* Carries out the td: attributes of a transformed picture: fits text, stacks, grows boxes, routes arrows. */
#pragma once

#include <libxml/tree.h>

/* css is the style sheet that the picture will start with. The root ends with a viewBox and a size. */
void layout_picture(xmlNode *root, const char *css);
