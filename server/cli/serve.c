#include "base/paths.h"
#include "cli/cli.h"
#include "http/server.h"
#include "query/position.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <libxml/parser.h>
#include <signal.h>
#include <stdio.h>

typedef struct {
	char *port, *listen;
	char **views, **sources, **dictionaries;
	gboolean open;
} Options;

static void options_clear(Options *options)
{
	g_free(options->port);
	g_free(options->listen);
	g_strfreev(options->views);
	g_strfreev(options->sources);
	g_strfreev(options->dictionaries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static void report(const char *name, const char *sentence)
{
	cli_warn("%s: %s", name, sentence);
}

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

static void announce(const char *url, bool open)
{
	printf("%s\n", url);
	fflush(stdout);
	g_autoptr(GError) error = NULL;
	if (open && !g_app_info_launch_default_for_uri(url, NULL, &error))
		cli_warn("cannot start a browser (%s); open the address yourself", error->message);
}

static int stop_pipe[2];

/* The handler resets itself, so a second signal ends the process at once. */
static void request_stop(G_GNUC_UNUSED int signal)
{
	fd_write_all(stop_pipe[1], "", 1);
}

static bool catch_signals(GError **error)
{
	if (pipe2(stop_pipe, O_CLOEXEC) != 0)
		return td_fail_errno(error, "cannot make a pipe");
	struct sigaction stop = { .sa_handler = request_stop, .sa_flags = SA_RESETHAND | SA_RESTART };
	sigaction(SIGINT, &stop, NULL);
	sigaction(SIGTERM, &stop, NULL);
	signal(SIGPIPE, SIG_IGN);
	return true;
}

static bool serve(const Options *options, char **paths, unsigned count, GError **error)
{
	uint64_t port = 0;
	if (options->port && !position_parse_count("--port", options->port, UINT16_MAX, &port, error))
		return false;
	g_autoptr(Dictionaries) dictionaries =
	        dictionaries_new((const char *const *)options->dictionaries, error);
	g_autoptr(SourceFinder) finder =
	        dictionaries ? source_finder_new((const char *const *)options->sources, error) : NULL;
	g_autoptr(Views) views =
	        finder ? views_new((const char *const *)options->views, dictionaries, error) : NULL;
	if (!views)
		return false;
	g_autoptr(Shelf) shelf = shelf_new(finder, report);
	if (!add_traces(shelf, paths, count, error) || !catch_signals(error))
		return false;

	Services services = { shelf, finder, views, dictionaries };
	g_autoptr(HttpServer) server =
	        http_server_start(&services, options->listen ? options->listen : "127.0.0.1",
	                          options->port ? (int)port : HTTP_DEFAULT_PORT, error);
	if (!server)
		return false;
	shelf_start(shelf);
	announce(http_server_url(server), options->open);
	fd_read_all(stop_pipe[0], &(char){ 0 }, 1);
	shelf_cancel(shelf);
	source_finder_cancel(finder);
	return true;
}

int cli_serve(int argc, char **argv)
{
	g_auto(Options) options = { 0 };
	const GOptionEntry entries[] = {
		{ "port", 0, 0, G_OPTION_ARG_STRING, &options.port,
		  "The port; 0 picks any (default: 8420 or the next free one)", "N" },
		{ "listen", 0, 0, G_OPTION_ARG_STRING, &options.listen,
		  "The loopback address (default: 127.0.0.1)", "ADDR" },
		{ "views", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.views,
		  "A view, or a folder of views, to offer as well", "DIR" },
		{ "source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.sources,
		  "The kernel's or a module's source", "DIR|ARCHIVE" },
		{ "dictionary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.dictionaries,
		  "Descriptions and value names to lay over the traces", "FILE" },
		{ "open", 0, 0, G_OPTION_ARG_NONE, &options.open, "Open the page in the default browser",
		  NULL },
		G_OPTION_ENTRY_NULL,
	};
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
