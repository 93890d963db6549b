/*
 * Keeps the filters of a view inside a trace cheap. The page counts every view's events unasked, and neither
 * that nor the matching of one event can be stopped halfway.
 */
#pragma once

#include "query/filter.h"

/* False, with a TD_ERROR_LIMIT, if the filter could be slow on purpose. */
bool cost_check(const Filter *filter, GError **error);
