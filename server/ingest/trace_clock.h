/* What a CTF trace's metadata says about its clock, for telling whether two traces' times can be compared. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
	char *name, *uid; /* either may be NULL */
	bool is_absolute; /* it counts from the Unix epoch */
	uint64_t frequency;
	int64_t offset_ns;
	char *trace_uid; /* what the chunks of one trace share; or NULL */
} TraceClock;

/* False if the trace in folder has no clock, or metadata that cannot be read. */
bool trace_clock_read(const char *folder, TraceClock *clock);
void trace_clock_clear(TraceClock *clock);
