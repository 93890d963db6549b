/* The plan's points, as the module has them. */
#pragma once

#include "recorder/session/catalog.h"

typedef struct Points Points;

/* Resolves the probes that the options name. Needs no module. options must outlive the points. */
Points *points_plan(const SessionOptions *options, GError **error);
void points_free(Points *points);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Points, points_free)

const Plan *points_get_plan(const Points *points);

/* Declares their events and attaches them. Needed before any of the following. */
bool points_attach(Points *points, Device *device, Catalog *catalog, GError **error);

/* Runs the points of POINT_START or POINT_END, and calls make_room whenever the buffers need draining. */
void points_fire(Points *points, PointKind kind, void (*make_room)(void *data), void *data);

/* Writes an event for each point that has missed hits since the last call. Returns all hits missed so far. */
uint64_t points_report_missed(Points *points);

/* Warns of the points whose module never came. Call it after the last points_report_missed(). */
void points_warn_of_absent(const Points *points);
