/* Checks XPath before it runs, so that a fault is named whether or not an event leads to it. */
#pragma once

#include "base/error.h"

#include <libxml/tree.h>

/* The error starts with the element's file and line, and names any XPath 2.0 construct. */
bool expression_check(const xmlNode *element, const char *text, GError **error);
