/* The children of an element that describes an event: its fields, lists, parameters and stacks. */
#pragma once

#include "recorder/spec/draft.h"

/* Whether the element names no fields, and so leaves the choice to the recorder. */
bool body_is_empty(xmlNode *element);

bool body_add(Draft *draft, xmlNode *element, GError **error);

/* <parameters/>; overrides is that element, whose <field> children replace the usual ones, or NULL. */
bool body_add_parameters(Draft *draft, xmlNode *overrides, GError **error);
bool body_add_result(Draft *draft, GError **error);
bool body_add_user_caller(Draft *draft, GError **error);
