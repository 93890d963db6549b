/* The events in which a recording describes itself. */
#pragma once

#include "recorder/session/device.h"
#include "recorder/session/output.h"

#include <stdint.h>

/* Their classes, for the metadata. channels holds the names. */
void status_declare(GString *metadata, const GPtrArray *channels);
bool status_save_dictionary(Output *output, GError **error);

/* Each writes one event. Text that is too long is cut. */
void status_error(Device *device, const char *message);
void status_flush(Device *device, enum td_reason reason);
void status_filter(Device *device, const char *change, const char *subject);
void status_missed(Device *device, const char *probe, uint64_t count);
