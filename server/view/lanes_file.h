/* Reads a lanes.xml, which may be a stranger's. */
#pragma once

#include "analysis/timeline/definition.h"

#define LANES_FILE "lanes.xml"

/* The error starts with the file and line. The filters of a file inside a trace must be cheap. Any thread. */
LaneDefinition *lanes_file_load(const char *folder, bool is_in_trace, GError **error);
