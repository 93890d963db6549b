/* What a trace must carry to show the same source on a machine that has none. */
#pragma once

#include "source/source.h"

/* Gives each file that the events lead to. Returns a sentence about what could not be found, or NULL. */
char *source_gather(SourceFinder *finder, const Store *store, Gatherer gatherer);
