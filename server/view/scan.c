#include "view/scan.h"

#include <time.h>

#define TESTS_BETWEEN_CLOCK_READINGS 64

int64_t scan_clock_us(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

int scan_block(const Matcher *matcher, const Block *block, uint32_t begin, uint32_t end, int64_t deadline_us,
               uint16_t hits[BLOCK_MAX_EVENTS])
{
	uint32_t candidates = matcher_select_candidates(matcher, block, hits);
	int count = 0;
	for (uint32_t i = 0, tests = 0; i < candidates && hits[i] < end; i++) {
		if (hits[i] < begin)
			continue;
		if (tests++ % TESTS_BETWEEN_CLOCK_READINGS == 0 && scan_clock_us() > deadline_us)
			return SCAN_LATE;
		hits[count] = hits[i];
		count += matcher_test_candidate(matcher, block, hits[i]);
	}
	return count;
}
