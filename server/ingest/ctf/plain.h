/*
 * The fast way through plain events: those with the usual short header, and only little-endian integers of
 * whole bytes and strings in them. Nearly all of a kernel trace's are. It packs what decoder.c would, and
 * leaves to that whatever is unusual in any way.
 */
#pragma once

#include "ingest/ctf/event.h"

/* Works out, once, how these are read if they are plain. */
void plain_plan_stream(StreamPlan *plan);
void plain_plan_event(EventPlan *plan, CtfDescription *description);

/*
 * Appends the plain events from spot on to batch, until that has this length. The decoder must show the
 * place. spot and *time_ns, the time of the event before, are moved on.
 */
void plain_read(const Bench *bench, const StreamPlan *plan, uint32_t first_class_number, Spot *spot,
                int64_t *time_ns, GString *batch, size_t length);
