#include "source/finder.h"

#include "base/cache.h"
#include "source/beneath.h"
#include "source/scan.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_CONFIG_BYTES (1 << 20)
#define SCANS_KEPT 32
#define MAX_KEPT_FILE_BYTES (1 << 20)

struct SourceFinder {
	GPtrArray *given; /* roots, owned by the table */
	GMutex lock;
	bool cancelled;
	GHashTable *roots, *debug_files, *configs, *symbols;
	Cache *scans;
};

static GHashTable *new_table(GDestroyNotify free_value)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static SourceRoot *root_of(SourceFinder *finder, const char *base, const char *folder)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&finder->lock);
	g_autofree char *key = g_strconcat(base, "//", folder, NULL);
	SourceRoot *root = g_hash_table_lookup(finder->roots, key);
	if (!root) {
		root = source_root_new(base, folder);
		g_hash_table_insert(finder->roots, g_steal_pointer(&key), root);
		if (finder->cancelled)
			source_root_cancel(root);
	}
	return root;
}

SourceRoot *finder_root_at(SourceFinder *finder, const char *path)
{
	g_autofree char *real = realpath(path, NULL);
	if (real && g_file_test(real, G_FILE_TEST_IS_DIR))
		return root_of(finder, real, "");
	return real && g_file_test(real, G_FILE_TEST_IS_REGULAR) ? root_of(finder, real, NULL) : NULL;
}

SourceFinder *source_finder_new(const char *const *paths, GError **error)
{
	g_autoptr(SourceFinder) finder = g_new0(SourceFinder, 1);
	g_mutex_init(&finder->lock);
	finder->given = g_ptr_array_new();
	finder->roots = new_table((GDestroyNotify)source_root_free);
	finder->debug_files = new_table((GDestroyNotify)debug_file_free);
	finder->configs = new_table((GDestroyNotify)g_bytes_unref);
	finder->symbols = new_table((GDestroyNotify)symbols_free);
	finder->scans = cache_new(SCANS_KEPT);
	for (; paths && *paths; paths++) {
		SourceRoot *root = finder_root_at(finder, *paths);
		if (!root) {
			td_fail(error, TD_ERROR_NOT_FOUND,
			        "there is no folder or archive %s; give --source a source tree or a tar or "
			        "zip file of one",
			        *paths);
			return NULL;
		}
		g_ptr_array_add(finder->given, root);
	}
	return g_steal_pointer(&finder);
}

void source_finder_cancel(SourceFinder *finder)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&finder->lock);
	finder->cancelled = true;
	GHashTableIter roots;
	g_hash_table_iter_init(&roots, finder->roots);
	for (void *root; g_hash_table_iter_next(&roots, NULL, &root);)
		source_root_cancel(root);
}

void source_finder_free(SourceFinder *finder)
{
	if (!finder)
		return;
	g_ptr_array_unref(finder->given);
	g_hash_table_unref(finder->roots);
	g_hash_table_unref(finder->debug_files);
	g_hash_table_unref(finder->configs);
	g_hash_table_unref(finder->symbols);
	cache_free(finder->scans);
	g_mutex_clear(&finder->lock);
	g_free(finder);
}

GPtrArray *finder_roots(SourceFinder *finder, const Store *store)
{
	GPtrArray *roots = g_ptr_array_new();
	g_autoptr(GPtrArray) folders = store ? beneath_trace_folders(store, "source") : NULL;
	for (guint i = 0; folders && i < folders->len; i++)
		g_ptr_array_add(roots, root_of(finder, store_trace_folder(store), folders->pdata[i]));
	g_ptr_array_extend(roots, finder->given, NULL, NULL);
	return roots;
}

void source_finder_prepare(SourceFinder *finder, const Store *store)
{
	g_autoptr(GPtrArray) roots = finder_roots(finder, store);
	for (guint i = 0; i < roots->len; i++)
		source_root_prepare(roots->pdata[i]);
	/* Whether --source leaves a need for the installed source shows only once it has been scanned. */
	if (finder->given->len)
		return;
	size_t i;
	const json_t *environment;
	json_array_foreach(store_environments(store), i, environment) {
		if (g_strcmp0(json_string_value(json_object_get(environment, "domain")), "kernel") != 0)
			continue;
		g_auto(TracedKernel) kernel;
		traced_kernel_from_environment(&kernel, environment);
		g_autofree char *path = traced_kernel_installed_source(&kernel);
		SourceRoot *root = path ? finder_root_at(finder, path) : NULL;
		if (root)
			source_root_prepare(root);
	}
}

