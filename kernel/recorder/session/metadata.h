/* The text of the CTF 1.8 metadata, which declares the layouts of module/abi.h. */
#pragma once

#include "recorder/spec/plan_point.h"

/* All that comes before the first event class. */
void metadata_append_start(GString *out, unsigned channel_count, int64_t clock_offset_ns);

void metadata_append_event(GString *out, const PlanEvent *event, unsigned id, unsigned channel);
