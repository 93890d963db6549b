/* The trace's folder. Under sudo, all that is made in it belongs to the user who ran sudo. */
#pragma once

#include "base/error.h"

typedef struct Output Output;

/* Takes a folder that is empty, or creates it. */
Output *output_open(const char *folder, GError **error);

/* Unless output_keep() was called, takes away what was made, so that the same command can be tried again. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)
void output_keep(Output *output);

/* A descriptor for writing a new file, whose name may have one subfolder; -1 on failure. */
int output_create(Output *output, const char *name, GError **error);

/* Creates or replaces a file, so that a reader sees either the old text or the new. */
bool output_save(Output *output, const char *name, const GString *text, GError **error);

/* Gives back the disk space that was set aside for finishing the trace. */
void output_release_reserve(Output *output);

/* Sets the error for a write that failed with errno, and returns false. */
bool output_fail(const Output *output, GError **error);
