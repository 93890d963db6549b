/*
 * Bytes that are only ever added to, kept in a file so that memory use does not grow with them. Where the
 * file cannot be written they stay in memory, so adding never fails. Any number of readers, or one writer.
 */
#pragma once

#include "store/packing.h"

#include <stdbool.h>

/* So many bytes past the end of anything that was added may be read. */
#define HEAP_SLACK 8

typedef struct Heap Heap;

/* Its file is in folder, and goes with it unless it is saved. */
Heap *heap_new(const char *folder);

/* One that is never saved, and leaves nothing behind however the process ends. */
Heap *heap_new_unnamed(const char *folder);
void heap_free(Heap *heap);

/* Returns their offset, a multiple of 8. Pointers from heap_at() become invalid. */
uint64_t heap_add(Heap *heap, const void *bytes, size_t size);
const void *heap_at(const Heap *heap, uint64_t offset);

/* Keeps the heap at path, if the disk allows, with the summary that leads to its content. */
void heap_save(Heap *heap, const char *path, const GString *summary);

/* NULL if the file is missing, unfinished or was changed. */
Heap *heap_load(const char *path, Cursor *summary);
