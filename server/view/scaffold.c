#include "view/scaffold.h"

#include "base/paths.h"
#include "query/filter.h"
#include "view/folder.h"
#include "view/render/template.h"

#define MAX_ID_LENGTH 64

char *scaffold_id(const char *folder)
{
	g_autofree char *path = g_canonicalize_filename(folder, NULL);
	g_autofree char *name = g_filename_display_basename(path);
	g_autofree char *ascii =
	        g_strcanon(g_str_to_ascii(name, "C"), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
	const char *start = ascii + strspn(ascii, "-_");
	return g_strndup(*start ? start : "view", MAX_ID_LENGTH);
}

bool scaffold_write(const char *folder, const ScaffoldFile *files, size_t count, GError **error)
{
	for (size_t i = 0; i < count; i++) {
		g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
		if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
			return td_fail(error, TD_ERROR_INPUT,
			               "%s exists already; name a new folder for the view", path);
	}
	if (g_mkdir_with_parents(folder, 0777) != 0)
		return td_fail_errno(error, "cannot create the folder %s", folder);
	for (size_t i = 0; i < count; i++) {
		g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
		if (!g_file_set_contents(path, files[i].text, files[i].size, error))
			return false;
	}
	return true;
}

static char *filter_for(const Template *template)
{
	GString *filter = g_string_new(NULL);
	for (unsigned i = 0; i < template->fields->len; i++) {
		const char *path = template->fields->pdata[i];
		bool is_on_every_event =
		        *path == '$' || dom_word_in(path, "rank time cpu site symbol module");
		if (!is_on_every_event && !g_str_has_prefix(path, "previous.") && !strchr(path, '-'))
			g_string_append_printf(filter, "%s%s present", filter->len ? " or " : "", path);
	}
	return g_string_free(filter, false);
}

static char *definition(const char *folder, const char *template_name, const char *filter)
{
	g_autofree char *id = scaffold_id(folder);
	g_autofree char *title = g_strdelimit(g_strdup(id), "-_", ' ');
	*title = g_ascii_toupper(*title);
	g_autofree char *href = g_markup_escape_text(template_name, -1);
	g_autofree char *escaped = g_markup_escape_text(filter, -1);
	g_autoptr(GString) readable = g_string_new(escaped);
	g_string_replace(readable, "&quot;", "\"", 0);
	return g_strdup_printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
	                       "<view id=\"%s\" title=\"%s\">\n"
	                       "  <match priority=\"" SCAFFOLD_PRIORITY "\" filter='%s'/>\n"
	                       "  <template href=\"%s\"/>\n"
	                       "  <transform href=\"transform.xsl\"/>\n"
	                       "</view>\n",
	                       id, title, readable->str, href);
}

static char *read_starter(GError **error)
{
	g_autofree char *path = paths_data("views/library/starter.xsl");
	char *text;
	return g_file_get_contents(path, &text, NULL, error) ? text : NULL;
}

bool scaffold_from_svg(const char *folder, const char *drawing, const char *filter, GError **error)
{
	g_autofree char *path = realpath(drawing, NULL);
	if (!path)
		return td_fail_errno(error, "cannot read %s", drawing);
	g_autofree char *home = g_path_get_dirname(path);
	g_autofree char *name = g_path_get_basename(path);
	g_autoptr(GBytes) text = folder_read(home, name, VIEW_FILE_MAX_BYTES, error);
	xmlDoc *doc = text ? xml_parse(text, name, error) : NULL;
	g_autoptr(Template) template = doc ? template_new(doc, error) : NULL;
	g_autofree char *starter = template ? read_starter(error) : NULL;
	if (!starter)
		return false;
	g_autofree char *chosen = filter ? g_strdup(filter) : filter_for(template);
	g_autoptr(Filter) parsed = filter_parse(chosen, NULL, error);
	if (!parsed)
		return false;

	g_autofree char *target = realpath(folder, NULL);
	bool is_inside = !g_strcmp0(target, home);
	g_autofree char *view = definition(folder, is_inside ? name : "template.svg", chosen);
	const ScaffoldFile files[] = {
		{ "view.xml", view, -1 },
		{ "transform.xsl", starter, -1 },
		{ "template.svg", g_bytes_get_data(text, NULL), g_bytes_get_size(text) },
	};
	return scaffold_write(folder, files, G_N_ELEMENTS(files) - is_inside, error);
}
