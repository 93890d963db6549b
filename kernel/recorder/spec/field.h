/* <field>: one expression, written to the event in the way that its type and attributes ask for. */
#pragma once

#include "recorder/spec/draft.h"

/* Its `from`, which is its name if it has none. */
const char *field_expression(const xmlNode *element);

bool field_add(Draft *draft, xmlNode *element, GError **error);

/* For a value that is already compiled. */
bool field_add_value(Draft *draft, xmlNode *element, Operand value, GError **error);
