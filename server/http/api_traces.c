#include "base/text.h"
#include "http/parameter.h"
#include "ingest/cache.h"

#include <stdio.h>

#define MAX_NAME_BYTES 200

Reply route_traces(const Subject *subject)
{
	return reply_json(shelf_list(subject->services->shelf));
}

Reply route_trace(const Subject *subject)
{
	json_t *description = served_trace_describe(subject->trace, true);
	if (g_str_equal(json_string_value(json_object_get(description, "state")), "ready")) {
		g_autoptr(Store) store = served_trace_store(subject->trace, NULL);
		for (const char *const *warning = dictionary_warnings(
		             dictionaries_for_trace(subject->services->dictionaries, store));
		     *warning; warning++)
			json_array_append_new(json_object_get(description, "warnings"),
			                      text_to_json(*warning));
	}
	return reply_json(description);
}

static bool is_file_name(const char *name)
{
	return name && *name && strlen(name) <= MAX_NAME_BYTES && !strchr(name, '/') &&
	       !g_str_equal(name, ".") && !g_str_equal(name, "..");
}

static ServedTrace *take_upload(const Subject *subject, const char *name, GError **error)
{
	g_autofree char *entry = trace_cache_entry(CACHE_UPLOADS, NULL, error);
	if (!entry)
		return NULL;
	g_autofree char *path = g_build_filename(entry, name, NULL);
	bool is_moved = rename(subject->request->upload_path, path) == 0 ||
	                td_fail_errno(error, "cannot keep the upload in %s", entry);
	ServedTrace *trace = is_moved ? shelf_add_upload(subject->services->shelf, path, error) : NULL;
	if (!trace)
		trace_cache_discard(entry);
	return trace;
}

Reply route_upload(const Subject *subject)
{
	const char *name = parameter_text(subject, "name");
	if (!is_file_name(name))
		return reply_refusal(400,
		                     "name takes the archive's file name, without a folder and in at most "
		                     "200 bytes of UTF-8");
	g_autoptr(GError) error = NULL;
	ServedTrace *trace = take_upload(subject, name, &error);
	return trace ? reply_with_status(reply_json(served_trace_describe(trace, false)), 202)
	             : reply_error(error, NULL);
}
