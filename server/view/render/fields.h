/* Reads the $data document the way a filter reads an event: by field paths such as fds[0].pos. */
#pragma once

#include "base/dom.h"

/* Whether text is a field path or a built-in such as $comm, and so not XPath. */
bool fields_is_path(const char *text);

/* The field, attribute or child element that a path names, starting at item; NULL if there is none. */
xmlNode *fields_find(const xmlNode *item, const char *path);

/* What stood for a node in the previous state: NULL for something new. */
xmlNode *fields_before(const xmlNode *node);
bool fields_changed(const xmlNode *node);

/*
 * A value for people: its label or symbol if it has one, and lists and structures on one line. To explain it
 * is also to quote a string, and to use the base and the names that a dictionary gives.
 */
char *fields_display(const xmlNode *node, bool explains);
