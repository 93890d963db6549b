#include "source/index.h"

#include "source/beneath.h"

#include <stdatomic.h>
#include <zstd.h>

struct SourceIndex {
	GMappedFile *mapping;
	Place place;
	IndexHeader header;
	const IndexFile *files;
	const IndexEntry *entries;
	const char *paths;
	char *version;
	atomic_bool damaged;
};

Place place_of(const char *base, const char *folder)
{
	return (Place){ g_strdup(base), g_strdup(folder), g_build_filename(base, folder, NULL) };
}

void place_clear(Place *place)
{
	g_free(place->base);
	g_free(place->folder);
	g_free(place->name);
}

static bool map_tables(SourceIndex *index)
{
	const char *bytes = g_mapped_file_get_contents(index->mapping);
	size_t size = g_mapped_file_get_length(index->mapping);
	IndexHeader *header = &index->header;
	if (size < sizeof *header)
		return false;
	memcpy(header, bytes, sizeof *header);
	uint64_t tables_size = (uint64_t)header->file_count * sizeof(IndexFile) +
	                       (uint64_t)header->entry_count * sizeof(IndexEntry) + header->paths_size;
	if (memcmp(header->magic, INDEX_MAGIC, sizeof header->magic) != 0 || header->tables_offset % 8 ||
	    header->tables_offset > size || tables_size != size - header->tables_offset)
		return false;
	index->files = (const IndexFile *)(bytes + header->tables_offset);
	index->entries = (const IndexEntry *)(index->files + header->file_count);
	index->paths = (const char *)(index->entries + header->entry_count);
	/* With this check passed, the numbers in the tables are the ones that we wrote. */
	return index_hash(header->top_length, index->files, tables_size) == header->tables_hash;
}

static char *makefile_variable(Span makefile, const char *name)
{
	for (int i = 0; i < 20; i++) {
		Span line = span_take_line(&makefile);
		const char *equals = span_find(line, "=");
		if (equals && span_is(span_first_word(line), name))
			return span_copy(span_first_word((Span){ equals + 1, line.end }));
	}
	return NULL;
}

static char *read_version(SourceIndex *index)
{
	/* A package of headers has the Makefile too. */
	int64_t file = source_index_find(index, "Makefile");
	if (file < 0 || source_index_find(index, "kernel/fork.c") < 0)
		return NULL;
	g_autoptr(GBytes) makefile = source_index_read(index, file);
	if (!makefile)
		return NULL;
	g_autofree char *major = makefile_variable(span_of_bytes(makefile), "VERSION");
	g_autofree char *minor = makefile_variable(span_of_bytes(makefile), "PATCHLEVEL");
	g_autofree char *patch = makefile_variable(span_of_bytes(makefile), "SUBLEVEL");
	return major && minor && patch ? g_strjoin(".", major, minor, patch, NULL) : NULL;
}

SourceIndex *source_index_open(const char *path, const Place *place)
{
	g_autoptr(SourceIndex) index = g_atomic_rc_box_new0(SourceIndex);
	index->place = place_of(place->base, place->folder);
	index->mapping = g_mapped_file_new(path, false, NULL);
	if (!index->mapping || !map_tables(index))
		return NULL;
	index->version = read_version(index);
	return g_steal_pointer(&index);
}

SourceIndex *source_index_ref(SourceIndex *index)
{
	return g_atomic_rc_box_acquire(index);
}

static void clear_index(void *data)
{
	SourceIndex *index = data;
	if (index->mapping)
		g_mapped_file_unref(index->mapping);
	place_clear(&index->place);
	g_free(index->version);
}

void source_index_unref(SourceIndex *index)
{
	if (index)
		g_atomic_rc_box_release_full(index, clear_index);
}

const Place *source_index_place(const SourceIndex *index)
{
	return &index->place;
}

uint64_t source_index_stamp(const SourceIndex *index)
{
	return index->header.stamp;
}

uint32_t source_index_file_count(const SourceIndex *index)
{
	return index->header.file_count;
}

