/* The C expressions of a probe file, compiled as they are parsed. */
#pragma once

#include "recorder/spec/scope.h"

/* Appends to the scope's program. On failure the program is as it was. */
bool expression_compile(Scope *scope, const char *text, Operand *result, GError **error);

/* The same, for a value that must be a number or a pointer. */
bool expression_compile_scalar(Scope *scope, const char *text, Operand *result, GError **error);

/* "struct file *" */
const CType *expression_parse_type(Scope *scope, const char *text, GError **error);

/* A path such as "se.run_node", with its offset from the start of the record. */
bool expression_parse_member(Scope *scope, const CType *record, const char *text, int64_t *offset,
                             GError **error);
