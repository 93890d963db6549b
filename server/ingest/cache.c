#include "ingest/cache.h"

#include "base/cleanup.h"
#include "base/order.h"
#include "base/paths.h"
#include "base/quantity.h"

#include <fcntl.h>
#include <fts.h>
#include <sys/file.h>
#include <sys/statvfs.h>

#define DEFAULT_CAP_BYTES (20ULL << 30)
#define BLOCK_BYTES 512

static const char *const trace_kinds[] = { CACHE_INDEXES, CACHE_UNPACKED, CACHE_UPLOADS, NULL };

bool trace_cache_cap(uint64_t *cap_bytes, GError **error)
{
	static const Quantity cap = { "TRACEDECK_CACHE_SIZE", quantity_bytes, 0, 1024 * MIB * MIB,
		                      "a size from 0 to 1024T, such as 5G" };
	const char *text = g_getenv(cap.setting);
	*cap_bytes = DEFAULT_CAP_BYTES;
	return quantity_parse(&cap, text && *text ? text : NULL, cap_bytes, error);
}

char *trace_cache_entry(const char *kind, const char *key, GError **error)
{
	if (!trace_cache_cap(&(uint64_t){ 0 }, error))
		return NULL;
	g_autofree char *name =
	        key ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1) : g_uuid_string_random();
	g_autofree char *relative = g_strdup_printf("%s/%.24s", kind, name);
	char *entry = paths_cache(relative, error);
	if (entry)
		utimensat(AT_FDCWD, entry, NULL, 0);
	return entry;
}

void trace_cache_discard(const char *entry)
{
	paths_cache_release(entry);
	trace_cache_remove(entry);
}

TreeSize trace_cache_measure(const char *folder)
{
	TreeSize size = { 0 };
	FTS *walk = fts_open((char *[]){ (char *)folder, NULL }, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV, NULL);
	for (const FTSENT *file; walk && (file = fts_read(walk));) {
		if (file->fts_info != FTS_F)
			continue;
		size.length_bytes += file->fts_statp->st_size;
		size.disk_bytes += (uint64_t)file->fts_statp->st_blocks * BLOCK_BYTES;
	}
	if (walk)
		fts_close(walk);
	return size;
}

static void add_entry(GArray *entries, const char *path, const char *kind)
{
	struct stat status;
	if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode))
		return;
	CacheEntry entry = { .path = g_strdup(path),
		             .kind = g_strdup(kind),
		             .is_of_trace = g_strv_contains(trace_kinds, kind),
		             .bytes = trace_cache_measure(path).disk_bytes,
		             .used_ns = timespec_ns(status.st_mtim) };
	g_auto(Fd) lock = paths_lock_folder(path, LOCK_EX | LOCK_NB);
	entry.is_in_use = lock < 0;
	g_array_append_val(entries, entry);
}

static void add_entries_in(GArray *entries, const char *folder, const char *kind)
{
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	for (unsigned i = 0; names && i < names->len; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
		add_entry(entries, path, kind);
	}
}

static void entry_clear(void *data)
{
	CacheEntry *entry = data;
	g_free(entry->path);
	g_free(entry->kind);
}

static int compare_use(const void *a, const void *b)
{
	const CacheEntry *left = a, *right = b;
	return ORDER(left->used_ns, right->used_ns);
}

static GArray *list_entries(bool only_traces)
{
	GArray *entries = g_array_new(false, false, sizeof(CacheEntry));
	g_array_set_clear_func(entries, entry_clear);
	g_autofree char *top = paths_cache_top();
	g_autoptr(GPtrArray) kinds = paths_list(top, NULL);
	for (unsigned i = 0; kinds && i < kinds->len; i++) {
		g_autofree char *folder = g_build_filename(top, kinds->pdata[i], NULL);
		if (g_strv_contains(trace_kinds, kinds->pdata[i]))
			add_entries_in(entries, folder, kinds->pdata[i]);
		else if (!only_traces)
			add_entry(entries, folder, kinds->pdata[i]);
	}
	g_array_sort(entries, compare_use);
	return entries;
}

GArray *trace_cache_list(void)
{
	return list_entries(false);
}

bool trace_cache_remove(const char *entry)
{
	g_auto(Fd) lock = paths_lock_folder(entry, LOCK_EX | LOCK_NB);
	if (lock < 0)
		return false;
	/* Renamed first, so that a removal that is interrupted leaves no half of an entry in its place. */
	g_autofree char *aside = g_strconcat(entry, ".removed", NULL);
	paths_remove_tree(rename(entry, aside) == 0 ? aside : entry);
	return true;
}

static void evict(const GArray *entries, uint64_t bytes)
{
	for (unsigned i = 0; i < entries->len && bytes > 0; i++) {
		const CacheEntry *entry = &g_array_index(entries, CacheEntry, i);
		if (trace_cache_remove(entry->path))
			bytes -= MIN(bytes, entry->bytes);
	}
}

void trace_cache_trim(void)
{
	uint64_t cap_bytes, bytes = 0;
	trace_cache_cap(&cap_bytes, NULL);
	g_autoptr(GArray) entries = list_entries(true);
	for (unsigned i = 0; i < entries->len; i++)
		bytes += g_array_index(entries, CacheEntry, i).bytes;
	evict(entries, bytes - MIN(bytes, cap_bytes));
}

/* 0 also where the file system does not tell. */
static uint64_t shortfall(uint64_t bytes)
{
	g_autofree char *top = paths_cache_top();
	struct statvfs disk;
	if (statvfs(top, &disk) != 0 || disk.f_blocks == 0)
		return 0;
	return bytes - MIN(bytes, (uint64_t)disk.f_bavail * disk.f_frsize);
}

bool trace_cache_make_room(uint64_t bytes)
{
	uint64_t missing = shortfall(bytes), spare = 0;
	if (missing == 0)
		return true;
	g_autoptr(GArray) entries = list_entries(true);
	for (unsigned i = 0; i < entries->len; i++) {
		const CacheEntry *entry = &g_array_index(entries, CacheEntry, i);
		spare += entry->is_in_use ? 0 : entry->bytes;
	}
	if (spare >= missing)
		evict(entries, missing);
	return shortfall(bytes) == 0;
}
