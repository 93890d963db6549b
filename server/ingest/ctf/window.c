#include "ingest/ctf/window.h"

#include "ingest/ctf/decoder.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define SEARCH_BYTES (64 << 10)

void window_turn_to(Window *window, const StreamFile *file)
{
	if (window->file == file)
		return;
	if (window->file && window->fd >= 0)
		close(window->fd);
	window->file = file;
	window->offset = window->end = window->zeros_from = window->zeros_to = 0;
	window->fd = file ? open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
	window->failure = file && window->fd < 0 ? errno : 0;
}

void window_clear(Window *window)
{
	window_turn_to(window, NULL);
	g_free(window->bytes);
}

static size_t read_at(Window *window, uint64_t offset, uint8_t *bytes, size_t size)
{
	size_t done = 0;
	while (window->fd >= 0 && done < size) {
		ssize_t count = pread(window->fd, bytes + done, size - done, (off_t)(offset + done));
		if (count < 0 && errno == EINTR)
			continue;
		if (count < 0)
			window->failure = errno;
		if (count <= 0)
			break;
		done += count;
	}
	return done;
}

static bool holds(const Window *window, uint64_t offset, size_t size)
{
	return window->bytes && offset >= window->offset && offset + size <= window->end;
}

size_t window_show(Window *window, uint64_t offset, size_t size)
{
	uint64_t rest = window->file->size - MIN(offset, window->file->size);
	if (holds(window, offset, MIN(size, rest)))
		return window->end - offset;
	size = MIN(MAX(size, window->ahead), rest);
	if (window->capacity < size + DECODER_SLACK_BYTES) {
		g_free(window->bytes);
		window->bytes = g_malloc(window->capacity = size + DECODER_SLACK_BYTES);
	}
	size = read_at(window, offset, window->bytes, size);
	memset(window->bytes + size, 0, DECODER_SLACK_BYTES);
	window->offset = offset;
	window->end = offset + size;
	return size;
}

bool window_matches(Window *window, uint64_t offset, const uint8_t *bytes, size_t size)
{
	if (holds(window, offset, size))
		return memcmp(window_bytes_at(window, offset), bytes, size) == 0;
	g_autofree uint8_t *own = g_malloc(size);
	return read_at(window, offset, own, size) == size && memcmp(own, bytes, size) == 0;
}

uint64_t window_find(Window *window, uint64_t offset, uint64_t stop, const uint8_t *bytes, size_t size)
{
	for (size_t held; offset < stop; offset += held - size + 1) {
		size_t wanted = holds(window, offset, size) ? size : MIN(SEARCH_BYTES, stop - offset + size);
		if ((held = MIN(window_show(window, offset, wanted), stop - offset + size)) < size)
			break;
		const uint8_t *start = window_bytes_at(window, offset),
		              *found = memmem(start, held, bytes, size);
		if (found)
			return MIN(offset + (found - start), stop);
	}
	return stop;
}

uint64_t window_skip_zeros(Window *window, uint64_t offset)
{
	if (offset >= window->zeros_from && offset < window->zeros_to)
		return window->zeros_to;
	window->zeros_from = offset;
	for (size_t held;
	     (held = window_show(window, offset, holds(window, offset, 1) ? 1 : SEARCH_BYTES)) > 0;) {
		const uint8_t *bytes = window_bytes_at(window, offset);
		size_t zeros = 0;
		while (zeros < held && !bytes[zeros])
			zeros++;
		offset += zeros;
		if (zeros < held)
			break;
	}
	return window->zeros_to = offset;
}
