/* The timeline that a stop shows, for a handout. */
#pragma once

#include "view/views.h"

/*
 * JSON text for static/handout/api.js: what the timeline's route gives for the stop's range, with the
 * "catalogue" of the lanes that are kept, how many are "left_out", and the outlined "point". NULL if the
 * trace has no clock. The caller frees it.
 */
char *handout_timeline(Views *views, const Store *store, const json_t *stop);
