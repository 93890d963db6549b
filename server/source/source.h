/*
 * From an event to the line of source that emitted it. A SourceFinder may be used from any number of threads.
 * The first use of a tree or archive scans it into the cache; after that a lookup takes milliseconds.
 */
#pragma once

#include "store/store.h"

typedef struct SourceFinder SourceFinder;

/* paths are the trees and archives of --source, NULL-terminated; it may be NULL. Scans nothing yet. */
SourceFinder *source_finder_new(const char *const *paths, GError **error);

/* Abandons the scans under way, so that calls which wait for one fail soon. */
void source_finder_cancel(SourceFinder *finder);

/* No other call may be running. */
void source_finder_free(SourceFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceFinder, source_finder_free)

/* Starts scanning, in the background, what this trace's events will need. The store may be unfinished. */
void source_finder_prepare(SourceFinder *finder, const Store *store);

typedef struct {
	const char *part;   /* "kernel", "user", or NULL for the first that the event has */
	uint32_t candidate; /* 0 is the likeliest */
	bool wait;          /* for a scan to finish */
} SourceRequest;

/*
 * The object that docs/openapi.yaml describes. Without request.wait it may instead be
 * {"state": "scanning", "progress": 0..1, "message"}: ask again. The error is TD_ERROR_USAGE for an unknown
 * part, and TD_ERROR_NOT_FOUND when there is no such source.
 */
json_t *source_find(SourceFinder *finder, const Store *store, const Event *event, SourceRequest request,
                    GError **error);

static inline bool source_is_pending(const json_t *answer)
{
	return json_object_get(answer, "state") != NULL;
}

/* Takes the files that lookups have used. member is a path below the trace's folder, and may come more than
 * once. */
typedef struct {
	void (*add)(const char *member, GBytes *content, void *data);
	void *data;
} Gatherer;

typedef struct {
	char *file; /* below its tree or archive */
	uint32_t line;
	char *prototype; /* on one line, without comments: "static int f(struct urb *urb, int n)" */
} SourceFunction;

/* The likeliest definition in the source of a kernel release. module may be NULL. Waits for a scan. */
SourceFunction *source_find_function(SourceFinder *finder, const char *release, const char *module,
                                     const char *name, GError **error);
void source_function_free(SourceFunction *function);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceFunction, source_function_free)
