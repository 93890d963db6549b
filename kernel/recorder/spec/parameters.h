/* The fields that a function's parameters and result get when the user does not write them. */
#pragma once

#include "recorder/spec/location.h"
#include "recorder/spec/node.h"

/* Each adds a <field> to parent and returns it; or NULL if there is nothing to record. */
xmlNode *parameters_add_field(xmlNode *parent, const Location *location, guint index);
xmlNode *parameters_add_result(xmlNode *parent, const Location *location);

/* The first argument registers, for a function whose prototype is not known. */
void parameters_add_raw(xmlNode *parent);
