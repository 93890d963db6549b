/* Clocks and their readings as integers. */
#pragma once

#include <stdint.h>
#include <time.h>

#define NS_PER_SECOND 1000000000

static inline int64_t timespec_ns(struct timespec time)
{
	return (int64_t)time.tv_sec * NS_PER_SECOND + time.tv_nsec;
}

/* This thread's processor time: a clock for limits, which other work on the machine does not use up. */
static inline int64_t clock_thread_us(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return timespec_ns(now) / 1000;
}
