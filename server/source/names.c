#include "source/names.h"

#include "base/hash.h"
#include "base/paths.h"
#include "source/beneath.h"
#include "source/debug.h"
#include "source/loaded.h"
#include "source/symbols.h"

#include <fcntl.h>
#include <inttypes.h>

#define MAX_OPEN_FILES 256

typedef struct {
	uint64_t address;
	int64_t thread; /* the store's, which an exec replaces; ID_NONE in the kernel */
} Spot;

struct Names {
	GMutex lock;
	Symbols *symbols;
	GHashTable *files;   /* DebugFile or NULL, by path */
	GHashTable *by_spot; /* the names */
	GStringChunk *texts;
};

static guint hash_spot(const void *key)
{
	const Spot *spot = key;
	return hash_pair(spot->address, spot->thread);
}

static gboolean equal_spots(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(Spot)) == 0;
}

Names *names_new(void)
{
	Names *names = g_new0(Names, 1);
	g_mutex_init(&names->lock);
	names->files =
	        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)debug_file_free);
	names->by_spot = g_hash_table_new_full(hash_spot, equal_spots, g_free, NULL);
	names->texts = g_string_chunk_new(4096);
	return names;
}

void names_free(Names *names)
{
	if (!names)
		return;
	g_mutex_clear(&names->lock);
	symbols_free(names->symbols);
	g_hash_table_unref(names->files);
	g_hash_table_unref(names->by_spot);
	g_string_chunk_free(names->texts);
	g_free(names);
}

/* The copy in the trace's symbols folder, or else the file at that path on this machine. */
static int open_program(const Store *store, const char *path)
{
	g_autofree char *name = g_path_get_basename(path);
	int fd = beneath_open_in_trace(store, "symbols", name);
	if (fd >= 0)
		return fd;
	g_autofree char *installed = paths_system("%s", path);
	return *path == '/' && g_file_test(installed, G_FILE_TEST_IS_REGULAR)
	               ? open(installed, O_RDONLY | O_CLOEXEC)
	               : -1;
}

static DebugFile *program_at(Names *names, const Store *store, const char *path)
{
	void *file = NULL;
	if (g_hash_table_lookup_extended(names->files, path, NULL, &file) ||
	    g_hash_table_size(names->files) == MAX_OPEN_FILES)
		return file;
	int fd = open_program(store, path);
	file = fd < 0 ? NULL : debug_file_open_symbols(fd);
	g_hash_table_insert(names->files, g_strdup(path), file);
	return file;
}

/* Without the events that tell what is loaded, only a program at a fixed address can be read. */
static const char *find_in_program(Names *names, const Store *store, const Event *event, uint64_t address,
                                   const LoadedFile *loaded)
{
	const char *path = loaded->path ? loaded->path : event->thread->comm;
	DebugFile *file = path ? program_at(names, store, path) : NULL;
	if (!file || (!loaded->path && debug_file_is_relocatable(file)) ||
	    (loaded->build_id->len &&
	     !debug_file_has_build_id(file, loaded->build_id->data, loaded->build_id->len)))
		return NULL;
	return debug_file_symbol(file, address - (debug_file_is_relocatable(file) ? loaded->base : 0),
	                         &(uint64_t){ 0 });
}

static char *find_name(Names *names, const Store *store, const Event *event, const Spot *spot)
{
	g_auto(LoadedFile) loaded = { 0 };
	if (spot->thread != ID_NONE) {
		loaded_file_find(store, event, spot->address, &loaded);
		const char *function = find_in_program(names, store, event, spot->address, &loaded);
		if (function)
			return g_strdup(function);
	}
	if (!names->symbols)
		names->symbols = symbols_load(store);
	Symbol symbol;
	if (symbols_find(names->symbols, spot->address, &symbol))
		return g_strdup(symbol.name);
	if (!loaded.path)
		return g_strdup_printf("0x%" PRIx64, spot->address);
	g_autofree char *file = g_path_get_basename(loaded.path);
	return g_strdup_printf("%s+0x%" PRIx64, file, spot->address - loaded.base);
}

const char *names_of_address(Names *names, const Store *store, const Event *event, uint64_t address)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&names->lock);
	Spot spot = { address, address >> 63 ? ID_NONE : (int64_t)event->thread->index };
	char *name = g_hash_table_lookup(names->by_spot, &spot);
	if (name)
		return name;
	g_autofree char *found = find_name(names, store, event, &spot);
	g_autofree char *valid = g_utf8_make_valid(found, -1);
	name = g_string_chunk_insert_const(names->texts, valid);
	g_hash_table_insert(names->by_spot, g_memdup2(&spot, sizeof spot), name);
	return name;
}
