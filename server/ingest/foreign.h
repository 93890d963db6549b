/* Files that users take for traces, but that are not CTF. */
#pragma once

#include "base/error.h"

/* Fails, with what to do instead, if the regular file is another tracer's. shown is its name for people. */
bool foreign_refuse(const char *path, const char *shown, GError **error);
