#include "view/scan.h"

#include "base/clock.h"

#define TESTS_BETWEEN_CLOCK_READINGS 64

int scan_block(const Matcher *matcher, const Block *block, uint32_t begin, uint32_t end, int64_t deadline_us,
               uint16_t hits[BLOCK_MAX_EVENTS])
{
	uint32_t candidates = matcher_select_candidates(matcher, block, hits);
	int count = 0;
	for (uint32_t i = 0, tests = 0; i < candidates && hits[i] < end; i++) {
		if (hits[i] < begin)
			continue;
		if (tests++ % TESTS_BETWEEN_CLOCK_READINGS == 0 && clock_thread_us() > deadline_us)
			return SCAN_LATE;
		hits[count] = hits[i];
		count += matcher_test_candidate(matcher, block, hits[i]);
	}
	return count;
}
