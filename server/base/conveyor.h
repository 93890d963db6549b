/*
 * Numbered pieces that are made on all cores and taken in order by one thread, which makes some too. Only a
 * few are made ahead, each in a slot: the index of a buffer that the caller keeps.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define CONVEYOR_SLOTS 8

typedef struct Conveyor Conveyor;

/* Runs on any thread. The slot is its own, and may hold a piece that has been taken. */
typedef void (*ConveyorMake)(uint32_t piece, uint32_t slot, void *data);

Conveyor *conveyor_new(uint32_t count, ConveyorMake make, void *data);

/* Waits for the pieces that are being made, and drops the rest. */
void conveyor_free(Conveyor *conveyor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Conveyor, conveyor_free)

/* The slot of the next piece, which stays as it is until the next call. False after the last. */
bool conveyor_next(Conveyor *conveyor, uint32_t *slot);
