#include "cli/cli.h"
#include "cli/outfile.h"
#include "cli/trace.h"
#include "view/views.h"

static struct {
	char *view, *event, *output, *theme;
	char **folders, **dictionaries;
	gboolean wants_data;
} given;

static const GOptionEntry options[] = {
	{ "view", 0, 0, G_OPTION_ARG_FILENAME, &given.view, "The view: its id or its folder", "ID|DIR" },
	{ "event", 0, 0, G_OPTION_ARG_STRING, &given.event, "The event to draw", "RANK" },
	{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output, "Write here, not to standard output",
	  "FILE" },
	{ "theme", 0, 0, G_OPTION_ARG_STRING, &given.theme, "The colours; light unless given",
	  "light|dark|auto" },
	{ "views", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.folders, "Look for views here too", "DIR" },
	{ "dictionary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.dictionaries,
	  "Explain fields by this file too", "FILE" },
	{ "data", 0, 0, G_OPTION_ARG_NONE, &given.wants_data, "Write the $data document, not the picture",
	  NULL },
	{ 0 },
};

static const CliSyntax syntax = {
	.operands = "TRACE --view ID|DIR --event RANK",
	.summary = "Draws a view of one event as SVG.",
	.example = "tracedeck render samples/lttng-pipeline --view call --event 7502 -o call.svg",
	.options = options,
};

static View *choose_view(Views *views, const Store *store, GError **error)
{
	g_autofree char *definition = g_build_filename(given.view, "view.xml", NULL);
	if (strchr(given.view, '/') || g_file_test(definition, G_FILE_TEST_EXISTS))
		return view_load(given.view, "option");
	return views_find(views, store, given.view, error);
}

static bool draw(Views *views, const Store *store, ViewTheme theme, FILE *out, GError **error)
{
	Event event;
	g_autoptr(View) view =
	        cli_pick_event(store, given.event, &event, error) ? choose_view(views, store, error) : NULL;
	if (!view)
		return false;
	g_autoptr(GBytes) result = given.wants_data ? views_data(views, view, store, &event, error)
	                                            : views_render(views, view, store, &event, theme, error);
	if (result)
		fwrite(g_bytes_get_data(result, NULL), 1, g_bytes_get_size(result), out);
	return result;
}

static bool render(int argc, char **argv, GError **error)
{
	static const ViewTheme themes[] = { VIEW_THEME_LIGHT, VIEW_THEME_DARK, VIEW_THEME_AUTO };
	if (!cli_parse(&syntax, &argc, &argv, error))
		return false;
	if (!given.view)
		return td_fail(error, TD_ERROR_USAGE,
		               "name a view with --view; 'tracedeck view list' shows them");
	int theme = cli_choice("--theme", given.theme, (const char *const[]){ "light", "dark", "auto", NULL },
	                       error);
	g_autoptr(Dictionaries) dictionaries =
	        theme < 0 ? NULL : dictionaries_new((const char *const *)given.dictionaries, error);
	g_autoptr(Views) views =
	        dictionaries ? views_new((const char *const *)given.folders, dictionaries, error) : NULL;
	ReaderChoice reader;
	g_autoptr(TraceFiles) files = views ? cli_find_trace(argc, argv, &reader, error) : NULL;
	g_auto(Outfile) output = { 0 };
	if (!files ||
	    !outfile_open(&output, given.output ? given.output : "-", argv[argc - 1], files->folder, error))
		return false;
	g_autoptr(Store) store = cli_index_trace(files, reader, error);
	return store && draw(views, store, themes[theme], output.file, error) &&
	       outfile_finish(&output, error);
}

int cli_render(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	return render(argc, argv, &error) ? CLI_DONE : cli_fail(error);
}
