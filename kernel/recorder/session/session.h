/* A recording of the running kernel, from loading the module to the finished trace. */
#pragma once

#include "recorder/session/options.h"

/* Records until the options say so, and ends with a summary. A trace that has begun is kept whatever fails.
 */
bool session_record(const SessionOptions *options, GError **error);
