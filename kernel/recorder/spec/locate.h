/* From the way users name a place in the kernel's code to the Locations that it stands for. */
#pragma once

#include "recorder/spec/kernel.h"

/* [MODULE:]NAME[@FILE][+OFFSET] or [MODULE:]FILE:LINE. Its text lives in the kernel's arena. */
typedef struct {
	const char *module;
	const char *name; /* NULL for a line */
	const char *file;
	uint64_t offset;
	uint32_t line;
	bool has_offset;
	bool is_pattern;
	bool wants_inlined; /* the inlined copies too, even if the function has code of its own */
} Place;

/* Whether it is inside a function, rather than the function itself. */
static inline bool place_is_inside(const Place *place)
{
	return place->has_offset || place->line;
}

bool place_parse(Kernel *kernel, const char *text, Place *place, GError **error);

/* At least one Location. Those of one function are adjacent. */
GPtrArray *place_locate(Kernel *kernel, const Place *place, GError **error);
