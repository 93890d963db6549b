#include "query/position.h"

#include <inttypes.h>

bool position_parse_count(const char *what, const char *text, uint64_t max, uint64_t *count, GError **error)
{
	guint64 parsed;
	if (g_ascii_string_to_unsigned(text, 10, 0, max, &parsed, NULL)) {
		*count = parsed;
		return true;
	}
	if (max == UINT64_MAX)
		return td_fail(error, TD_ERROR_USAGE, "%s takes a whole number from 0 up, not '%s'", what,
		               text);
	return td_fail(error, TD_ERROR_USAGE, "%s takes a whole number from 0 to %" PRIu64 ", not '%s'", what,
	               max, text);
}

/* How many decimals of the unit make a nanosecond; -1 for what is no unit. */
static int decimals_of(const char *unit, bool has_point)
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	if (!*unit)
		return has_point ? 9 : 0;
	for (int i = 0; i < (int)G_N_ELEMENTS(units); i++)
		if (g_str_equal(unit, units[i]))
			return 3 * i;
	return -1;
}

/* By moving digits, since a double cannot hold a time to the nanosecond. */
bool position_parse_nanoseconds(const char *text, int64_t *value_ns)
{
	static const char digits[] = "0123456789";
	size_t sign = *text == '-' || *text == '+';
	size_t whole = strspn(text + sign, digits);
	bool has_point = text[sign + whole] == '.';
	const char *fraction = text + sign + whole + has_point;
	int fraction_digits = (int)strspn(fraction, digits);
	int decimals = decimals_of(fraction + fraction_digits, has_point);
	if (whole + fraction_digits == 0 || fraction_digits > decimals)
		return false;
	g_autofree char *scaled = g_strdup_printf("%.*s%.*s%.*s", (int)(sign + whole), text, fraction_digits,
	                                          fraction, decimals - fraction_digits, "000000000");
	return g_ascii_string_to_signed(scaled, 10, INT64_MIN + 1, INT64_MAX, value_ns, NULL);
}

bool position_parse_time(const Store *store, const char *what, const char *text, int64_t *time_ns,
                         GError **error)
{
	/* A + in a URL's query arrives as a space. */
	bool is_offset = *text == '+' || *text == ' ';
	int64_t origin_ns = is_offset && store_begin_ns(store) != TIME_NONE ? store_begin_ns(store) : 0;
	int64_t value_ns;
	if (position_parse_nanoseconds(text + (*text == ' '), &value_ns) &&
	    !__builtin_add_overflow(origin_ns, value_ns, time_ns))
		return true;
	return td_fail(error, TD_ERROR_USAGE,
	               "%s takes a time, not '%s'; give nanoseconds, seconds with a decimal point, or an "
	               "offset from "
	               "the first event such as +1.5ms",
	               what, text);
}

bool position_find_event(const Store *store, const char *what, const char *text, Event *event, GError **error)
{
	uint64_t rank = 0;
	if (!position_parse_count(what, text, UINT64_MAX, &rank, error))
		return false;
	if (rank >= store_event_count(store))
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "there is no event %" PRIu64 "%s: the trace has %" PRIu64
		               " events, counted from 0",
		               rank, store_is_complete(store) ? "" : " yet", store_event_count(store));
	*event = store_event(store, rank);
	return true;
}
