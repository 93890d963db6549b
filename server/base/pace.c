#include "base/pace.h"

#include <glib.h>
#include <math.h>

#define MIN_OBSERVED_US 500000
#define MAX_SECONDS_SHOWN 90

void pace_note(Pace *pace, double fraction, int64_t now_us)
{
	if (!pace->start_us || fraction < pace->fraction || fraction == 0)
		*pace = (Pace){ .start_us = now_us, .start_fraction = fraction };
	pace->fraction = fraction;
	int64_t observed_us = now_us - pace->start_us;
	if (observed_us < MIN_OBSERVED_US || fraction == pace->start_fraction)
		return;
	double left_us = (double)observed_us * MAX(1 - fraction, 0) / (fraction - pace->start_fraction);
	pace->seconds_left = (uint32_t)MIN(ceil(left_us / G_USEC_PER_SEC), INT32_MAX);
}

char *pace_describe(const Pace *pace)
{
	int percent = (int)(100 * pace->fraction);
	if (!pace->seconds_left)
		return g_strdup_printf("%d%%", percent);
	if (pace->seconds_left <= MAX_SECONDS_SHOWN)
		return g_strdup_printf("%d%%, %u s left", percent, pace->seconds_left);
	return g_strdup_printf("%d%%, %u min left", percent, (pace->seconds_left + 30) / 60);
}
