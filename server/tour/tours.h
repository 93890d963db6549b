/*
 * The tours of a trace: those in its own folder, and the user's, which hide any of the same id. Each call
 * reads the files anew. Any thread, and any number of processes.
 */
#pragma once

#include "store/store.h"
#include "tour/document.h"

typedef struct {
	char *id;           /* its file's name without .json */
	const char *origin; /* "trace" or "user" */
	GBytes *text;       /* NULL if the file cannot be read */
	char *revision;     /* a digest of the text */
	json_t *document;   /* NULL if there is an error */
	char *error;
} Tour;

void tour_free(Tour *tour);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tour, tour_free)

/* Every Tour by id, broken ones too. */
GPtrArray *tours_list(const Store *store);

/* The Tour, which may be a broken one, or TD_ERROR_NOT_FOUND. */
Tour *tours_find(const Store *store, const char *id, GError **error);

/*
 * These change the user's data folder only, atomically. revision is that of the tour which the caller last
 * saw under this id, or NULL for none; if that is no longer so, the error is TD_ERROR_CONFLICT.
 */
Tour *tours_save(const Store *store, const char *id, const char *revision, const json_t *document,
                 GError **error);
bool tours_delete(const Store *store, const char *id, const char *revision, GError **error);

/* Saves under an unused id that is made from the title. */
Tour *tours_add(const Store *store, const json_t *document, GError **error);
