/* Looks a stylesheet over before libxslt compiles it, whose own messages seldom name the cause. */
#pragma once

#include "base/error.h"

#include <libxml/tree.h>

/* Also makes td: an extension prefix. Errors start with the file and line, and name any XSLT 2.0 construct.
 */
bool stylesheet_prepare(xmlDoc *doc, GError **error);

/* libxslt wants strict URIs, where people write a file's name with its spaces and accents. */
char *stylesheet_uri_of(const char *name);
