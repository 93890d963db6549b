/* The files of a view that tie a finished diagram to events. Each result is the caller's to free. */
#pragma once

#include "view/uml/diagram.h"

char *mapping_write(const Diagram *diagram);
char *mapping_write_view(const Diagram *diagram, const char *id);

/* NULL if no message names a function. */
char *mapping_write_probes(const Diagram *diagram, const char *id);
