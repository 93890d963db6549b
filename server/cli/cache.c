#include "ingest/cache.h"

#include "base/cleanup.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/cli.h"

typedef struct {
	const char *member, *label;
	uint64_t entries, bytes, bytes_in_use;
} Total;

enum {
	TOTAL_INDEXES,
	TOTAL_ARCHIVES,
	TOTAL_OTHER,
	TOTAL_COUNT
};

static void add_up(Total totals[TOTAL_COUNT])
{
	g_autoptr(GArray) entries = trace_cache_list();
	for (unsigned i = 0; i < entries->len; i++) {
		const CacheEntry *entry = &g_array_index(entries, CacheEntry, i);
		Total *total = &totals[!entry->is_of_trace                       ? TOTAL_OTHER
		                       : g_str_equal(entry->kind, CACHE_INDEXES) ? TOTAL_INDEXES
		                                                                 : TOTAL_ARCHIVES];
		total->entries++;
		total->bytes += entry->bytes;
		total->bytes_in_use += entry->is_in_use ? entry->bytes : 0;
	}
}

static char *size_text(uint64_t bytes)
{
	return g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
}

static void print_text(const char *folder, uint64_t cap_bytes, const Total totals[TOTAL_COUNT])
{
	g_autoptr(GString) out = g_string_new("Folder             ");
	text_append_visible(out, folder);
	for (int i = 0; i < TOTAL_COUNT; i++) {
		g_autofree char *size = size_text(totals[i].bytes), *used = size_text(totals[i].bytes_in_use);
		g_string_append_printf(out, "\n%-19s%s", totals[i].label, size);
		if (totals[i].bytes_in_use)
			g_string_append_printf(out, " (%s in use)", used);
	}
	g_autofree char *cap = size_text(cap_bytes);
	printf("%s\nCap                %s for indexes and unpacked archives (TRACEDECK_CACHE_SIZE)\n",
	       out->str, cap);
}

static void print_json(const char *folder, uint64_t cap_bytes, const Total totals[TOTAL_COUNT])
{
	g_autoptr(json_t) out =
	        json_pack("{so sI}", "folder", text_to_json(folder), "cap_bytes", (json_int_t)cap_bytes);
	for (int i = 0; i < TOTAL_COUNT; i++)
		json_object_set_new(out, totals[i].member,
		                    json_pack("{sI sI sI}", "entries", (json_int_t)totals[i].entries, "bytes",
		                              (json_int_t)totals[i].bytes, "bytes_in_use",
		                              (json_int_t)totals[i].bytes_in_use));
	cli_print_json(out, JSON_INDENT(2));
}

static bool show(const char *format_name, GError **error)
{
	bool as_json;
	uint64_t cap_bytes;
	if (!cli_wants_json(format_name, &as_json, error) || !trace_cache_cap(&cap_bytes, error))
		return false;
	Total totals[TOTAL_COUNT] = { { .member = "indexes", .label = "Indexes" },
		                      { .member = "archives", .label = "Unpacked archives" },
		                      { .member = "other", .label = "Source and guests" } };
	add_up(totals);
	g_autofree char *folder = paths_cache_top();
	(as_json ? print_json : print_text)(folder, cap_bytes, totals);
	return true;
}

static void clear(bool all)
{
	g_autoptr(GArray) entries = trace_cache_list();
	uint64_t freed_bytes = 0, kept_bytes = 0;
	for (unsigned i = 0; i < entries->len; i++) {
		const CacheEntry *entry = &g_array_index(entries, CacheEntry, i);
		if (all || entry->is_of_trace)
			*(trace_cache_remove(entry->path) ? &freed_bytes : &kept_bytes) += entry->bytes;
	}
	g_autofree char *freed = size_text(freed_bytes), *kept = size_text(kept_bytes);
	printf("Freed %s.\n", freed);
	if (kept_bytes)
		printf("Kept %s that a running tracedeck uses.\n", kept);
}

static bool run(int argc, char **argv, const char *format, bool all, GError **error)
{
	int verb = cli_choice("cache", argc > 1 ? argv[1] : NULL, (const char *[]){ "show", "clear", NULL },
	                      error);
	if (verb < 0)
		return false;
	if (argc > 2 || (verb == 0 ? all : format != NULL))
		return td_fail(
		        error, TD_ERROR_USAGE,
		        "write 'tracedeck cache [--format FORMAT]' or 'tracedeck cache clear [--all]'");
	if (verb == 0)
		return show(format, error);
	clear(all);
	return true;
}

int cli_cache(int argc, char **argv)
{
	g_autofree char *format = NULL;
	gboolean all = false;
	const GOptionEntry options[] = {
		{ "format", 0, 0, G_OPTION_ARG_STRING, &format, "text (the default) or json", "FORMAT" },
		{ "all", 0, 0, G_OPTION_ARG_NONE, &all,
		  "Also clear source scans, guest kernels and modules, which are slow to make again", NULL },
		G_OPTION_ENTRY_NULL,
	};
	const CliSyntax syntax = {
		"[show | clear]",
		"Shows what the cache holds, or clears it of indexes and unpacked archives.\n"
		"What a running tracedeck uses stays.",
		"tracedeck cache clear", options
	};
	g_autoptr(GError) error = NULL;
	return cli_parse(&syntax, &argc, &argv, &error) && run(argc, argv, format, all, &error)
	               ? CLI_DONE
	               : cli_fail(error);
}
