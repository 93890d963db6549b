/*
 * A source index on disk: the header, the compressed files of an archive, then IndexFile[], IndexEntry[] and
 * the paths. An entry says only that a file probably holds a name. The reader scans that file again for the
 * line, which keeps the index small and makes a colliding key harmless.
 */
#pragma once

#include "source/span.h"

#include <sys/stat.h>

#define INDEX_MAGIC "tdsrc 1" /* changes with the format and with what the scanner finds */
#define INDEX_MAX_FILE_BYTES (32 << 20)
#define INDEX_MAX_FILES 1000000
#define INDEX_KIND_FILE_NAME 255 /* beside the values of HitKind */

typedef struct {
	char magic[8];
	uint64_t stamp;         /* of the archive or tree when it was scanned */
	uint64_t tables_offset; /* a multiple of 8 */
	uint64_t tables_hash;
	uint32_t file_count, entry_count;
	uint32_t paths_size;
	uint32_t top_length; /* of the folder that an archive wraps everything in, with its slash */
} IndexHeader;

typedef struct {
	uint64_t stamp;       /* in a tree */
	uint64_t data_offset; /* in an archive */
	uint32_t data_size;
	uint32_t path_offset;
} IndexFile;

/* Sorted, so that equal keys are neighbours: the key in the high half, the file's number in the low. */
typedef uint64_t IndexEntry;

static inline uint64_t index_mix(uint64_t hash, uint64_t value)
{
	hash = (hash ^ value) * 0x9e3779b97f4a7c15;
	return hash ^ (hash >> 29);
}

static inline uint64_t index_hash(uint64_t hash, const void *data, size_t size)
{
	for (const char *at = data; size > 0;) {
		uint64_t word = 0;
		size_t step = MIN(size, sizeof word);
		if (step == sizeof word)
			memcpy(&word, at, sizeof word);
		else
			memcpy(&word, at, step);
		hash = index_mix(hash, word);
		at += step;
		size -= step;
	}
	return hash;
}

static inline uint32_t index_key(unsigned kind, Span name)
{
	return index_hash(index_mix(1, kind), name.at, span_length(name)) >> 32;
}

static inline uint64_t index_stamp(const struct stat *status)
{
	const uint64_t facts[] = {
		status->st_size,         status->st_ino,         status->st_mtim.tv_sec,
		status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec,
	};
	return index_hash(1, facts, sizeof facts);
}

static inline const char *index_base_name(const char *path)
{
	const char *slash = strrchr(path, '/');
	return slash ? slash + 1 : path;
}
