#include "ingest/offsets.h"

#include "query/position.h"

#include <inttypes.h>

#define MAX_FOLDERS_NAMED 8

static bool is_at_or_below(const char *path, const char *folder)
{
	size_t length = strlen(folder);
	return strncmp(path, folder, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

static bool no_such_part(const TraceFiles *files, const char *folder, GError **error)
{
	g_autoptr(GString) names = g_string_new(NULL);
	for (unsigned i = 0; i < MIN(files->traces->len, MAX_FOLDERS_NAMED); i++)
		g_string_append_printf(names, "%s'%s'", i ? ", " : "", trace_files_part_name(files, i));
	return td_fail(
	        error, TD_ERROR_USAGE,
	        "--offset names '%s', but %s has no CTF trace there; name one of its folders, such as %s",
	        folder, files->name, names->str);
}

static bool apply(TraceFiles *files, const char *setting, GError **error)
{
	const char *equals = strrchr(setting, '=');
	int64_t offset_ns;
	if (!equals || !position_parse_nanoseconds(equals + 1, &offset_ns))
		return td_fail(
		        error, TD_ERROR_USAGE,
		        "--offset takes a folder of the trace and a time, such as board=-1.5ms, not '%s'",
		        setting);
	g_autofree char *name = g_strndup(setting, equals - setting);
	g_autofree char *folder = g_canonicalize_filename(name, files->folder);
	bool is_found = false;
	for (unsigned i = 0; i < files->traces->len; i++) {
		if (!is_at_or_below(((const CtfTrace *)files->traces->pdata[i])->folder, folder))
			continue;
		files->offsets_ns[i] = offset_ns;
		is_found = true;
	}
	return is_found || no_such_part(files, name, error);
}

bool offsets_apply(TraceFiles *files, char *const *settings, GError **error)
{
	for (; settings && *settings; settings++)
		if (!apply(files, *settings, error))
			return false;
	return true;
}

static bool parse_run(TraceFiles *files, char *run)
{
	const char *first_text = strsep(&run, "_");
	char *last_text = strchr(first_text, '-');
	if (last_text)
		*last_text++ = '\0';
	guint64 first, last, most = files->traces->len - 1;
	gint64 offset_ns;
	if (!run || !g_ascii_string_to_signed(run, 10, INT64_MIN + 1, INT64_MAX, &offset_ns, NULL) ||
	    !g_ascii_string_to_unsigned(first_text, 10, 0, most, &first, NULL) ||
	    !g_ascii_string_to_unsigned(last_text ?: first_text, 10, first, most, &last, NULL))
		return false;
	for (guint64 i = first; i <= last; i++)
		files->offsets_ns[i] = offset_ns;
	return true;
}

bool offsets_parse(TraceFiles *files, const char *text, GError **error)
{
	g_auto(GStrv) runs = g_strsplit(text, OFFSETS_MARK, -1);
	for (unsigned i = 1; runs[0] && runs[i]; i++)
		if (!parse_run(files, runs[i]))
			return td_fail(
			        error, TD_ERROR_USAGE,
			        "the clock offsets in this address do not fit the trace; leave out all from "
			        "the first " OFFSETS_MARK " on");
	return true;
}

char *offsets_format(const TraceFiles *files)
{
	GString *text = g_string_new(NULL);
	const int64_t *offsets_ns = files->offsets_ns;
	for (unsigned first = 0, last; first < files->traces->len; first = last + 1) {
		for (last = first;
		     last + 1 < files->traces->len && offsets_ns[last + 1] == offsets_ns[first];)
			last++;
		if (offsets_ns[first] == 0)
			continue;
		g_string_append_printf(text, OFFSETS_MARK "%u", first);
		if (last > first)
			g_string_append_printf(text, "-%u", last);
		g_string_append_printf(text, "_%" PRId64, offsets_ns[first]);
	}
	return g_string_free(text, false);
}
