/* A marker's format, "fd %d name %s", read as a list of named and typed fields. */
#pragma once

#include "base/error.h"
#include "module/marker_abi.h"

typedef struct {
	struct td_marker_layout layout; /* without its event */
	char *fields_tsdl;
} MarkerFormat;

/* Fills a zeroed format. The error is a phrase that names the fault and the remedy. */
bool marker_format_parse(MarkerFormat *format, const char *text, bool in_program, GError **error);
void marker_format_clear(MarkerFormat *format);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MarkerFormat, marker_format_clear)

/* The same kind of error for a name that no marker may have. */
bool marker_check_name(const char *name, GError **error);

/* A mark from a script: the format for its key=value arguments, and the values, which point into them. */
char *marker_format_from_pairs(char *const *pairs, __u64 values[TD_MAX_MARKER_FIELDS], GError **error);
