/* The recorder's side of markers: it hears of each one from the module, reads its format and declares an
 * event. */
#pragma once

#include "include/tracedeck/mark_abi.h"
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

/* The descriptor for COMMAND to inherit, which stays ours to close. TRACEDECK_MARK_VARIABLE names it there.
 */
int markers_descriptor(const Markers *markers);

/* At the end of the recording, says what went wrong with markers. */
void markers_warn(const Markers *markers, void (*tell)(const char *format, ...) G_GNUC_PRINTF(1, 2));

/* Whether a pattern of event names could be meant for the markers that a --marker pattern enables. */
bool markers_may_overlap(const char *marker_pattern, const char *event_pattern);
