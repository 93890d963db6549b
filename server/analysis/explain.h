/* A value as a dictionary explains it. entry may be NULL in each call. */
#pragma once

#include "analysis/dictionary.h"

/* As format_value_text(), in the entry's base. */
void explain_text(GString *out, const FieldEntry *entry, Value value);

/* An integer's label, flag names ("O_WRONLY|O_CREAT"), error name or symbol; else NULL. The caller frees it.
 */
char *explain_note(const Dictionary *dictionary, const FieldEntry *entry, Value value);

/* "ENOENT" for -2; NULL for a result that is no error. */
const char *explain_errno(int64_t result);
