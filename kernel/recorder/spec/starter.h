/* The probe file that `tracedeck probes new` writes. */
#pragma once

#include "recorder/spec/kernel.h"
#include "source/source.h"

/*
 * names are what --function takes, or tracepoints; the array is NULL-terminated. The finder gives source
 * locations, and the prototypes that neither BTF nor DWARF has. Adds sentences to warnings.
 */
char *starter_write(Kernel *kernel, SourceFinder *finder, char *const *names, GPtrArray *warnings,
                    GError **error);
