/* Which file a user-space address lies in, from the events in which LTTng-UST tells what a process has
 * loaded. */
#pragma once

#include "store/store.h"

typedef struct {
	char *path;
	uint64_t base;
	GByteArray *build_id; /* empty if the trace does not give it */
} LoadedFile;

/* O(blocks), plus the events of the blocks that tell of loading. */
bool loaded_file_find(const Store *store, const Event *event, uint64_t address, LoadedFile *file);
void loaded_file_clear(LoadedFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LoadedFile, loaded_file_clear)
