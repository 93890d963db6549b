/* Holds a document to a RELAX NG schema of the views' library. */
#pragma once

#include "base/error.h"

#include <libxml/tree.h>

/* The error gives the file and line. Any thread. */
bool schema_check(xmlDoc *doc, const char *schema_name, GError **error);
