/* The user who ran sudo, who owns the trace and runs the recorded command. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

/* Whether this is root by way of sudo, and if so for whom. */
bool sudo_user(uid_t *uid, gid_t *gid);

/* Becomes that user for good. Without sudo, nothing changes. */
bool sudo_give_up(GError **error);
