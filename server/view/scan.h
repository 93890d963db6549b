/* Tests a block's events against a view's filter, which may be a stranger's and slow on purpose. */
#pragma once

#include "query/filter.h"

#define SCAN_LATE (-1)

/* The clock of deadlines: this thread's processor time, which other work on the machine does not use up. */
int64_t scan_clock_us(void);

/* As matcher_scan_block(), for positions from begin up to end. SCAN_LATE once the deadline is past. */
int scan_block(const Matcher *matcher, const Block *block, uint32_t begin, uint32_t end, int64_t deadline_us,
               uint16_t hits[BLOCK_MAX_EVENTS]);
