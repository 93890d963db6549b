/* From a clock's cycles to nanoseconds. Both readers use this, so that they round alike. */
#pragma once

#include "base/clock.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define CTF_LATEST_NS (INT64_MAX - 1) /* what a time that does not fit becomes */

typedef struct {
	const char *name, *uid; /* either may be NULL */
	bool is_absolute;       /* its origin is the Unix epoch */
	uint64_t frequency;
	int64_t offset_ns;
} CtfClock;

/* False, and no offset, if it does not fit. The frequency must be set. */
static inline bool ctf_clock_set_offset(CtfClock *clock, int64_t seconds, __int128 cycles)
{
	__int128 frequency = clock->frequency, rest = (cycles % frequency + frequency) % frequency;
	__int128 ns =
	        (seconds + (cycles - rest) / frequency) * NS_PER_SECOND + rest * NS_PER_SECOND / frequency;
	bool fits = ns > INT64_MIN && ns < CTF_LATEST_NS;
	clock->offset_ns = fits ? (int64_t)ns : 0;
	return fits;
}

static inline int64_t ctf_clock_ns(const CtfClock *clock, uint64_t cycles)
{
	unsigned __int128 elapsed = cycles;
	if (clock->frequency != NS_PER_SECOND)
		elapsed = elapsed * NS_PER_SECOND / clock->frequency;
	__int128 ns = (__int128)elapsed + clock->offset_ns;
	return ns < CTF_LATEST_NS ? (int64_t)ns : CTF_LATEST_NS;
}
