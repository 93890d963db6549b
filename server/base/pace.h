/* How long a piece of work will still take, judging by how fast it has gone. */
#pragma once

#include <stdint.h>

/* All zeros is work that has not begun. */
typedef struct {
	int64_t start_us;
	double start_fraction, fraction;
	uint32_t seconds_left; /* rounded up; 0 while it is too early to tell */
} Pace;

/* Notes how much is done by a time in microseconds. A fraction below the last begins other work. */
void pace_note(Pace *pace, double fraction, int64_t now_us);

/* "42%, 12 s left". The caller frees it. */
char *pace_describe(const Pace *pace);
