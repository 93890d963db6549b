/* What a recording tells its user about how it went. */
#pragma once

#include "recorder/session/drain.h"

typedef struct {
	DrainTotals totals;
	uint64_t missed;
	uint64_t unbuffered;
	bool started;
	enum td_reason end_reason;
} Summary;

/* One line, for a recording that is still running. */
char *summary_so_far(const Summary *summary);

/* Events, size and losses, and how to lose fewer. */
void summary_tell(const Summary *summary, const SessionOptions *options);
