/* Reading the elements of a probe file. A document's _private is its path, or NULL if the recorder made it.
 */
#pragma once

#include "base/dom.h"
#include "base/error.h"

#include <stdint.h>

bool node_is_true(const xmlNode *node, const char *name);

/* Leaves *value alone if the attribute is absent. */
bool node_get_count(const xmlNode *node, const char *name, uint32_t limit, uint32_t *value, GError **error);

/* The text of its <description>, on one line, or NULL. The caller frees it. */
char *node_description(const xmlNode *node);

/* Adds an element on its parent's line. The attributes are names and values, up to a NULL name. */
xmlNode *node_add(xmlNode *parent, const char *name, ...) G_GNUC_NULL_TERMINATED;

/* Puts "FILE:LINE: " before the error's message, and returns false. */
bool node_blame(const xmlNode *node, GError **error);
