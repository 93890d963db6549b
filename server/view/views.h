/*
 * Finds, matches and renders views. Keep one Views for the life of the process: it holds the worker
 * processes and the indexed state. Any thread. Each call looks at the folders anew, so a saved file
 * takes effect at once.
 */
#pragma once

#include "analysis/dictionary.h"
#include "view/view.h"

typedef struct Views Views;

/*
 * folders is what --views named, NULL-terminated, or NULL. Each is a view or a folder of views. dictionaries
 * must outlive the result; it may be NULL if nothing will be rendered.
 */
Views *views_new(const char *const *folders, Dictionaries *dictionaries, GError **error);
void views_free(Views *views);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Views, views_free)

/* Every View by id, broken ones too. With a NULL store, those of the trace's folder are left out. */
GPtrArray *views_list(Views *views, const Store *store);

/* The LaneDefinitions in the same places. Why one did not load is appended to problems, unless that is NULL.
 */
GPtrArray *views_list_lanes(Views *views, const Store *store, json_t *problems);

/* The Views that match the event, best first. */
GPtrArray *views_matching(Views *views, const Store *store, const Event *event);

/* A new reference, or TD_ERROR_NOT_FOUND. */
View *views_find(Views *views, const Store *store, const char *id, GError **error);

/*
 * The cleaned SVG, and the $data document that it is made from. A faulty view is a TD_ERROR_INPUT or
 * TD_ERROR_LIMIT, and one that does not match the event a TD_ERROR_NOT_FOUND. The first call far into a
 * trace indexes the view's state up to there; after that the cost does not depend on the rank.
 */
GBytes *views_render(Views *views, const View *view, const Store *store, const Event *event, ViewTheme theme,
                     GError **error);
GBytes *views_data(Views *views, const View *view, const Store *store, const Event *event, GError **error);

/* Whether view.xml loaded and the template and stylesheet compile. The error starts with a file and line. */
bool views_check(Views *views, const View *view, GError **error);
