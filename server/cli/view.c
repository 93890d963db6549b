#include "cli/cli.h"
#include "cli/trace.h"
#include "view/lanes_file.h"
#include "view/scaffold.h"
#include "view/uml/uml.h"
#include "view/views.h"

static struct {
	char **folders;
	char *svg, *filter, *xmi, *diagram;
} given;

static const GOptionEntry options[] = {
	{ "views", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.folders, "list: look for views here too",
	  "DIR" },
	{ "svg", 0, 0, G_OPTION_ARG_FILENAME, &given.svg, "new: start from this drawing", "FILE" },
	{ "filter", 0, 0, G_OPTION_ARG_STRING, &given.filter, "new --svg: the events that the view shows",
	  "EXPR" },
	{ "xmi", 0, 0, G_OPTION_ARG_FILENAME, &given.xmi, "new: start from a UML sequence diagram", "FILE" },
	{ "diagram", 0, 0, G_OPTION_ARG_STRING, &given.diagram, "new --xmi: which of the file's diagrams",
	  "NAME" },
	{ 0 },
};

static const CliSyntax syntax = {
	.operands = "list [TRACE] | check DIR | new DIR (--svg FILE | --xmi FILE [--diagram NAME])",
	.summary = "Lists the views, checks a view's files, or makes a new view.",
	.example = "tracedeck view new my-views/open-file --svg drawing.svg",
	.options = options,
};

static bool list_views(Views *views, int argc, char **argv, GError **error)
{
	g_autoptr(Store) store = argc > 1 ? cli_open_trace(argc, argv, error) : NULL;
	if (argc > 1 && !store)
		return false;
	g_autoptr(GPtrArray) list = views_list(views, store);
	for (unsigned i = 0; i < list->len; i++) {
		const View *view = list->pdata[i];
		cli_print("%-20s %-8s %s", view->id, view->origin, view->title);
		if (view->error)
			cli_warn("in %s, %s", view->folder, view->error);
	}
	return true;
}

static bool holds(const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);
	return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool check_lanes(const char *folder, GError **error)
{
	g_autoptr(LaneDefinition) definition = lanes_file_load(folder, false, error);
	if (definition)
		cli_print("%s is a valid set of lanes.", definition->id);
	else
		g_prefix_error(error, "in %s, ", folder);
	return definition;
}

static bool check_view(Views *views, const char *folder, GError **error)
{
	if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
		return td_fail(error, TD_ERROR_NOT_FOUND,
		               "%s is not a folder; name the one that holds view.xml", folder);
	if (holds(folder, LANES_FILE) && !check_lanes(folder, error))
		return false;
	if (holds(folder, LANES_FILE) && !holds(folder, "view.xml"))
		return true;
	g_autoptr(View) view = view_load(folder, "option");
	if (!views_check(views, view, error)) {
		g_prefix_error(error, "in %s, ", folder);
		return false;
	}
	g_auto(GStrv) lines = g_regex_split_simple("\\s{2,}", view->filter, 0, 0);
	g_autofree char *filter = g_strstrip(g_strjoinv(" ", lines));
	cli_print("%s is a valid view. It shows %s%s", view->id,
	          *filter ? "the events for which: " : "every event.", filter);
	g_autoptr(View) sent = view_load(folder, "trace");
	if (sent->error)
		cli_print("It would not load from a trace's own folder: %s", sent->error);
	return true;
}

static bool new_view_from_uml(Views *views, const char *folder, GError **error)
{
	if (given.svg || given.filter)
		return td_fail(error, TD_ERROR_USAGE, "--xmi goes with neither --svg nor --filter");
	if (!uml_import(given.xmi, given.diagram, folder, error) || !check_view(views, folder, error))
		return false;
	if (holds(folder, "probes.xml"))
		cli_print("Record its functions with: tracedeck record --vm --probes %s/probes.xml -o t -- "
		          "COMMAND",
		          folder);
	cli_print("%s/mapping.xml ties messages to events. See the view with: tracedeck serve t --views %s",
	          folder, folder);
	return true;
}

static bool new_view(Views *views, const char *folder, GError **error)
{
	if (given.xmi)
		return new_view_from_uml(views, folder, error);
	if (given.diagram)
		return td_fail(error, TD_ERROR_USAGE, "--diagram goes with --xmi FILE");
	if (!given.svg)
		return td_fail(error, TD_ERROR_USAGE,
		               "say what to make the view from, with --svg FILE or --xmi FILE");
	if (!scaffold_from_svg(folder, given.svg, given.filter, error) || !check_view(views, folder, error))
		return false;
	g_autoptr(View) view = view_load(folder, "option");
	cli_print("Edit %s/%s, and see it with: tracedeck serve --views %s", folder, view->template_name,
	          folder);
	return true;
}

static bool run(int argc, char **argv, GError **error)
{
	if (!cli_parse(&syntax, &argc, &argv, error))
		return false;
	const char *action = argc > 1 ? argv[1] : "";
	g_autoptr(Views) views = views_new((const char *const *)given.folders, NULL, error);
	if (!views)
		return false;
	if (g_str_equal(action, "list"))
		return list_views(views, argc - 1, argv + 1, error);
	if (g_str_equal(action, "check") && argc == 3)
		return check_view(views, argv[2], error);
	if (g_str_equal(action, "new") && argc == 3)
		return new_view(views, argv[2], error);
	return td_fail(error, TD_ERROR_USAGE, "write 'tracedeck view %s'", syntax.operands);
}

int cli_view(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	return run(argc, argv, &error) ? CLI_DONE : cli_fail(error);
}
