#include "base/paths.h"
#include "cli/cli.h"
#include "cli/serving.h"
#include "cli/trace.h"

#include <libxml/parser.h>

static GPtrArray *list_samples(GError **error)
{
	g_autofree char *folder = paths_data("samples");
	g_autoptr(GPtrArray) names = paths_list(folder, error);
	if (!names)
		return NULL;
	GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
	for (unsigned i = 0; i < names->len; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
		if (g_file_test(path, G_FILE_TEST_IS_DIR))
			g_ptr_array_add(paths, g_steal_pointer(&path));
	}
	return paths;
}

/* Fails only if none of the paths is a trace. */
static bool add_traces(Shelf *shelf, char **paths, unsigned count, GError **error)
{
	bool any = false;
	for (unsigned i = 0; i < count; i++) {
		g_autoptr(GError) cause = NULL;
		g_autofree char *path = cli_trace_path(paths[i]);
		any |= shelf_add(shelf, path, &cause);
		if (!any && i + 1 == count) {
			g_propagate_error(error, g_steal_pointer(&cause));
			return false;
		}
		if (cause)
			cli_warn("%s", cause->message);
	}
	return true;
}

static bool serve(const ServingOptions *options, bool follow, char **paths, unsigned count, GError **error)
{
	ShelfOptions reading = { .follow = follow };
	if (!cli_trace_options(&reading.reader, &reading.offsets, error))
		return false;
	if (follow && reading.reader == READER_BABELTRACE)
		return td_fail(error, TD_ERROR_USAGE,
		               "only the direct reader can follow a trace; leave out --reader");
	g_autoptr(Serving) serving = serving_new(options, error);
	if (!serving)
		return false;
	shelf_set_options(serving_shelf(serving), &reading);
	if (!add_traces(serving_shelf(serving), paths, count, error) || !serving_catch_signals(error) ||
	    !serving_start(serving, error))
		return false;
	serving_wait_for_signal();
	return true;
}

int cli_serve(int argc, char **argv)
{
	g_auto(ServingOptions) options = { 0 };
	gboolean follow = false;
	const GOptionEntry own[] = {
		{ "follow", 0, 0, G_OPTION_ARG_NONE, &follow, "Keep reading the traces as they grow", NULL },
		G_OPTION_ENTRY_NULL,
	};
	g_autofree GOptionEntry *entries = serving_option_entries(own, &options);
	const CliSyntax syntax = { "[TRACE...]",
		                   "Serves traces, or the samples, to a browser, and prints the address.",
		                   "tracedeck serve my-trace --source ~/src/linux --open", entries };
	g_autoptr(GError) error = NULL;
	if (!cli_parse(&syntax, &argc, &argv, &error))
		return cli_fail(error);
	xmlInitParser();
	g_autoptr(GPtrArray) samples = argc > 1 ? NULL : list_samples(&error);
	bool done =
	        argc > 1 ? serve(&options, follow, argv + 1, argc - 1, &error)
	                 : samples && serve(&options, false, (char **)samples->pdata, samples->len, &error);
	return done ? CLI_DONE : cli_fail(error);
}
