/* What an event does to the threads and CPUs of the model. */
#pragma once

#include "analysis/state.h"

/* Notes that the event's thread is running, and returns its task; INDEX_NONE if the thread is not known. */
uint32_t scheduling_note_runner(State *state, const Event *event);

/* Applies a switch, wake-up, migration, fork, exec, exit, state dump or timer; any other event changes
 * nothing. */
void scheduling_apply(State *state, const Event *event);
