#include "http/parameter.h"

#include "query/position.h"

bool parameter_count(const Subject *subject, const char *name, uint64_t least, uint64_t most, uint64_t *count,
                     GError **error)
{
	const char *text = parameter_text(subject, name);
	if (!text || (position_parse_count(name, text, most, count, least ? NULL : error) && *count >= least))
		return true;
	return least && td_fail(error, TD_ERROR_USAGE, "%s takes a whole number from %ju to %ju, not '%s'",
	                        name, (uintmax_t)least, (uintmax_t)most, text);
}

bool parameter_time(const Subject *subject, const char *name, int64_t *time_ns, GError **error)
{
	const char *text = parameter_text(subject, name);
	return !text || position_parse_time(subject->store, name, text, time_ns, error);
}

bool parameter_span(const Subject *subject, int64_t *begin_ns, int64_t *end_ns, GError **error)
{
	return parameter_time(subject, "begin", begin_ns, error) &&
	       parameter_time(subject, "end", end_ns, error) &&
	       (*begin_ns <= *end_ns || td_fail(error, TD_ERROR_USAGE, "begin is after end; swap them"));
}

bool parameter_either(const Subject *subject, const char *name, const char *first, const char *second,
                      bool *is_second, GError **error)
{
	const char *text = parameter_text(subject, name);
	if (!text)
		return true;
	*is_second = g_str_equal(text, second);
	return *is_second || g_str_equal(text, first) ||
	       td_fail(error, TD_ERROR_USAGE, "%s takes %s or %s, not '%s'", name, first, second, text);
}
