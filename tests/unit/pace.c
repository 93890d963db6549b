#include "base/pace.h"

#include <glib.h>

static void check(Pace *pace, double fraction, double now_s, const char *expected)
{
	pace_note(pace, fraction, (int64_t)(now_s * G_USEC_PER_SEC));
	g_autofree char *description = pace_describe(pace);
	g_assert_cmpstr(description, ==, expected);
}

static void test_time_left(void)
{
	Pace pace = { 0 };
	check(&pace, 0, 1, "0%");
	check(&pace, 0, 100, "0%");
	check(&pace, 0.125, 100.25, "12%");
	check(&pace, 0.25, 104, "25%, 12 s left");
	check(&pace, 0.5, 400, "50%, 5 min left");
	check(&pace, 1, 500, "100%");
	check(&pace, 0.25, 600, "25%");
	check(&pace, 0.5, 602, "50%, 4 s left");
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/pace/time-left", test_time_left);
	return g_test_run();
}
