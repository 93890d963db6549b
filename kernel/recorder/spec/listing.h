/* What a kernel offers to probes, for `tracedeck probes list`. */
#pragma once

#include "recorder/spec/kernel.h"

typedef struct {
	const char *kind; /* "set", "syscall", "tracepoint" or "function" */
	const char *name; /* as a probe names it, with its module if it has one */
	const char *text; /* a prototype, or a set's description */
} ListingRow;

/*
 * Of ListingRow, whose text lives as long as the kernel. pattern is [MODULE:]GLOB; without a wildcard it
 * matches the names that contain it. NULL lists only the ready sets, and does not read the kernel.
 */
GArray *listing_find(Kernel *kernel, const char *pattern, GError **error);
