/* The last step of a recording with user callers. */
#pragma once

#include "base/error.h"

/* Adds the lines and source files of the user's programs to the finished trace. What fails is a warning.
 * Under sudo it first gives up root, for good. */
void record_save_programs(const char *folder);

/* Under sudo, gives up root for good. */
bool record_become_invoking_user(GError **error);
