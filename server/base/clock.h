/* Clocks and their readings as integers. */
#pragma once

#include <stdint.h>
#include <time.h>

static inline int64_t timespec_ns(struct timespec time)
{
	return time.tv_sec * 1000000000LL + time.tv_nsec;
}

/* This thread's processor time: a clock for limits, which other work on the machine does not use up. */
static inline int64_t clock_thread_us(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return timespec_ns(now) / 1000;
}
