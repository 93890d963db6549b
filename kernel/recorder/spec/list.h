/* <list>: a bounded loop over an array, a chain, a tree or a process's mappings. */
#pragma once

#include "recorder/spec/draft.h"

bool list_add(Draft *draft, xmlNode *element, GError **error);
