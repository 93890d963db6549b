/* `tracedeck record control`, which changes a recording that is running. */
#pragma once

#include "base/error.h"

/* argv starts at the word "control". */
bool record_control(int argc, char **argv, GError **error);
