/* The one error domain. A message is one sentence that says what, where and what to do. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define TD_ERROR (td_error_quark())

typedef enum {
	TD_ERROR_USAGE,     /* a wrong option, parameter or filter */
	TD_ERROR_INPUT,     /* a file that is not what it should be */
	TD_ERROR_NOT_FOUND, /* a trace, event, view, function or file that does not exist */
	TD_ERROR_LIMIT,     /* past a documented limit */
	TD_ERROR_SYSTEM,    /* the machine lacks something, or a system call failed */
	TD_ERROR_CONFLICT,  /* changed by someone else since it was read */
} TdError;

GQuark td_error_quark(void);

/* Sets *error and returns false, so that a failing branch is one statement. */
bool td_fail(GError **error, TdError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* td_fail() with TD_ERROR_SYSTEM and ": " and the text of errno appended. */
bool td_fail_errno(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
