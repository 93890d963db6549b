/*
 * A route's parameters, checked. One that is absent leaves the value as it is, so that holds the default.
 * docs/openapi.yaml lists them all; its test finds them by the name that follows `subject` in a call.
 */
#pragma once

#include "http/routes.h"

/* NULL if it is absent. */
static inline const char *parameter_text(const Subject *subject, const char *name)
{
	return request_parameter(subject->request, name);
}

bool parameter_count(const Subject *subject, const char *name, uint64_t least, uint64_t most, uint64_t *count,
                     GError **error);
bool parameter_time(const Subject *subject, const char *name, int64_t *time_ns, GError **error);

/* begin and end, in that order. */
bool parameter_span(const Subject *subject, int64_t *begin_ns, int64_t *end_ns, GError **error);

/* One of two words: *is_second tells which. */
bool parameter_either(const Subject *subject, const char *name, const char *first, const char *second,
                      bool *is_second, GError **error);

static inline bool parameter_flag(const Subject *subject, const char *name, bool *is_set, GError **error)
{
	return parameter_either(subject, name, "0", "1", is_set, error);
}
