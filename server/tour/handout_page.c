#include "tour/handout_page.h"

#include "base/cleanup.h"
#include "base/paths.h"
#include "base/text.h"
#include "config.h"

#include <gio/gio.h>

#define MODULE_PREFIX "tracedeck"

/* path is as the server would serve it: /static/... or /prism/... */
static char *read_served(const char *path, GError **error)
{
	g_autofree char *file = g_str_has_prefix(path, "/prism/") ? g_strconcat(TD_PRISM_FOLDER "/components",
	                                                                        strchr(path + 1, '/'), NULL)
	                                                          : paths_data(path + 1);
	char *text = NULL;
	if (!g_file_get_contents(file, &text, NULL, NULL))
		td_fail(error, TD_ERROR_SYSTEM, "cannot read %s; install tracedeck again", file);
	return text;
}

static char *data_url(const char *path, const char *text)
{
	const char *type = g_str_has_suffix(path, ".css")   ? "text/css"
	                   : g_str_has_suffix(path, ".svg") ? "image/svg+xml"
	                                                    : "text/javascript";
	g_autofree char *encoded = g_base64_encode((const uint8_t *)text, strlen(text));
	return g_strdup_printf("data:%s;charset=utf-8;base64,%s", type, encoded);
}

typedef struct {
	json_t *imports; /* an import map's: each module's name, and its data: URL */
	const char *folder;
	GError **error;
	bool failed;
} Inlining;

static char *inline_file(const Inlining *outer, const char *path);

/* Replaces the second group of each match, a relative path, by what callback appends. */
static char *rewrite(const Inlining *outer, const char *path, const char *text, const char *pattern,
                     GRegexEvalCallback callback)
{
	g_autofree char *folder = g_path_get_dirname(path);
	Inlining inlining = { outer->imports, folder, outer->error, false };
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
	g_autofree char *result = g_regex_replace_eval(regex, text, -1, 0, 0, callback, &inlining, NULL);
	return inlining.failed ? NULL : g_steal_pointer(&result);
}

/* Appends what precedes the path in a match, and gives the path as an absolute one. */
static char *take_path(const GMatchInfo *match, GString *out, const Inlining *inlining)
{
	g_autofree char *before = g_match_info_fetch(match, 1);
	g_autofree char *relative = g_match_info_fetch(match, 2);
	g_string_append(out, before);
	return g_canonicalize_filename(relative, inlining->folder);
}

/* Modules that need a server or an address bar have a namesake in static/handout. Frees path. */
static char *stand_in_for(char *path)
{
	if (!g_str_equal(path, "/static/lib/api.js") && !g_str_equal(path, "/static/explorer/store.js"))
		return path;
	g_autofree char *replaced = path;
	return g_strconcat("/static/handout", strrchr(replaced, '/'), NULL);
}

/* A module at a data: URL has no folder, so it must import by names that the import map resolves. */
static gboolean name_import(const GMatchInfo *match, GString *out, void *data)
{
	Inlining *inlining = data;
	g_autofree char *path = stand_in_for(take_path(match, out, inlining));
	g_autofree char *name = g_strconcat(MODULE_PREFIX, path, NULL);
	g_string_append(out, name);
	if (json_object_get(inlining->imports, name))
		return false;
	json_object_set_new(inlining->imports, name, json_null());
	g_autofree char *url = inline_file(inlining, path);
	json_object_set_new(inlining->imports, name, json_string(url));
	return inlining->failed = !url;
}

static gboolean inline_link(const GMatchInfo *match, GString *out, void *data)
{
	Inlining *inlining = data;
	g_autofree char *path = take_path(match, out, inlining);
	g_autofree char *url = inline_file(inlining, path);
	g_string_append(out, url ? url : "");
	return inlining->failed = !url;
}

static char *inline_file(const Inlining *outer, const char *path)
{
	g_autofree char *text = read_served(path, outer->error);
	g_autofree char *named =
	        text ? rewrite(outer, path, text, "^((?:import|export|}) (?:.* )?from ')(\\.[^']+)",
	                       name_import)
	             : NULL;
	return named ? data_url(path, named) : NULL;
}

/* Compressed, and in letters that mean nothing to HTML. */
static char *pack_content(const json_t *content)
{
	g_autofree char *text = json_dumps(content, JSON_COMPACT);
	g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
	g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
	g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(gzip));
	g_output_stream_write_all(stream, text, strlen(text), NULL, NULL, NULL);
	g_output_stream_close(stream, NULL, NULL);
	return g_base64_encode(g_memory_output_stream_get_data(G_MEMORY_OUTPUT_STREAM(memory)),
	                       g_memory_output_stream_get_data_size(G_MEMORY_OUTPUT_STREAM(memory)));
}

GBytes *handout_page(const char *title, const json_t *content, GError **error)
{
	const char *path = "/static/handout.html";
	g_autoptr(json_t) imports = json_object();
	g_autofree char *frame = read_served("/static/frame.html", error);
	g_autofree char *text = frame ? read_served(path, error) : NULL;
	g_autofree char *inlined = text ? rewrite(&(Inlining){ .imports = imports, .error = error }, path,
	                                          text, "( (?:src|href)=\")(\\.[^\"]+)", inline_link)
	                                : NULL;
	if (!inlined)
		return NULL;
	g_autofree char *map = json_dumps(imports, JSON_COMPACT);
	g_autofree char *packed = pack_content(content);
	g_autofree char *frame_markup = g_markup_escape_text(frame, -1);
	g_autoptr(GString) shown_title = g_string_new(NULL);
	text_append_terminal(shown_title, title, strlen(title));
	g_autofree char *title_markup = g_markup_escape_text(shown_title->str, -1);
	GString *page = g_string_new(inlined);
	g_string_replace(page, "\"@IMPORTS@\"", map, 1);
	g_string_replace(page, "@FRAME@", frame_markup, 1);
	g_string_replace(page, "@CONTENT@", packed, 1);
	g_string_replace(page, "@TITLE@", title_markup, 1);
	return g_string_free_to_bytes(page);
}
