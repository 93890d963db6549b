/*
 * The plain bytes of a compressed file, for libarchive to read as an archive. On its own it would stop at the
 * last member, short of the checksum, and it never verifies gzip's at all.
 */
#pragma once

#include <archive.h>
#include <stdbool.h>

typedef struct Compressed Compressed;

/* NULL unless the file begins as gzip, bzip2, xz or zstd. */
Compressed *compressed_open(const char *path);
void compressed_free(Compressed *compressed);

/* An archive_read_callback, whose context is a Compressed. */
la_ssize_t compressed_read(struct archive *archive, void *context, const void **data);

/* Reads on from the archive's last member to the checksum. */
bool compressed_finish(Compressed *compressed);

/* What was wrong with the bytes read so far, as a phrase; or NULL. */
const char *compressed_damage(const Compressed *compressed);

/* Of the file. */
int64_t compressed_bytes_read(const Compressed *compressed);

/*
 * The share of a compressed file that could be compressed again, from samples all over it. Only very long
 * runs give such output, so the rest unpacks at an ordinary rate.
 */
double compressed_repetitive_share(const char *path, int64_t size);
