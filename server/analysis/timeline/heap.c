#include "analysis/timeline/heap.h"

#include "base/cleanup.h"
#include "base/fd.h"
#include "base/litter.h"
#include "base/memory.h"
#include "base/word.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/mman.h>

/* Damage that leaves a file's time shows by a checksum, which covers the summary and this much before it. */
#define CHECKED_BYTES (16 << 20)

struct Heap {
	int fd;          /* -1 once nothing more is written */
	char *temporary; /* the file's path until it is saved */
	uint8_t *mapped;
	size_t mapped_bytes;
	uint64_t written_bytes;
	uint64_t
	        pending_offset; /* at or before the end of those, so that nothing added lies partly in each */
	GString *pending;
};

/* The end of a saved file. Its time of modification is set to the one here, so any later write shows. */
typedef struct {
	uint64_t summary_offset, summary_bytes, file_bytes, checksum;
	int64_t modified_s;
} Footer;

static Heap *heap_without_file(void)
{
	Heap *heap = g_new0(Heap, 1);
	heap->fd = -1;
	heap->pending = g_string_new(NULL);
	return heap;
}

static void forget_temporary(Heap *heap)
{
	litter_forget(heap->temporary);
	g_clear_pointer(&heap->temporary, g_free);
}

Heap *heap_new(const char *folder)
{
	Heap *heap = heap_without_file();
	heap->temporary = g_build_filename(folder, "heap-XXXXXX", NULL);
	litter_add(heap->temporary);
	heap->fd = g_mkstemp_full(heap->temporary, O_RDWR | O_CLOEXEC, 0600);
	if (heap->fd < 0)
		forget_temporary(heap);
	return heap;
}

Heap *heap_new_unnamed(const char *folder)
{
	Heap *heap = heap_new(folder);
	if (heap->temporary)
		g_unlink(heap->temporary);
	forget_temporary(heap);
	return heap;
}

static void stop_writing(Heap *heap)
{
	if (heap->fd >= 0)
		close(heap->fd);
	heap->fd = -1;
	if (heap->temporary)
		g_unlink(heap->temporary);
	forget_temporary(heap);
}

void heap_free(Heap *heap)
{
	if (!heap)
		return;
	stop_writing(heap);
	if (heap->mapped)
		munmap(heap->mapped, heap->mapped_bytes);
	g_string_free(heap->pending, true);
	g_free(heap);
}

static bool map(Heap *heap, int fd, size_t size)
{
	void *mapped = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);
	if (mapped == MAP_FAILED)
		return false;
	if (heap->mapped)
		munmap(heap->mapped, heap->mapped_bytes);
	heap->mapped = mapped;
	heap->mapped_bytes = size;
	return true;
}

/* Writes up to the offset end, and drops from memory what lies before kept. */
static void flush(Heap *heap, uint64_t end, uint64_t kept)
{
	const char *unwritten = heap->pending->str + (heap->written_bytes - heap->pending_offset);
	if (!fd_write_all(heap->fd, unwritten, end - heap->written_bytes) ||
	    (end > heap->mapped_bytes && !map(heap, heap->fd, 2 * end))) {
		stop_writing(heap);
		return;
	}
	heap->written_bytes = end;
	g_string_erase(heap->pending, 0, (gssize)(kept - heap->pending_offset));
	heap->pending_offset = kept;
}

uint64_t heap_add(Heap *heap, const void *bytes, size_t size)
{
	GString *pending = heap->pending;
	uint64_t offset = heap->pending_offset + pending->len;
	size_t padded = (size + 7) & ~(size_t)7;
	uint8_t *at = pack_reserve(pending, padded + HEAP_SLACK);
	word_store(at + size / 8 * 8, 0);
	memcpy(at, bytes, size);
	pending->len += padded;
	uint64_t whole_bytes = file_piece_start(offset + padded);
	if (whole_bytes > heap->written_bytes && heap->fd >= 0)
		flush(heap, whole_bytes, offset);
	return offset;
}

const void *heap_at(const Heap *heap, uint64_t offset)
{
	return offset < heap->pending_offset ? (const void *)(heap->mapped + offset)
	                                     : heap->pending->str + (offset - heap->pending_offset);
}

static uint64_t checksum_of(const Heap *heap, const Footer *footer)
{
	uint64_t sum = footer->summary_offset, sum_of_sums = footer->summary_bytes;
	uint64_t at = footer->summary_offset - MIN(footer->summary_offset, CHECKED_BYTES);
	for (; at + sizeof sum + sizeof *footer <= footer->file_bytes; at += sizeof sum) {
		sum += word_load(heap->mapped + at);
		sum_of_sums += sum ^ sum >> 32;
	}
	return sum + sum_of_sums * 0x9e3779b97f4a7c15;
}

static bool write_footer(Heap *heap, Footer *footer)
{
	uint64_t end = heap->pending_offset + heap->pending->len;
	flush(heap, end, end);
	if (heap->fd < 0)
		return false;
	footer->file_bytes = end + sizeof *footer;
	footer->checksum = checksum_of(heap, footer);
	return fd_write_all(heap->fd, footer, sizeof *footer);
}

void heap_save(Heap *heap, const char *path, const GString *summary)
{
	Footer footer = { .summary_offset = heap_add(heap, summary->str, summary->len),
		          .summary_bytes = summary->len,
		          .modified_s = g_get_real_time() / G_USEC_PER_SEC / 2 * 2 - 2 };
	const struct timespec times[] = { { .tv_nsec = UTIME_OMIT }, { .tv_sec = footer.modified_s } };
	if (heap->fd >= 0 && write_footer(heap, &footer) && futimens(heap->fd, times) == 0 &&
	    g_rename(heap->temporary, path) == 0)
		forget_temporary(heap);
	stop_writing(heap);
}

Heap *heap_load(const char *path, Cursor *summary)
{
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	struct stat status;
	Footer footer;
	if (fd < 0 || fstat(fd, &status) != 0 ||
	    pread(fd, &footer, sizeof footer, status.st_size - (off_t)sizeof footer) != sizeof footer ||
	    footer.file_bytes != (uint64_t)status.st_size || footer.modified_s != status.st_mtim.tv_sec ||
	    footer.summary_offset > footer.file_bytes ||
	    footer.summary_bytes > footer.file_bytes - footer.summary_offset)
		return NULL;
	Heap *heap = heap_without_file();
	if (!map(heap, fd, footer.file_bytes) || checksum_of(heap, &footer) != footer.checksum) {
		heap_free(heap);
		return NULL;
	}
	heap->pending_offset = footer.file_bytes;
	const uint8_t *start = heap->mapped + footer.summary_offset;
	*summary = (Cursor){ start, start + footer.summary_bytes };
	return heap;
}