DebugFile *finder_debug_file(SourceFinder *finder, int fd)
{
	if (fd < 0)
		return NULL;
	struct stat status = { 0 };
	fstat(fd, &status);
	g_autofree char *key = g_strdup_printf("%" PRIx64, index_stamp(&status));
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&finder->lock);
	void *file;
	if (g_hash_table_lookup_extended(finder->debug_files, key, NULL, &file)) {
		close(fd);
		return file;
	}
	file = debug_file_open(fd);
	g_hash_table_insert(finder->debug_files, g_steal_pointer(&key), file);
	return file;
}

DebugFile *finder_debug_path(SourceFinder *finder, const char *path)
{
	struct stat status;
	/* The path may be a trace's word, and the files of /proc and /sys are regular but have no size. */
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
		return NULL;
	return finder_debug_file(finder, open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC));
}

DebugFile *finder_debug_in_trace(SourceFinder *finder, const Store *store, const char *name)
{
	g_autoptr(GPtrArray) folders = beneath_trace_folders(store, "symbols");
	DebugFile *file = NULL;
	for (guint i = 0; !file && i < folders->len; i++) {
		g_autofree char *path = g_build_filename(folders->pdata[i], name, NULL);
		file = finder_debug_file(finder, beneath_open_file(store_trace_folder(store), path));
	}
	return file;
}

typedef struct {
	GBytes *text;
	GArray *hits;
} ScannedFile;

static void scanned_file_free(void *data)
{
	ScannedFile *file = data;
	g_bytes_unref(file->text);
	g_array_unref(file->hits);
	g_free(file);
}

GArray *finder_scan(SourceFinder *finder, const char *path, GBytes **text, Span config)
{
	if (g_bytes_get_size(*text) > MAX_KEPT_FILE_BYTES)
		return scan_source(path, span_of_bytes(*text), config);
	g_autofree char *name = g_strdup_printf("%p %s", (const void *)config.at, path);
	g_autoptr(CacheSlot) slot = cache_hold(finder->scans, name);
	ScannedFile *file = slot->value;
	if (!file || !g_bytes_equal(file->text, *text)) {
		g_clear_pointer(&slot->value, scanned_file_free);
		file = g_new(ScannedFile, 1);
		*file = (ScannedFile){ g_bytes_ref(*text), scan_source(path, span_of_bytes(*text), config) };
		*slot = (CacheSlot){ file, scanned_file_free };
	}
	g_bytes_unref(*text);
	*text = g_bytes_ref(file->text);
	return g_array_ref(file->hits);
}

Span finder_config(SourceFinder *finder, const Store *store, const TracedKernel *kernel)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&finder->lock);
	g_autofree char *key = g_strconcat(kernel->architecture, "/", kernel->release,
	                                   store ? store_trace_folder(store) : NULL, NULL);
	GBytes *config = g_hash_table_lookup(finder->configs, key);
	if (!config) {
		g_autofree char *packed = g_strconcat(FINDER_CONFIG_PREFIX, kernel->release, NULL);
		config = store ? beneath_read(store_trace_folder(store), packed, MAX_CONFIG_BYTES) : NULL;
		config = config ?: traced_kernel_config(kernel) ?: g_bytes_new(NULL, 0);
		g_hash_table_insert(finder->configs, g_steal_pointer(&key), config);
	}
	return span_of_bytes(config);
}

const Symbols *finder_symbols(SourceFinder *finder, const Store *store)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&finder->lock);
	Symbols *symbols = g_hash_table_lookup(finder->symbols, store_generation(store));
	if (!symbols) {
		symbols = symbols_load(store);
		g_hash_table_insert(finder->symbols, g_strdup(store_generation(store)), symbols);
	}
	return symbols;
}
