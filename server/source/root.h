/* A source tree or archive, and the thread that keeps its index true. Any thread. */
#pragma once

#include "base/error.h"
#include "source/index.h"

typedef struct SourceRoot SourceRoot;

/* base and folder are as in a Place. */
SourceRoot *source_root_new(const char *base, const char *folder);
void source_root_cancel(SourceRoot *root);
void source_root_free(SourceRoot *root);

const char *source_root_name(const SourceRoot *root);

/* Begins to check the index, and to scan if need be. */
void source_root_prepare(SourceRoot *root);

typedef struct {
	bool wait;
	bool thorough; /* wait for the check of a large tree too, which otherwise runs behind the answer */

	/* Set when there is no index yet and wait is false. */
	const SourceRoot *scanning;
	double fraction;
} Patience;

/* A reference to the index. NULL with either *error or patience->scanning set. */
SourceIndex *source_root_index(SourceRoot *root, Patience *patience, GError **error);
