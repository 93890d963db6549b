/*
 * A part of a stream file in memory. It is read rather than mapped, so that memory stays flat and a file
 * that shrinks meanwhile is only a short file. At most one file is open at a time. One thread.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
	char *path;
	const char *name; /* the end of path that is below the trace folder */
	uint64_t size, inode;
	uint64_t start;   /* where the events begin, if text comes before them */
	bool has_repeats; /* it starts with packets that the stream's earlier files hold too */
} StreamFile;

typedef struct {
	const StreamFile *file;
	int fd;
	uint8_t *bytes;
	size_t capacity;
	uint64_t offset, end; /* of what bytes holds, in the file */
	size_t ahead;         /* the least that a read asks for */
	int failure;          /* errno of the last failed read */
	uint64_t zeros_from, zeros_to;
} Window;

/* Turns to a file, or with NULL closes the present one. */
void window_turn_to(Window *window, const StreamFile *file);
void window_clear(Window *window);

/* Makes the window hold size bytes from offset on, or all that the file has. Returns how many it holds. */
size_t window_show(Window *window, uint64_t offset, size_t size);

static inline const uint8_t *window_bytes_at(const Window *window, uint64_t offset)
{
	return window->bytes + (offset - window->offset);
}

/* Whether the file has these bytes there. Leaves the window where it is. */
bool window_matches(Window *window, uint64_t offset, const uint8_t *bytes, size_t size);

/* The offset of the next such bytes; stop if there are none before it. */
uint64_t window_find(Window *window, uint64_t offset, uint64_t stop, const uint8_t *bytes, size_t size);

/* The offset of the next byte that is not zero, or of the end of the file. */
uint64_t window_skip_zeros(Window *window, uint64_t offset);
