/* The other programs that the guest and the module builder run. */
#pragma once

#include "base/error.h"

/* The path of a program, looked for in PATH and the sbin folders. The error names the Debian package. */
char *tool_find(const char *name, const char *package, GError **error);

/*
 * Runs argv in folder (NULL for the current one) and returns its standard output. If it fails, the error is a
 * phrase for the caller to put into a sentence: the line of its standard error that best names the cause.
 */
char *tool_run(const char *folder, const char *const *argv, GError **error);

/* The first line of text that contains one of the NULL-terminated needles, or NULL. */
char *tool_find_line(const char *text, const char *const *needles);

/* Says on standard error, if that is a terminal, why the user is about to wait. */
void tool_announce(const char *format, ...) G_GNUC_PRINTF(1, 2);
