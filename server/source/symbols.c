#include "source/symbols.h"

#include "base/order.h"
#include "base/paths.h"
#include "source/beneath.h"

#include <inttypes.h>
#include <sys/stat.h>

#define MAX_FILE_BYTES (256 << 20)
#define MAX_FOLDERS 64

/* The file gives no sizes. An address further than this from a symbol is taken for data on the heap. */
#define MAX_OFFSET (128 << 10)

typedef struct {
	uint64_t address;
	const char *name, *module;
} Entry;

struct Symbols {
	char *text; /* cut into the entries' strings */
	GArray *entries;
	struct Growth *growth; /* NULL unless a recorder may still be adding to the file */
};

typedef struct Growth {
	GMutex lock;
	char *trace_folder, *path;
	off_t file_bytes;
	GPtrArray *versions; /* of Symbols; the earlier ones stay, since names point into them */
} Growth;

char *symbol_plain_name(const char *name)
{
	return g_strndup(name, strcspn(name, "."));
}

static bool parse_line(char *line, Entry *entry)
{
	char *rest;
	const char *address = strtok_r(line, " \t\r", &rest);
	const char *type = strtok_r(NULL, " \t\r", &rest);
	entry->name = strtok_r(NULL, " \t\r", &rest);
	char *module = strtok_r(NULL, " \t\r[]", &rest);
	if (!entry->name || type[1] || g_ascii_toupper(type[0]) == 'A')
		return false;
	entry->module = module;
	entry->address = g_ascii_strtoull(address, &rest, 16);
	/* An unprivileged reader of /proc/kallsyms sees every address as zero. */
	return !*rest && entry->address != 0;
}

static int compare_addresses(const void *a, const void *b)
{
	return ORDER(((const Entry *)a)->address, ((const Entry *)b)->address);
}

Symbols *symbols_parse(const char *text, size_t length)
{
	Symbols *symbols = g_new0(Symbols, 1);
	symbols->text = g_strndup(text, length);
	symbols->entries = g_array_new(false, false, sizeof(Entry));
	char *rest;
	for (char *line = strtok_r(symbols->text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
		Entry entry;
		if (parse_line(line, &entry))
			g_array_append_val(symbols->entries, entry);
	}
	g_array_sort(symbols->entries, compare_addresses);
	return symbols;
}

/* Adds the folders in one, up to the limit on all. */
static void add_subfolders(const Store *store, const char *relative, GPtrArray *folders)
{
	g_autofree char *folder = g_build_filename(store_trace_folder(store), relative, NULL);
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	for (guint i = 0; names && i < names->len && folders->len < MAX_FOLDERS; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
		struct stat status;
		if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
			g_ptr_array_add(folders, g_build_filename(relative, names->pdata[i], NULL));
	}
}

/* NULL if the file cannot be read. */
static Symbols *read_file(const char *trace_folder, const char *path)
{
	g_autoptr(GBytes) text = beneath_read(trace_folder, path, MAX_FILE_BYTES);
	return text ? symbols_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text)) : NULL;
}

static Symbols *watch_file(const char *trace_folder, const char *path)
{
	Symbols *symbols = symbols_parse("", 0);
	Growth *growth = symbols->growth = g_new0(Growth, 1);
	g_mutex_init(&growth->lock);
	growth->trace_folder = g_strdup(trace_folder);
	growth->path = g_strdup(path);
	growth->versions = g_ptr_array_new_with_free_func((GDestroyNotify)symbols_free);
	return symbols;
}

static const Symbols *newest_version(const Symbols *symbols)
{
	Growth *growth = symbols->growth;
	g_autofree char *path = g_build_filename(growth->trace_folder, growth->path, NULL);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&growth->lock);
	struct stat status;
	if (stat(path, &status) == 0 && status.st_size != growth->file_bytes) {
		growth->file_bytes = status.st_size;
		Symbols *version = read_file(growth->trace_folder, growth->path);
		if (version)
			g_ptr_array_add(growth->versions, version);
	}
	return growth->versions->len ? growth->versions->pdata[growth->versions->len - 1] : symbols;
}

static void growth_free(Growth *growth)
{
	g_mutex_clear(&growth->lock);
	g_free(growth->trace_folder);
	g_free(growth->path);
	g_ptr_array_unref(growth->versions);
	g_free(growth);
}

Symbols *symbols_load(const Store *store)
{
	const char *trace_folder = store_trace_folder(store);
	g_autoptr(GPtrArray) folders = beneath_trace_folders(store, "symbols");
	g_ptr_array_add(folders, g_strdup("."));
	for (guint i = 0; i < folders->len; i++) {
		g_autofree char *path = g_build_filename(folders->pdata[i], "kallsyms", NULL);
		g_autoptr(Symbols) symbols = read_file(trace_folder, path);
		if (symbols)
			return store_is_complete(store) ? g_steal_pointer(&symbols)
			                                : watch_file(trace_folder, path);
		add_subfolders(store, folders->pdata[i], folders);
	}
	return store_is_complete(store) ? symbols_parse("", 0) : watch_file(trace_folder, "symbols/kallsyms");
}

void symbols_free(Symbols *symbols)
{
	if (!symbols)
		return;
	g_array_unref(symbols->entries);
	g_free(symbols->text);
	if (symbols->growth)
		growth_free(symbols->growth);
	g_free(symbols);
}

bool symbols_find(const Symbols *symbols, uint64_t address, Symbol *symbol)
{
	if (symbols->growth)
		symbols = newest_version(symbols);
	const Entry *entries = (const Entry *)symbols->entries->data;
	size_t low = 0, high = symbols->entries->len;
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (entries[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	if (low == 0 || address - entries[low - 1].address > MAX_OFFSET)
		return false;
	const Entry *entry = &entries[low - 1];
	*symbol = (Symbol){ entry->name, entry->module, address - entry->address };
	return true;
}

char *symbols_describe(const Symbols *symbols, uint64_t address)
{
	Symbol symbol;
	if (!symbols_find(symbols, address, &symbol))
		return NULL;
	g_autofree char *name = g_utf8_make_valid(symbol.name, -1);
	GString *text = g_string_new(name);
	if (symbol.offset)
		g_string_append_printf(text, "+0x%" PRIx64, symbol.offset);
	if (symbol.module) {
		g_autofree char *module = g_utf8_make_valid(symbol.module, -1);
		g_string_append_printf(text, " [%s]", module);
	}
	return g_string_free(text, false);
}
