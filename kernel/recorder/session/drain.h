/* Moves packets from the module's buffers into the stream files. */
#pragma once

#include "recorder/session/catalog.h"

typedef struct {
	uint64_t events;
	uint64_t bytes;
	uint64_t overflowed;
	uint64_t overwritten;
	uint64_t dropped;
	const char *worst_channel; /* where most overflowed, or NULL; it belongs to the catalog */
} DrainTotals;

typedef struct Drain Drain;

/* Creates a stream for each channel and CPU. setup is as the module answered it. */
Drain *drain_new(Device *device, Output *output, const Catalog *catalog, const struct td_setup *setup,
                 GError **error);
void drain_free(Drain *drain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drain, drain_free)

/*
 * Writes the complete packets, at most one buffer's worth for each stream. Once this has failed, only the
 * status channel is still written, and the rest is counted as dropped.
 */
bool drain_run(Drain *drain, GError **error);
void drain_give_up(Drain *drain);

/* Completes and closes the files. */
bool drain_finish(Drain *drain, uint64_t end_ns, GError **error);

DrainTotals drain_totals(const Drain *drain);