uint64_t source_index_file_stamp(const SourceIndex *index, uint32_t file)
{
	return index->files[file].stamp;
}

const char *source_index_path(const SourceIndex *index, uint32_t file)
{
	return index->paths + index->files[file].path_offset + index->header.top_length;
}

const IndexEntry *source_index_entries(const SourceIndex *index, uint32_t *count)
{
	*count = index->header.entry_count;
	return index->entries;
}

const char *source_index_version(const SourceIndex *index)
{
	return index->version;
}

GArray *source_index_files_with(const SourceIndex *index, unsigned kind, const char *name)
{
	uint32_t key = index_key(kind, span_of(name));
	uint32_t low = 0, high = index->header.entry_count;
	while (low < high) {
		uint32_t middle = low + (high - low) / 2;
		if (index->entries[middle] >> 32 < key)
			low = middle + 1;
		else
			high = middle;
	}
	GArray *files = g_array_new(false, false, sizeof(uint32_t));
	for (; low < index->header.entry_count && index->entries[low] >> 32 == key; low++) {
		uint32_t file = index->entries[low];
		g_array_append_val(files, file);
	}
	return files;
}

int64_t source_index_find(const SourceIndex *index, const char *path)
{
	g_autoptr(GArray) files = source_index_files_with(index, INDEX_KIND_FILE_NAME, index_base_name(path));
	for (guint i = 0; i < files->len; i++)
		if (g_str_equal(source_index_path(index, g_array_index(files, uint32_t, i)), path))
			return g_array_index(files, uint32_t, i);
	return -1;
}

static int shared_components(const char *a, const char *b)
{
	const char *left = a + strlen(a), *right = b + strlen(b);
	int count = 0;
	while (left > a && right > b && *--left == *--right)
		if (*left != '/' && (left == a || left[-1] == '/') && (right == b || right[-1] == '/'))
			count++;
	return count;
}

int64_t source_index_match(const SourceIndex *index, const char *path, int *shared)
{
	g_autofree char *plain = g_canonicalize_filename(path, "/");
	g_autoptr(GArray) files =
	        source_index_files_with(index, INDEX_KIND_FILE_NAME, index_base_name(plain));
	int64_t best = -1;
	*shared = 0;
	for (guint i = 0; i < files->len; i++) {
		uint32_t file = g_array_index(files, uint32_t, i);
		const char *own = source_index_path(index, file);
		int count = shared_components(own, plain);
		if (count > *shared ||
		    (count && count == *shared && strlen(own) < strlen(source_index_path(index, best)))) {
			*shared = count;
			best = file;
		}
	}
	return best;
}

static GBytes *decompress(const SourceIndex *index, const IndexFile *file)
{
	const char *data = g_mapped_file_get_contents(index->mapping) + file->data_offset;
	unsigned long long size = ZSTD_getFrameContentSize(data, file->data_size);
	if (size > INDEX_MAX_FILE_BYTES)
		return NULL;
	g_autofree char *text = g_malloc(size + 1);
	if (ZSTD_decompress(text, size, data, file->data_size) != size)
		return NULL;
	return g_bytes_new_take(g_steal_pointer(&text), size);
}

GBytes *source_index_read(SourceIndex *index, uint32_t file)
{
	if (index->place.folder) {
		g_autofree char *path =
		        g_build_filename(index->place.folder, source_index_path(index, file), NULL);
		return beneath_read(index->place.base, path, INDEX_MAX_FILE_BYTES);
	}
	GBytes *text = decompress(index, &index->files[file]);
	if (!text)
		index->damaged = true;
	return text;
}

int source_index_open_file(const SourceIndex *index, uint32_t file)
{
	if (!index->place.folder)
		return -1;
	g_autofree char *path = g_build_filename(index->place.folder, source_index_path(index, file), NULL);
	return beneath_open_file(index->place.base, path);
}

bool source_index_is_damaged(const SourceIndex *index)
{
	return index->damaged;
}
