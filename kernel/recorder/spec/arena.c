#include "recorder/spec/arena.h"

#include <stdbool.h>

struct Arena {
	GPtrArray *blocks;
	GPtrArray *arrays;
};

Arena *arena_new(void)
{
	Arena *arena = g_new(Arena, 1);
	arena->blocks = g_ptr_array_new_with_free_func(g_free);
	arena->arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
	return arena;
}

void arena_free(Arena *arena)
{
	g_ptr_array_unref(arena->blocks);
	g_ptr_array_unref(arena->arrays);
	g_free(arena);
}

void *arena_alloc(Arena *arena, size_t size)
{
	void *block = g_malloc0(size);
	g_ptr_array_add(arena->blocks, block);
	return block;
}

GArray *arena_array(Arena *arena, size_t element_size)
{
	GArray *array = g_array_new(false, true, element_size);
	g_ptr_array_add(arena->arrays, array);
	return array;
}

const char *arena_printf(Arena *arena, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_ptr_array_add(arena->blocks, text);
	return text;
}
