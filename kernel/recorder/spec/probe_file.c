#include "recorder/spec/probe_file.h"

#include "base/paths.h"
#include "base/text.h"
#include "base/xml.h"

GPtrArray *probe_file_sets(void)
{
	g_autofree char *folder = paths_data("kernel/probes");
	g_autoptr(GPtrArray) files = paths_list(folder, NULL);
	GPtrArray *sets = g_ptr_array_new_null_terminated(0, g_free, true);
	for (guint i = 0; files && i < files->len; i++)
		if (g_str_has_suffix(files->pdata[i], ".xml"))
			g_ptr_array_add(sets,
			                g_strndup(files->pdata[i], strlen(files->pdata[i]) - strlen(".xml")));
	return sets;
}

char *probe_file_find(const char *set_or_file, const char *folder, bool *is_ready_set, GError **error)
{
	g_autoptr(GPtrArray) sets = probe_file_sets();
	*is_ready_set = g_ptr_array_find_with_equal_func(sets, set_or_file, g_str_equal, NULL);
	if (*is_ready_set) {
		g_autofree char *relative = g_strdup_printf("kernel/probes/%s.xml", set_or_file);
		return paths_data(relative);
	}
	g_autofree char *path = folder && !g_path_is_absolute(set_or_file)
	                                ? g_build_filename(folder, set_or_file, NULL)
	                                : g_strdup(set_or_file);
	if (g_file_test(path, G_FILE_TEST_EXISTS))
		return g_steal_pointer(&path);
	g_autofree char *hint = text_suggestion(set_or_file, (const char *const *)sets->pdata, sets->len);
	g_autofree char *names =
	        sets->len ? g_strjoinv(", ", (char **)sets->pdata) : g_strdup("not installed");
	td_fail(error, TD_ERROR_NOT_FOUND, "there is no probe set or file '%s'%s; the sets are %s", path,
	        hint, names);
	return NULL;
}

static GBytes *read_text(const char *path, GError **error)
{
	g_autoptr(FILE) file = fopen(path, "re");
	g_autoptr(GString) text = g_string_sized_new(PROBE_FILE_MAX_BYTES + 1);
	if (file)
		g_string_set_size(text, fread(text->str, 1, PROBE_FILE_MAX_BYTES + 1, file));
	if (!file || ferror(file))
		td_fail_errno(error, "cannot read the probe file %s", path);
	else if (text->len > PROBE_FILE_MAX_BYTES)
		td_fail(error, TD_ERROR_LIMIT,
		        "%s is larger than the %d MB that a probe file may have; split it", path,
		        PROBE_FILE_MAX_BYTES >> 20);
	else if (strspn(text->str, " \t\r\n") == text->len)
		td_fail(error, TD_ERROR_INPUT,
		        "%s:1: the file is empty; 'tracedeck probes new FUNCTION' writes one to start from",
		        path);
	else
		return g_string_free_to_bytes(g_steal_pointer(&text));
	return NULL;
}

xmlDoc *probe_file_read(const char *path, GError **error)
{
	g_autoptr(GBytes) text = read_text(path, error);
	g_autoptr(xmlDoc) document = text ? xml_parse(text, path, error) : NULL;
	if (!document)
		return NULL;
	if (document->intSubset && document->intSubset->entities) {
		td_fail(error, TD_ERROR_INPUT,
		        "%s:1: a probe file cannot declare entities; write their text out", path);
		return NULL;
	}
	document->_private = (char *)path;
	return g_steal_pointer(&document);
}
