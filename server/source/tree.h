/* Lists a source tree, following no link, and brings its index up to date. */
#pragma once

#include "source/index_writer.h"

typedef struct SourceTree SourceTree;

/* One stat() for each source file. */
SourceTree *source_tree_list(const Place *place, GError **error);
void source_tree_free(SourceTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceTree, source_tree_free)

/* Changes when a file is added, removed, renamed or written. */
uint64_t source_tree_stamp(const SourceTree *tree);

/* Reads only the files that have changed since earlier, which may be NULL. */
bool source_tree_scan(const SourceTree *tree, const SourceIndex *earlier, IndexWriter *writer,
                      ScanProgress progress, GError **error);
