/* Reads and changes the elements of a drawing. Lengths are in user units. */
#pragma once

#include "base/dom.h"

#define SVG_NAMESPACE "http://www.w3.org/2000/svg"
#define XHTML_NAMESPACE "http://www.w3.org/1999/xhtml"
#define XLINK_NAMESPACE "http://www.w3.org/1999/xlink"
#define TD_NAMESPACE "urn:tracedeck:view"

void svg_set_number(xmlNode *element, const char *name, double value);
void svg_add_class(xmlNode *element, const char *name);

/* Moves an element within its parent's coordinates, through its transform. */
void svg_translate(xmlNode *element, double x, double y);

/* The text below a node, without that of <title> and <desc>. The caller frees it. */
char *svg_text(const xmlNode *node);

/* Gives a text or shape new text, within the first line's tspans so that it keeps its place and style. */
void svg_set_text(xmlNode *element, const char *text);

/* The first element with each id. The table borrows from the tree. */
GHashTable *svg_index_ids(const xmlNode *root);
