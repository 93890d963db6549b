/* One view's folder, loaded: what its view.xml says. Immutable and reference-counted, so any thread. */
#pragma once

#include "query/filter.h"
#include "view/render/protocol.h"

typedef struct {
	Filter *filter;
	int priority;
} ViewMatch;

typedef struct {
	char *id;
	char *title;
	char *description;    /* NULL if it has none */
	char *filter;         /* the text of its match filter; NULL if it did not load */
	char *leading_filter; /* the same for its matches of priority above 0; NULL if it has none */
	const char *origin;   /* "bundled", "trace", "user" or "option" */
	char *folder;
	char *revision; /* changes when one of its files is saved */
	char *error;    /* NULL, or why view.xml did not load */

	int priority;    /* the highest of its matches' */
	Filter *match;   /* all of them together */
	GArray *matches; /* of ViewMatch */
	char *template_name;
	char *transform_name; /* NULL: the library alone fills the template */
	GPtrArray *queries;   /* of Query, from view/query.h */
} View;

/* Never fails: a view that does not load has its folder's name and an error. */
View *view_load(const char *folder, const char *origin);
View *view_ref(const View *view);
void view_unref(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_unref)

/* What the revision of a view loaded from folder now would be. */
char *view_revision(const char *folder);
