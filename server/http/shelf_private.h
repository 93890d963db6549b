/* What the parts of the shelf share: the list (shelf.c), its work (shelf_work.c) and an entry (served.c). */
#pragma once

#include "base/pace.h"
#include "http/shelf.h"

#include <stdatomic.h>

typedef enum {
	PHASE_WAITING, /* for a growing trace's first files */
	PHASE_UNPACKING,
	PHASE_INDEXING,
} Phase;

struct ServedTrace {
	Shelf *shelf;
	char *path, *name;
	char *pending_id; /* what it is called until its files tell its ID; it keeps answering to that */
	bool is_listed;   /* not so one that a link with clock offsets has made */
	bool is_upload;   /* path lies in a cache entry that goes once it is unpacked */
	bool is_live;
	GThread *follower;
	Reader *relay; /* of an LTTng live session, until it ends */

	/* Under the shelf's lock. The first four are set once. */
	TraceFiles *files;
	char *id, *title, *description;
	Phase phase;
	Store *store; /* NULL before the first snapshot, and after a failure */
	Pace pace;
	GError *failure;
	GQueue filters; /* the latest first */
	int64_t next_check_us;
	bool has_changed; /* its files, since they were indexed */
};

struct Shelf {
	SourceFinder *finder;
	ShelfReport report;
	ShelfOptions options;
	GThreadPool *indexers, *preparer;
	atomic_bool is_closing;

	GMutex lock;
	GCond changed;
	GPtrArray *traces;
	unsigned pending_count, unlisted_count;
};

ServedTrace *served_trace_new(Shelf *shelf, const char *path);
void served_trace_free(ServedTrace *trace);

/* Takes over the files, and gives the trace its ID. */
void shelf_adopt(ServedTrace *trace, TraceFiles *files);

/* The files of a trace that the command line names, with its offsets. */
TraceFiles *shelf_find_files(ServedTrace *trace, GError **error);

/* Leaves the cache's folder out of an error about an upload, which its sender knows by name. */
void shelf_name_upload(const char *path, GError *error);

/* Opens the trace from the cache, or has the rest done in the background. */
void shelf_begin_work(ServedTrace *trace);

/* The body of the shelf's indexers; data is a ServedTrace. */
void shelf_index(void *data, void *unused);

/* The body of its preparer, which takes over a complete Store and derives what views will need. */
void shelf_prepare(void *store, void *shelf);
