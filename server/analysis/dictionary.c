#include "analysis/dictionary.h"
#include "base/paths.h"
#include "source/beneath.h"
#include "source/symbols.h"

#include <errno.h>
#include <unistd.h>

#define BUNDLED_PATH "kernel/dictionary.xml"
#define MAX_TRACE_FILES 64

struct Dictionaries {
	GPtrArray *overlays; /* of EventEntry */
	GPtrArray *bundled;
	GMutex lock;
	GHashTable *by_generation;
};

struct Dictionary {
	const Dictionaries *shared;
	GPtrArray *own; /* of EventEntry */
	GPtrArray *warnings;
	Symbols *symbols;
};

static void dictionary_free(void *data)
{
	Dictionary *dictionary = data;
	g_clear_pointer(&dictionary->own, g_ptr_array_unref);
	g_ptr_array_unref(dictionary->warnings);
	symbols_free(dictionary->symbols);
	g_free(dictionary);
}

static bool add_text(GPtrArray **entries, const char *path, GBytes *text, GError **error)
{
	if (!text)
		return td_fail(error, TD_ERROR_INPUT,
		               "cannot read the dictionary %s; it must be a regular file of at most %d MiB",
		               path, DICTIONARY_MAX_BYTES >> 20);
	GPtrArray *more = dictionary_file_parse(path, text, error);
	if (more && *entries)
		g_ptr_array_extend_and_steal(*entries, more);
	else if (more)
		*entries = more;
	return more != NULL;
}

static bool add_file(GPtrArray **entries, const char *path, GError **error)
{
	g_autofree char *real = realpath(path, NULL);
	if (!real || access(real, R_OK) != 0)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "cannot read the dictionary %s (%s); check its name and permissions", path,
		               g_strerror(errno));
	g_autoptr(GBytes) text = beneath_read("/", real + 1, DICTIONARY_MAX_BYTES);
	return add_text(entries, path, text, error);
}

Dictionaries *dictionaries_new(const char *const *paths, GError **error)
{
	g_autoptr(Dictionaries) dictionaries = g_new0(Dictionaries, 1);
	g_mutex_init(&dictionaries->lock);
	dictionaries->by_generation = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, dictionary_free);
	for (; paths && *paths; paths++)
		if (!add_file(&dictionaries->overlays, *paths, error))
			return NULL;
	g_autofree char *bundled = paths_data(BUNDLED_PATH);
	return add_file(&dictionaries->bundled, bundled, error) ? g_steal_pointer(&dictionaries) : NULL;
}

void dictionaries_free(Dictionaries *dictionaries)
{
	if (!dictionaries)
		return;
	g_clear_pointer(&dictionaries->overlays, g_ptr_array_unref);
	g_clear_pointer(&dictionaries->bundled, g_ptr_array_unref);
	g_mutex_clear(&dictionaries->lock);
	g_hash_table_unref(dictionaries->by_generation);
	g_free(dictionaries);
}

static void add_trace_folder(Dictionary *dictionary, const char *trace_folder, const char *folder)
{
	g_autofree char *absolute = g_build_filename(trace_folder, folder, NULL);
	g_autoptr(GPtrArray) names = paths_list(absolute, NULL);
	for (unsigned i = 0; names && i < MIN(names->len, MAX_TRACE_FILES); i++) {
		if (!g_str_has_suffix(names->pdata[i], ".xml"))
			continue;
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
		g_autoptr(GBytes) text = beneath_read(trace_folder, path, DICTIONARY_MAX_BYTES);
		g_autoptr(GError) error = NULL;
		if (!add_text(&dictionary->own, path, text, &error))
			g_ptr_array_add(dictionary->warnings, g_strdup(error->message));
	}
}

const Dictionary *dictionaries_for_trace(Dictionaries *dictionaries, const Store *store)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&dictionaries->lock);
	Dictionary *dictionary = g_hash_table_lookup(dictionaries->by_generation, store_generation(store));
	if (dictionary)
		return dictionary;
	dictionary = g_new(Dictionary, 1);
	*dictionary = (Dictionary){ dictionaries, NULL, g_ptr_array_new_null_terminated(1, g_free, true),
		                    symbols_load(store) };
	g_autoptr(GPtrArray) folders = beneath_trace_folders(store, "dictionary");
	for (unsigned i = 0; i < folders->len; i++)
		add_trace_folder(dictionary, store_trace_folder(store), folders->pdata[i]);
	g_hash_table_insert(dictionaries->by_generation, g_strdup(store_generation(store)), dictionary);
	return dictionary;
}

const char *const *dictionary_warnings(const Dictionary *dictionary)
{
	return (const char *const *)dictionary->warnings->pdata;
}

const Symbols *dictionary_symbols(const Dictionary *dictionary)
{
	return dictionary->symbols;
}

static bool name_fits(const char *pattern, const char *name)
{
	size_t fixed = strcspn(pattern, "*");
	return strncmp(pattern, name, fixed) == 0 &&
	       (pattern[fixed] ? g_pattern_match_simple(pattern, name) : !name[fixed]);
}

/* The first entry for the class that has the field, or with no path a description. */
static const void *find(const Dictionary *dictionary, const EventClass *class, const char *path)
{
	const GPtrArray *layers[] = { dictionary->shared->overlays, dictionary->own,
		                      class->site.kind == SITE_OTHER ? NULL : dictionary->shared->bundled };
	for (size_t layer = 0; layer < G_N_ELEMENTS(layers); layer++) {
		for (unsigned i = 0; layers[layer] && i < layers[layer]->len; i++) {
			const EventEntry *event = layers[layer]->pdata[i];
			if (!name_fits(event->name, class->name))
				continue;
			if (!path && event->description)
				return event->description;
			for (unsigned j = 0; path && j < event->fields->len; j++)
				if (g_str_equal(((const FieldEntry *)event->fields->pdata[j])->path, path))
					return event->fields->pdata[j];
		}
	}
	return NULL;
}

const char *dictionary_describe_event(const Dictionary *dictionary, const EventClass *class)
{
	return find(dictionary, class, NULL);
}

const FieldEntry *dictionary_field(const Dictionary *dictionary, const EventClass *class, const char *path)
{
	return find(dictionary, class, path);
}
