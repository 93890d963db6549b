/* The threads of a trace as a tree: below a process's main thread are its other threads, then its children.
 */
#pragma once

#include "analysis/chronicle.h"

typedef struct {
	uint32_t serial, parent; /* the parent is INDEX_NONE at the top */
} Relative;

/* A Relative for each thread that has calls, or with_states any state, depth first. */
GArray *family_tree(const Chronicle *chronicle, bool with_states);
