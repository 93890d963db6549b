#include "http/routes.h"
#include "ingest/cache.h"

#include <stdio.h>

#define MAX_NAME_BYTES 200

static bool is_file_name(const char *name)
{
	return name && *name && strlen(name) <= MAX_NAME_BYTES && g_utf8_validate(name, -1, NULL) &&
	       !strchr(name, '/') && !g_str_equal(name, ".") && !g_str_equal(name, "..");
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
	const char *name = request_parameter(subject->request, "name");
	if (!is_file_name(name))
		return reply_refusal(400,
		                     "name takes the archive's file name, without a folder and in at most "
		                     "200 bytes of UTF-8");
	g_autoptr(GError) error = NULL;
	ServedTrace *trace = take_upload(subject, name, &error);
	return trace ? reply_with_status(reply_json(served_trace_describe(trace, false)), 202)
	             : reply_error(error, NULL);
}
