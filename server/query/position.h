/* Places in a trace, as users write them. what names the option or parameter in a usage error. */
#pragma once

#include "store/store.h"

bool position_parse_count(const char *what, const char *text, uint64_t max, uint64_t *count, GError **error);

/* A number with a unit, exactly. With none it is seconds if it has a decimal point, else nanoseconds. */
bool position_parse_nanoseconds(const char *text, int64_t *value_ns);

/*
 * Nanoseconds from the clock's origin; seconds if it has a decimal point; or with a leading +, from the
 * trace's first event. A unit (ns, us, ms or s) may follow.
 */
bool position_parse_time(const Store *store, const char *what, const char *text, int64_t *time_ns,
                         GError **error);

/* The event with this rank. One past the trace's end is TD_ERROR_NOT_FOUND. */
bool position_find_event(const Store *store, const char *what, const char *text, Event *event,
                         GError **error);
