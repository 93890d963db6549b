/* <define>: named expressions, with or without parameters. */
#pragma once

#include "recorder/spec/node.h"

/* The text with each use replaced by its definition in parentheses. The caller frees it. */
char *macro_expand(xmlDoc *document, const char *text, GError **error);
