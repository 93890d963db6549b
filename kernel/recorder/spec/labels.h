/* Names for a field's values and bits, as the dictionary has them. */
#pragma once

#include "recorder/spec/ctype.h"
#include "recorder/spec/node.h"

/* Each appends <enum> or <flag> elements. */
void labels_append_children(GString *out, xmlNode *parent);
void labels_append_constants(GString *out, const CType *enumeration, bool as_flags);

/* A <labels> element of the document, else one of the sets that are built in. */
bool labels_append_set(GString *out, xmlDoc *document, const char *name, GError **error);
