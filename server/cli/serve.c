#include "base/paths.h"
#include "cli/cli.h"
#include "cli/serving.h"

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
		any |= shelf_add(shelf, paths[i], &cause);
		if (!any && i + 1 == count) {
			g_propagate_error(error, g_steal_pointer(&cause));
			return false;
		}
		if (cause)
			cli_warn("%s", cause->message);
	}
	return true;
}

static bool serve(const ServingOptions *options, char **paths, unsigned count, GError **error)
{
	g_autoptr(Serving) serving = serving_new(options, error);
	if (!serving || !add_traces(serving_shelf(serving), paths, count, error) ||
	    !serving_catch_signals(error) || !serving_start(serving, error))
		return false;
	serving_wait_for_signal();
	return true;
}

int cli_serve(int argc, char **argv)
{
	g_auto(ServingOptions) options = { 0 };
	g_autofree GOptionEntry *entries = serving_option_entries(NULL, &options);
	const CliSyntax syntax = { "[TRACE...]",
		                   "Serves traces, or the samples, to a browser, and prints the address.",
		                   "tracedeck serve my-trace --source ~/src/linux --open", entries };
	g_autoptr(GError) error = NULL;
	if (!cli_parse(&syntax, &argc, &argv, &error))
		return cli_fail(error);
	xmlInitParser();
	g_autoptr(GPtrArray) samples = argc > 1 ? NULL : list_samples(&error);
	bool done = argc > 1 ? serve(&options, argv + 1, argc - 1, &error)
	                     : samples && serve(&options, (char **)samples->pdata, samples->len, &error);
	return done ? CLI_DONE : cli_fail(error);
}
