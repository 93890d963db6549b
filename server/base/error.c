#include "base/error.h"

#include <errno.h>

GQuark td_error_quark(void)
{
	return g_quark_from_static_string("tracedeck");
}

bool td_fail(GError **error, TdError code, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_propagate_error(error, g_error_new_valist(TD_ERROR, code, format, arguments));
	va_end(arguments);
	return false;
}

bool td_fail_errno(GError **error, const char *format, ...)
{
	int cause = errno;
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *what = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return td_fail(error, TD_ERROR_SYSTEM, "%s: %s", what, g_strerror(cause));
}
