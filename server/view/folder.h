/* The files of a view's folder, which may be a stranger's: nothing outside it is ever read. */
#pragma once

#include "base/cleanup.h"
#include "base/error.h"

#include <libxml/xmlerror.h>

#define VIEW_FILE_MAX_BYTES (16 << 20)

/* A regular file of at most max_bytes that, with links followed, lies below folder. */
GBytes *folder_read(const char *folder, const char *name, size_t max_bytes, GError **error);

/* Parses XML with its internal entities expanded. Nothing external is loaded. Errors start with name:line. */
xmlDoc *folder_parse_xml(GBytes *text, const char *name, GError **error);
xmlDoc *folder_read_xml(const char *folder, const char *name, size_t max_bytes, GError **error);

/* td_fail() with TD_ERROR_INPUT, after the file and line of a node that came from folder_parse_xml(). */
bool fail_at(GError **error, const xmlNode *node, const char *format, ...) G_GNUC_PRINTF(3, 4);
