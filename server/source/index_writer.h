/* Builds a source index. One thread adds files; a pool of threads scans and compresses them. */
#pragma once

#include "base/error.h"
#include "source/index.h"

typedef struct IndexWriter IndexWriter;

/* Takes the fraction done, and returns false to have the scan abandoned. */
typedef struct {
	bool (*report)(void *context, double fraction, GError **error);
	void *context;
} ScanProgress;

/* Whether a file of this name is worth adding: source, or a Makefile. */
bool index_wants_text(const char *path);

/* The caller must hold the lock of path, which is replaced only by index_writer_finish(). */
IndexWriter *index_writer_new(const char *path, const Place *place, GError **error);
void index_writer_free(IndexWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IndexWriter, index_writer_free)

/* A member of an archive. Takes the text over. Blocks while the pool is far behind. */
void index_writer_add_text(IndexWriter *writer, const char *path, GBytes *text);

/* A file of a tree, which the pool reads. */
void index_writer_add_file(IndexWriter *writer, const char *path, uint64_t stamp);

/* The files of a tree that have not changed since its earlier index: keep[n] tells of file n. */
void index_writer_add_unchanged(IndexWriter *writer, const SourceIndex *earlier, const bool *keep);

bool index_writer_finish(IndexWriter *writer, uint64_t stamp, GError **error);
