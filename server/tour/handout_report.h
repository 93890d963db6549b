/* The report that a stop shows, for a handout. */
#pragma once

#include "store/store.h"

#include <jansson.h>

/*
 * JSON text for static/handout/api.js: a list with, for each of the report's groupings, its "by", its "sort"
 * and an "answer" or an "error". The caller frees it.
 */
char *handout_report(const Store *store, const json_t *stop);
