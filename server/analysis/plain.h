/* Structures packed as they lie in memory, for files that only this build on this machine reads. */
#pragma once

#include "store/packing.h"

static inline void unpack_plain(Cursor *bytes, void *target, size_t size)
{
	Cursor found = unpack_bytes(bytes, size);
	memcpy(target, found.at, found.end - found.at);
}

/* The size of an item must be a multiple of 4 bytes. Unpacking replaces the array's content. */
void pack_array(GString *out, GArray *array);
void unpack_array(Cursor *bytes, GArray *array);
