/* Tests a block's events against a view's filter, which may be a stranger's and slow on purpose. */
#pragma once

#include "query/filter.h"

#define SCAN_LATE (-1)

/* As matcher_scan_block(), for positions from begin up to end. SCAN_LATE once clock_thread_us() is past the
 * deadline. */
int scan_block(const Matcher *matcher, const Block *block, uint32_t begin, uint32_t end, int64_t deadline_us,
               uint16_t hits[BLOCK_MAX_EVENTS]);
