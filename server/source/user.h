/* The user's own program: the line that led to a kernel event, or that emitted a user-space event. */
#pragma once

#include "source/search.h"

/* An address within the instruction that a user-space event is about; false if it has none. */
bool user_code_address(const Event *event, uint64_t *address);

/* Whether user_lookup() has something to go on. */
bool user_has_line(const Store *store, const Event *event);

/* As lookup_site(). For a kernel event the candidates are the call stack, innermost first. */
bool user_lookup(Search *search, GError **error);
