/* The tour file, which docs/teaching.md specifies. Members that this release does not know are kept. */
#pragma once

#include "base/error.h"

#include <jansson.h>

#define TOUR_MAX_BYTES (1 << 20)

/* A checked tour. name stands for the file in an error, which is TD_ERROR_INPUT or TD_ERROR_LIMIT. */
json_t *tour_parse(GBytes *text, const char *name, GError **error);

/* As it is saved: indented, with its members in their order. */
GBytes *tour_format(const json_t *tour);

/* Of a checked tour. Bookmarks are a tour that is not ordered. */
bool tour_is_ordered(const json_t *tour);

/* A parameter of a stop's state as a URL would spell it, or NULL. The caller frees it. */
char *tour_stop_parameter(const json_t *stop, const char *name);
