/* <td:table>: a row for each item, in columns as wide as their text. docs/views.md describes it. */
#pragma once

#include "view/render/scope.h"

void table_instruction(xsltTransformContext *xslt, xmlNode *node, xmlNode *instruction,
                       xsltElemPreComp *unused);
