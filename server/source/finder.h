/* What a SourceFinder keeps between lookups. Everything returned lives as long as the finder. Any thread. */
#pragma once

#include "source/debug.h"
#include "source/kernel.h"
#include "source/root.h"
#include "source/source.h"
#include "source/symbols.h"

/* The SourceRoots that the trace carries, then those of --source. store may be NULL. Unref the array. */
GPtrArray *finder_roots(SourceFinder *finder, const Store *store);

/* The root of a tree or archive on this machine; NULL if there is nothing at path. */
SourceRoot *finder_root_at(SourceFinder *finder, const char *path);

/* Takes the descriptor over; it may be -1. NULL if the file has no DWARF. */
DebugFile *finder_debug_file(SourceFinder *finder, int fd);

/* The same for a path on this machine, and for symbols/NAME in a trace. */
DebugFile *finder_debug_path(SourceFinder *finder, const char *path);
DebugFile *finder_debug_in_trace(SourceFinder *finder, const Store *store, const char *name);

/* Where a packed trace keeps the configuration of a kernel release. */
#define FINDER_CONFIG_PREFIX "symbols/config-"

/*
 * As scan_source(), with a Span from finder_config(). Recent files are scanned only once, so *text may be
 * replaced by an equal copy, into which the hits point. Unref the array.
 */
GArray *finder_scan(SourceFinder *finder, const char *path, GBytes **text, Span config);

/* store may be NULL. */
Span finder_config(SourceFinder *finder, const Store *store, const TracedKernel *kernel);
const Symbols *finder_symbols(SourceFinder *finder, const Store *store);
