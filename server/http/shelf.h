/* The traces that a server offers, indexed in the background. Any thread, once they have all been added. */
#pragma once

#include "query/matches.h"
#include "source/source.h"

typedef struct Shelf Shelf;
typedef struct ServedTrace ServedTrace;

/* Told, on any thread, of each warning and of each trace that cannot be indexed. */
typedef void (*ShelfReport)(const char *name, const char *sentence);

Shelf *shelf_new(SourceFinder *finder, ShelfReport report);

/* Abandons the indexing under way, so that the calls which wait for it fail soon. */
void shelf_cancel(Shelf *shelf);
void shelf_free(Shelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelf, shelf_free)

/* What is no trace at all is an error, and is still listed, as failed. */
bool shelf_add(Shelf *shelf, const char *path, GError **error);

/* Starts indexing the traces that need it. */
void shelf_start(Shelf *shelf);

/* {"traces": [...]} */
json_t *shelf_list(const Shelf *shelf);

ServedTrace *shelf_find(const Shelf *shelf, const char *id, GError **error);

/* Its entry in the list; with full, all that summary_full() tells as well. */
json_t *served_trace_describe(ServedTrace *trace, bool full);

/* The latest snapshot. Waits for the first one; the error is why the trace could not be indexed. */
Store *served_trace_store(ServedTrace *trace, GError **error);

/* The counts of recent filters are kept. */
Matches *served_trace_matches(ServedTrace *trace, const char *filter, FilterSpan *fault, GError **error);
