/* The traces that a server offers, indexed in the background. Any thread, once it has been started. */
#pragma once

#include "ingest/ingest.h"
#include "query/matches.h"
#include "source/source.h"

typedef struct Shelf Shelf;
typedef struct ServedTrace ServedTrace;

/* Told, on any thread, of each warning and of each trace that cannot be indexed. */
typedef void (*ShelfReport)(const char *name, const char *sentence);

/* How the traces are read. What is pointed to outlives the shelf. */
typedef struct {
	ReaderChoice reader;
	char *const *offsets; /* for offsets_apply() */
	bool follow;          /* the traces are still being written */
	const int *end_fd;    /* if not NULL, they are whole once this descriptor can be read */
} ShelfOptions;

Shelf *shelf_new(SourceFinder *finder, ShelfReport report);

/* Before any trace is added. */
void shelf_set_options(Shelf *shelf, const ShelfOptions *options);

/* Abandons the indexing under way, so that the calls which wait for it fail soon. */
void shelf_cancel(Shelf *shelf);
void shelf_free(Shelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelf, shelf_free)

/*
 * What is no trace at all is an error, and is still listed, as failed. An archive that is still packed, and a
 * growing trace that has no files yet, are listed under a provisional ID.
 */
bool shelf_add(Shelf *shelf, const char *path, GError **error);

/* Starts indexing the traces that need it. */
void shelf_start(Shelf *shelf);

/* Adds an archive that has a cache entry to itself, and starts on it. Unless it fails, it takes the entry. */
ServedTrace *shelf_add_upload(Shelf *shelf, const char *path, GError **error);

/* {"traces": [...]} */
json_t *shelf_list(Shelf *shelf);

ServedTrace *shelf_find(Shelf *shelf, const char *id, GError **error);

/* Also waits for the archives that may turn out to have the ID, and indexes new clock offsets after it. */
ServedTrace *shelf_open(Shelf *shelf, const char *id, bool is_owner, GError **error);

/* Whether shelf_open() has a chance. Never waits. */
bool shelf_may_have(Shelf *shelf, const char *id);

/* Its entry in the list; with full, all that summary_full() tells as well. */
json_t *served_trace_describe(ServedTrace *trace, bool full);

/* The latest snapshot. Waits for the first one; the error is why the trace could not be indexed. */
Store *served_trace_store(ServedTrace *trace, GError **error);

/* The counts of recent filters are kept. */
Matches *served_trace_matches(ServedTrace *trace, const char *filter, FilterSpan *fault, GError **error);
