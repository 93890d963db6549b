#include "recorder/spec/listing.h"

#include "recorder/spec/locate.h"
#include "recorder/spec/probe_file.h"
#include "recorder/spec/probe_schema.h"
#include "recorder/spec/syscalls.h"

static bool add_sets(Arena *arena, const char *glob, GArray *rows, GError **error)
{
	g_autoptr(GPtrArray) sets = probe_file_sets();
	for (guint i = 0; i < sets->len; i++) {
		if (!g_pattern_match_simple(glob, sets->pdata[i]))
			continue;
		bool is_ready;
		g_autofree char *path = probe_file_find(sets->pdata[i], NULL, &is_ready, error);
		g_autoptr(xmlDoc) document = path ? probe_file_read(path, error) : NULL;
		if (!document || !probe_schema_check(document, error))
			return false;
		g_autofree char *description = node_description(xmlDocGetRootElement(document));
		ListingRow row = { "set", arena_printf(arena, "%s", (char *)sets->pdata[i]),
			           arena_printf(arena, "%s", description ? description : "") };
		g_array_append_val(rows, row);
	}
	return true;
}

static void add_location(Arena *arena, const char *kind, const Location *location, GArray *rows)
{
	g_autofree char *prototype = location_prototype(location);
	ListingRow row = { kind,
		           location->module
		                   ? arena_printf(arena, "%s:%s", location->module, location->function)
		                   : location->function,
		           arena_printf(arena, "%s", prototype) };
	if (!rows->len || !g_str_equal(g_array_index(rows, ListingRow, rows->len - 1).text, row.text))
		g_array_append_val(rows, row);
}

static bool add_kernel(Kernel *kernel, const Place *place, GArray *rows, GError **error)
{
	Arena *arena = kernel_arena(kernel);
	if (!kernel_check(kernel, error))
		return false;
	g_autoptr(GArray) calls = syscalls_match(arena, place->module ? "" : place->name);
	for (guint i = 0; i < calls->len; i++)
		add_location(arena, "syscall", g_array_index(calls, Syscall, i).entry, rows);
	g_autoptr(GPtrArray) tracepoints = kernel_tracepoints(kernel, place->name);
	for (guint i = 0; i < tracepoints->len; i++) {
		const Location *tracepoint = tracepoints->pdata[i];
		if (!place->module ||
		    g_str_equal(place->module, tracepoint->module ? tracepoint->module : "vmlinux"))
			add_location(arena, "tracepoint", tracepoint, rows);
	}
	g_autoptr(GPtrArray) functions = place_locate(kernel, place, rows->len ? NULL : error);
	for (guint i = 0; functions && i < functions->len; i++)
		add_location(arena, "function", functions->pdata[i], rows);
	return rows->len > 0;
}

GArray *listing_find(Kernel *kernel, const char *pattern, GError **error)
{
	Arena *arena = kernel_arena(kernel);
	g_autoptr(GArray) rows = g_array_new(false, false, sizeof(ListingRow));
	Place place = { .name = "*", .is_pattern = true };
	if (pattern && !place_parse(kernel, pattern, &place, error))
		return NULL;
	if (place.file || place.has_offset) {
		td_fail(error, TD_ERROR_USAGE,
		        "'%s' is no pattern of names; write [MODULE:]NAME, with * and ? if you like",
		        pattern);
		return NULL;
	}
	if (!place.is_pattern)
		place.name = arena_printf(arena, "*%s*", place.name);
	place.is_pattern = true;
	if ((!place.module && !add_sets(arena, place.name, rows, error)) ||
	    (pattern && !add_kernel(kernel, &place, rows, error)))
		return NULL;
	return g_steal_pointer(&rows);
}
