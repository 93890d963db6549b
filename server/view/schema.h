/* Holds a view.xml to its RELAX NG schema. */
#pragma once

#include "base/error.h"

#include <libxml/tree.h>

/* The error gives the file and line. Any thread. */
bool schema_check_view(xmlDoc *doc, GError **error);
