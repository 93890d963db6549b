/* Resolves a filter's names against event classes. */
#pragma once

#include "query/expression.h"

/* A copy that lives as long as kept. */
Node *node_keep(GPtrArray *kept, Node node);

/* The tree for one class's events, with all that the class decides worked out. What it allocates joins kept.
 */
Node *node_bind(GPtrArray *kept, Node *node, const EventClass *class);
