/* Reads a source archive, of any format that libarchive knows, in one pass. */
#pragma once

#include "source/index_writer.h"

bool source_archive_scan(const char *path, IndexWriter *writer, ScanProgress progress, GError **error);
