/* Structures packed as they lie in memory, for files that only this build on this machine reads. */
#pragma once

#include "store/packing.h"

static inline void unpack_plain(Cursor *bytes, void *target, size_t size)
{
	Cursor found = unpack_bytes(bytes, size);
	memcpy(target, found.at, found.end - found.at);
}

static inline void pack_array(GString *out, GArray *array)
{
	pack_count(out, array->len);
	if (array->len)
		pack_bytes(out, array->data, (size_t)array->len * g_array_get_element_size(array));
}

static inline void unpack_array(Cursor *bytes, GArray *array)
{
	size_t item_bytes = g_array_get_element_size(array);
	Cursor items = unpack_bytes(bytes, unpack_count(bytes) * item_bytes);
	g_array_append_vals(array, items.at, (items.end - items.at) / item_bytes);
}
