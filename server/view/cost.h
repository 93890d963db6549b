/*
 * Keeps the filters of a view inside a trace cheap. The page counts every view's events unasked, and neither
 * that nor the matching of one event can be stopped halfway.
 */
#pragma once

#include "query/filter.h"

#include <libxml/tree.h>

/* Fails, at the line of the element that has the filter, if that could be slow on purpose. */
bool cost_check(const xmlNode *element, const Filter *filter, GError **error);
