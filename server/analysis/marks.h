/* The last field of an event, a list in which our recorder owns up to the fields that it could not read
 * whole. */
#pragma once

#include "store/store.h"

bool marks_is_list(const char *name, const Type *type);

/* From a value's place ("filename", "fds[2].path") to its problem: "unreadable", "truncated" or "more". */
GHashTable *marks_read(const Event *event);
