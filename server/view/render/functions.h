/* The td: functions that stylesheets and placeholders call. docs/views.md describes them. */
#pragma once

#include <stdbool.h>

/* Makes the functions and the instructions known to libxslt. Once for the process. */
void functions_register(void);

/* name has no prefix. */
bool functions_has(const char *name);
