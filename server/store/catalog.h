/* The catalog file, read into memory: everything about an index but its events. */
#pragma once

#include "store/layout.h"

typedef struct {
	char *name;
	int64_t first_ns, last_ns;
} StreamEntry;

typedef struct {
	FileHeader header;
	char *trace_id, *fingerprint, *reader;
	json_t *environments;
	GArray *classes, *threads, *streams, *warnings;
	GArray *origins, *blocks, *losses, *thread_presences, *origin_presences;
	GPtrArray *kept_texts,
	        *kept_classes; /* own what all those point to; shared with the catalogs that continue this */
	uint64_t size;         /* how much of the file was read */
	uint64_t event_count, lost_event_count;
	uint64_t blocks_size; /* how much of the blocks file the entries cover */
	int32_t cpu_count;
	bool is_complete;
	int64_t blocks_modified_ns; /* if complete */
} Catalog;

/* Takes the whole commits and ignores a torn last one. Clear the catalog even after a failure. */
bool catalog_read(Catalog *catalog, Cursor bytes, GError **error);

/* The same for the bytes that follow those of an earlier one, which stays as it is. */
bool catalog_continue(Catalog *catalog, const Catalog *earlier, Cursor bytes, GError **error);
void catalog_clear(Catalog *catalog);
