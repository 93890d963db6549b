/* Listens to a State, and writes what its threads, CPUs and calls do into the tracks of a chronicle. */
#pragma once

#include "analysis/callees.h"
#include "analysis/replay.h"

typedef struct Scribe Scribe;

/* It becomes the state's listener. */
Scribe *scribe_new(Chronicle *chronicle, State *state);
void scribe_free(Scribe *scribe);

/* Applies the events of a block, and the losses before each. */
void scribe_follow_block(Scribe *scribe, Replay *replay, const CallRule *rules, const Block *block);

/* Applies the losses after the last event of a complete trace. */
void scribe_follow_last_losses(Scribe *scribe, Replay *replay, const Store *store);

/* Brings the names and processes of the living threads up to date. */
void scribe_note_names(Scribe *scribe);
