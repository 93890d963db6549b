/* Holds a probe file to kernel/probes/probes.rng. */
#pragma once

#include "recorder/spec/node.h"

/* The first problem is the error, with its file and line. */
bool probe_schema_check(xmlDoc *document, GError **error);
