/* The conditions in a drawing's labels: the filter language's comparisons, on any item of $data. */
#pragma once

#include "base/error.h"

#include <libxml/tree.h>

/* A value: a node, or text alone, or neither when it is missing. */
typedef struct {
	const xmlNode *node;
	char *text;
} Operand;

/* Finds a field path, or evaluates what stood between double braces. */
typedef Operand (*Resolver)(void *context, const char *expression);

/* With a NULL resolver every field is missing, which checks the syntax. False and an error if that is bad. */
bool condition_test(const char *text, Resolver resolve, void *context, GError **error);
