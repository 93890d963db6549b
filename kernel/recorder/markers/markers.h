/* The recorder's side of markers: it hears of each one from the module, reads its format and declares an
 * event. */
#pragma once

#include "recorder/spec/plan.h"

typedef struct Markers Markers;

/*
 * Adds an event class, which has no program, to the metadata and enables it with TD_SET_EVENT. Returns its
 * id, or -1 with an error. The event belongs to the caller.
 */
typedef int (*MarkerDeclarer)(const PlanEvent *event, void *data, GError **error);

/*
 * After TD_SETUP. Enables the markers in kernel code that match one of patterns ([MODULE:]NAME, with * and ?;
 * may be NULL), and whatever programs mark. Declares those that exist already.
 */
Markers *markers_new(int device, char *const *patterns, MarkerDeclarer declare, void *data, GError **error);
void markers_free(Markers *markers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Markers, markers_free)

/* Answers the markers that have appeared, which wait for it. Call it after each TD_STATUS. */
bool markers_serve(Markers *markers, GError **error);

/* In COMMAND's process, between fork and exec: gives it the descriptor for marking. */
void markers_bequeath(const Markers *markers);

/* Sentences about the markers, for the end of the recording. The caller frees the array. */
GPtrArray *markers_warnings(const Markers *markers);
