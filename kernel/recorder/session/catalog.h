/* The recording's channels and event classes, kept the same in the module and in the metadata. */
#pragma once

#include "recorder/session/device.h"
#include "recorder/session/options.h"
#include "recorder/session/output.h"
#include "recorder/spec/plan.h"

/* As catalog_add()'s channel. */
enum {
	CATALOG_USUAL_CHANNEL = -1
};

typedef struct Catalog Catalog;

/* Settles the channels. options and plan must outlive the catalog. */
Catalog *catalog_new(const SessionOptions *options, const Plan *plan, GError **error);
void catalog_free(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

/* Their names, by number. */
const GPtrArray *catalog_channels(const Catalog *catalog);

/* The channel for the entries of calls that lasted --min-duration, or -1 without that option. */
int catalog_late_channel(const Catalog *catalog);

/* Starts the metadata. Needed before any of the following. */
bool catalog_open(Catalog *catalog, Device *device, Output *output, int64_t clock_offset_ns, GError **error);

/*
 * Declares an event class to the module, at any time, and returns its id; or -1. Its program is not used.
 * Its usual channel is that of a --channel option, else its own, else the default one.
 */
int catalog_add(Catalog *catalog, const PlanEvent *event, int channel, GError **error);

/* Writes the classes added since the last call. Their events must not reach the disk before this. */
bool catalog_save(Catalog *catalog, GError **error);

/* Whether a probe's event, or one of the recorder's own, has this name. */
bool catalog_is_taken(const Catalog *catalog, const char *name);

/* Lets catalog_prune() take the class out of the metadata if the module never wrote it. */
void catalog_make_optional(Catalog *catalog, int id);

/* For a recording that has ended. If the metadata cannot be replaced, it stays as it is. */
void catalog_prune(Catalog *catalog);

/* Refuses a pattern in the options that matches no class added so far. */
bool catalog_check_patterns(const Catalog *catalog, GError **error);

/* Switches the matching events on or off, and those added later. Fails if there is none now. */
bool catalog_switch(Catalog *catalog, const char *pattern, bool enabled, GError **error);
