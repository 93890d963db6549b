/* Builds kernel modules against a kernel's headers. Results are cached by kernel and by source text. */
#pragma once

#include "base/error.h"

/*
 * Builds source, which is a .c file or a folder, with the build tree or headers in the folder headers.
 * Returns the paths of the .ko files, which lie in the cache. Nothing is written beside the source.
 */
GStrv kbuild_modules(const char *headers, const char *source, GError **error);

/* tracedeck.ko for the kernel that headers belong to. */
char *kbuild_recorder_module_for(const char *headers, GError **error);

/* The same, to be loaded outside a guest: refused if another user could have written the cache. */
char *kbuild_trusted_recorder_module(const char *headers, GError **error);
