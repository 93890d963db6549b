/* The memory-mapped index of one source tree or archive. Immutable, so any thread. */
#pragma once

#include "source/index_format.h"
#include "source/scan.h"

/* Where source lies. */
typedef struct {
	char *base;   /* a path that the user trusts */
	char *folder; /* the tree below base, reached without following links; NULL if base is an archive */
	char *name;   /* the two together, for messages */
} Place;

/* folder may be NULL. The place has copies of its own. */
Place place_of(const char *base, const char *folder);
void place_clear(Place *place);

typedef struct SourceIndex SourceIndex;

/* NULL if the file is missing, damaged or of another version. */
SourceIndex *source_index_open(const char *path, const Place *place);
SourceIndex *source_index_ref(SourceIndex *index);
void source_index_unref(SourceIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceIndex, source_index_unref)

const Place *source_index_place(const SourceIndex *index);
uint64_t source_index_stamp(const SourceIndex *index);
uint32_t source_index_file_count(const SourceIndex *index);
uint64_t source_index_file_stamp(const SourceIndex *index, uint32_t file);
const char *source_index_path(const SourceIndex *index, uint32_t file);
const IndexEntry *source_index_entries(const SourceIndex *index, uint32_t *count);

/* "6.1.195" if this is the source of a whole kernel, else NULL. */
const char *source_index_version(const SourceIndex *index);

/* The numbers (uint32_t) of the files that may hold such a hit. O(log n). */
GArray *source_index_files_with(const SourceIndex *index, unsigned kind, const char *name);

/* The file with exactly this path, or -1. */
int64_t source_index_find(const SourceIndex *index, const char *path);

/*
 * The file that a compiler called path, or -1: the one whose own path has most in common with its end.
 * *shared is how many components that is.
 */
int64_t source_index_match(const SourceIndex *index, const char *path, int *shared);

/* A file's text; NULL if it has gone from its tree or the cache is damaged. */
GBytes *source_index_read(SourceIndex *index, uint32_t file);

/* A descriptor of a file in a tree, or -1. */
int source_index_open_file(const SourceIndex *index, uint32_t file);

/* Whether a read has failed in a way that scanning again would mend. */
bool source_index_is_damaged(const SourceIndex *index);
