/* <td:draw>: copies an element of the template, filled in for an item. docs/views.md describes it. */
#pragma once

#include "view/render/scope.h"

void draw_instruction(xsltTransformContext *xslt, xmlNode *node, xmlNode *instruction,
                      xsltElemPreComp *unused);

/* Whether td:draw and td:table read the attribute of this name as XPath. Any other goes to the output. */
bool draw_takes_xpath(const char *attribute);

/* A new SVG element at the end of parent. */
xmlNode *draw_svg_element(Scope *scope, xmlNode *parent, const char *name);

/* Sets td:NAME, which the layout reads. */
void draw_set_layout(Scope *scope, xmlNode *element, const char *name, const char *value);

/* Does to drawn what the current instruction's highlight, dim, link and tooltip attributes ask. */
void draw_decorate(Scope *scope, xmlNode *drawn);
