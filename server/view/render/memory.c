#include "view/render/memory.h"

#include <glib.h>
#include <libxml/xmlmemory.h>
#include <malloc.h>

/* libxslt does not always survive a failed allocation. GLib's end the process, in words the parent knows. */
static void *allocate(size_t size)
{
	return g_malloc(MAX(size, 1));
}

static void *reallocate(void *memory, size_t size)
{
	return g_realloc(memory, MAX(size, 1));
}

void memory_install(void)
{
#ifdef __GLIBC__
	/*
	 * A render frees all of its many small blocks at once. Merge them straight away and keep the pages,
	 * so that the next finds its memory in one piece.
	 */
	mallopt(M_MXFAST, 0);
	mallopt(M_TRIM_THRESHOLD, 32 << 20);
	mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
	xmlMemSetup(g_free, allocate, reallocate, g_strdup);
}
