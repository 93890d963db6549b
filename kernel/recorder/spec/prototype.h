/* A function's prototype as its source spells it, for a function that has neither BTF nor DWARF. */
#pragma once

#include "recorder/spec/kernel.h"

/*
 * Fills in the result and the parameters, with their homes. A type that the kernel does not describe is taken
 * for one word. Changes nothing and returns false if the text is not understood.
 */
bool prototype_parse(Kernel *kernel, const char *text, Location *location);

/* "$arg2" or a word of the stack: where one of those parameters is; NULL if it is no number or pointer. */
char *prototype_argument(const Variable *parameter);

/* The text of a cast that a probe file can use for one of those types. The caller frees both. */
char *prototype_cast(const CType *type);
