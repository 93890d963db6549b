/*
 * With thousands of threads, what the model knows of one has left the processor's cache by the time that it
 * is woken again. This fetches it for several events at once, so that the waits for memory overlap.
 */
#pragma once

#include "analysis/scribe/desk.h"

#define LOOKAHEAD_EVENTS 128

/* For up to LOOKAHEAD_EVENTS events that are about to be applied. Changes nothing. */
void look_ahead(const Scribe *scribe, const Event *events, uint32_t count);
