#include "view/scan.h"

#include <time.h>

#define TESTS_BETWEEN_CLOCK_READINGS 64

int64_t scan_clock_us(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

static bool may_match(const Matcher *matcher, const Block *block)
{
	for (uint32_t i = 0; i < block->class_count; i++)
		if (block->class_counts[i].class_index < store_class_count(block->store) &&
		    matcher_admits_class(matcher, block->class_counts[i].class_index))
			return true;
	return false;
}

int scan_block(const Matcher *matcher, const Block *block, uint32_t begin, uint32_t end, int64_t deadline_us,
               uint16_t hits[BLOCK_MAX_EVENTS])
{
	if (!may_match(matcher, block))
		return 0;
	int count = 0;
	for (uint32_t i = begin, tests = 0; i < end; i++) {
		if (!matcher_admits_class(matcher, block_class_index(block, i)))
			continue;
		if (tests++ % TESTS_BETWEEN_CLOCK_READINGS == 0 && scan_clock_us() > deadline_us)
			return SCAN_LATE;
		Event event = block_event(block, i);
		if (matcher_test(matcher, &event))
			hits[count++] = i;
	}
	return count;
}
