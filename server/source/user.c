#include "source/user.h"

#include "base/cleanup.h"
#include "base/json.h"
#include "base/paths.h"
#include "source/calls.h"
#include "source/loaded.h"

#include <inttypes.h>

bool user_code_address(const Event *event, uint64_t *address)
{
	if (event->class->site.kind != SITE_OTHER)
		return false;
	if (g_str_has_prefix(event->class->name, "lttng_ust_cyg_profile") &&
	    value_integer_member(event->fields, "addr", address))
		return true;
	if (!value_integer_member(event->context, "ip", address))
		return false;
	/* The ip context is the address that the tracer returns to. */
	--*address;
	return true;
}

bool user_has_line(const Store *store, const Event *event)
{
	uint64_t address;
	g_autoptr(json_t) calls = calls_under_way(store, event);
	return json_array_size(calls) > 0 || user_code_address(event, &address);
}

static bool fail_without_file(const DebugLine *line, GError **error)
{
	return td_fail(
	        error, TD_ERROR_NOT_FOUND,
	        "the program's line is %s:%u, which is in no source folder; name its folder with --source",
	        line->file, line->line);
}

static bool lookup_address(Search *search, uint64_t address, GError **error)
{
	g_auto(LoadedFile) loaded;
	bool is_known = loaded_file_find(search->store, search->event, address, &loaded);
	const char *path = is_known ? loaded.path : search->event->thread->comm;
	g_autofree char *name = path ? g_path_get_basename(path) : NULL;
	DebugFile *file = name ? finder_debug_in_trace(search->finder, search->store, name) : NULL;
	if (!is_known && (!file || debug_file_is_relocatable(file)))
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "the trace does not say which file was loaded at 0x%" PRIx64
		               "; record it with the lttng_ust_statedump:* and lttng_ust_lib:* events too",
		               address);
	g_autofree char *installed = file ? NULL : paths_system("%s", path);
	if (installed)
		file = finder_debug_path(search->finder, installed);
	if (file && loaded.build_id->len &&
	    !debug_file_has_build_id(file, loaded.build_id->data, loaded.build_id->len))
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "%s has been built again since the trace was recorded; copy the build that "
		               "ran into the "
		               "trace's symbols folder",
		               path);
	g_auto(DebugLine) line = { 0 };
	if (!file ||
	    !debug_file_locate(file, address - (debug_file_is_relocatable(file) ? loaded.base : 0), &line))
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "the event comes from %s, for which there is no debug information here; build "
		               "it with -g, "
		               "and leave it at that path or copy it into the trace's symbols folder",
		               path);
	if (!search_add_line(search, false, &line, error))
		return false;
	if (search->candidates->len && installed)
		search_gather_program(search, installed);
	return search->candidates->len || fail_without_file(&line, error);
}

static DebugLine line_of(const json_t *call)
{
	return (DebugLine){
		(char *)json_get_text(call, "file"),
		json_get_integer(call, "line"),
		(char *)json_get_text(call, "function"),
	};
}

bool user_lookup(Search *search, GError **error)
{
	uint64_t address;
	if (user_code_address(search->event, &address))
		return lookup_address(search, address, error);
	g_autoptr(json_t) calls = calls_under_way(search->store, search->event);
	if (json_array_size(calls) == 0)
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "no line of a program is known to have led to this event; build the program "
		               "with -g, and "
		               "record it with --user-caller");
	for (size_t i = 0; i < json_array_size(calls); i++) {
		DebugLine line = line_of(json_array_get(calls, i));
		if (!search_add_line(search, false, &line, error))
			return false;
	}
	DebugLine innermost = line_of(json_array_get(calls, 0));
	return search->candidates->len || fail_without_file(&innermost, error);
}
