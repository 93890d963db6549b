/* zstd output with a checksum, which libarchive's own filter leaves out, so that damage would pass unseen. */
#pragma once

#include <archive.h>
#include <stdio.h>

/* In place of archive_write_open_FILE(), and with its result. The file stays open. */
int zstd_sink_open(struct archive *archive, FILE *out);
