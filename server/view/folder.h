/* The files of a view's folder, which may be a stranger's: nothing outside it is ever read. */
#pragma once

#include "base/xml.h"

#define VIEW_FILE_MAX_BYTES (16 << 20)

/* A regular file of at most max_bytes that, with links followed, lies below folder. */
GBytes *folder_read(const char *folder, const char *name, size_t max_bytes, GError **error);

xmlDoc *folder_read_xml(const char *folder, const char *name, size_t max_bytes, GError **error);
