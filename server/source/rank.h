/* How likely it is that a piece of source is the one that ran. Scores are added up; more is likelier. */
#pragma once

#include "source/search.h"
#include "source/target.h"

/* Below this a file is for another architecture, or no part of the kernel. */
#define RANK_FOREIGN (-500)

/* From the path alone. */
int rank_path(const Search *search, const Target *target, const char *path);

/* From the Makefile beside the file. */
int rank_build(const Search *search, SourceIndex *index, const char *path);

/* From the hit itself, which is one of file_hits, and the others. */
int rank_hit(const Search *search, const Hit *hit, const GArray *file_hits);
