#include "cli/serving.h"

#include "base/fd.h"
#include "base/worker.h"
#include "cli/cli.h"
#include "cli/trace.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>

#define KEPT_PICTURES 16

struct Serving {
	const ServingOptions *options;
	Tools tools;
	Services services;
	HttpServer *server;
};

void serving_options_clear(ServingOptions *options)
{
	g_free(options->http.listen);
	g_free(options->http.port);
	g_free(options->http.base_path);
	g_free(options->http.public_url);
	g_free(options->http.tls_cert);
	g_free(options->http.tls_key);
	g_strfreev(options->tools.views);
	g_strfreev(options->tools.sources);
	g_strfreev(options->tools.dictionaries);
}

GOptionEntry *serving_option_entries(const GOptionEntry *own, ServingOptions *options)
{
	HttpOptions *http = &options->http;
	const GOptionEntry common[] = {
		{ "port", 0, 0, G_OPTION_ARG_STRING, &http->port,
		  "The port; 0 picks any (default: 8420 or the next free one)", "N" },
		CLI_TOOL_ENTRIES(options->tools),
		{ "open", 0, 0, G_OPTION_ARG_NONE, &options->open, "Open the page in the default browser",
		  NULL },
		{ "share", 0, 0, G_OPTION_ARG_NONE, &http->share,
		  "Let others read and follow, by a link with a token", NULL },
		{ "listen", 0, 0, G_OPTION_ARG_STRING, &http->listen,
		  "The address (default: 127.0.0.1; with --share, every IPv4 address)", "ADDR" },
		{ "base-path", 0, 0, G_OPTION_ARG_STRING, &http->base_path,
		  "Serve below this path, for a proxy", "PATH" },
		{ "public-url", 0, 0, G_OPTION_ARG_STRING, &http->public_url,
		  "Where others reach this server, if through a proxy or by a DNS name", "URL" },
		{ "tls-cert", 0, 0, G_OPTION_ARG_FILENAME, &http->tls_cert,
		  "Serve HTTPS with this PEM certificate", "FILE" },
		{ "tls-key", 0, 0, G_OPTION_ARG_FILENAME, &http->tls_key, "The certificate's PEM key",
		  "FILE" },
	};
	GArray *entries = g_array_new(true, false, sizeof(GOptionEntry));
	for (; own && own->long_name; own++)
		g_array_append_vals(entries, own, 1);
	return (GOptionEntry *)g_array_free(g_array_append_vals(entries, common, G_N_ELEMENTS(common)),
	                                    false);
}

static void report(const char *name, const char *sentence)
{
	cli_warn("%s: %s", name, sentence);
}

Serving *serving_new(const ServingOptions *options, GError **error)
{
	g_autoptr(Address) checked = address_new(&options->http, error);
	if (!checked)
		return NULL;
	g_autoptr(Serving) serving = g_new0(Serving, 1);
	serving->options = options;
	if (!tools_open(&serving->tools, &options->tools, error))
		return NULL;
	Services *services = &serving->services;
	services->views = serving->tools.views;
	services->finder = serving->tools.finder;
	services->dictionaries = serving->tools.dictionaries;
	services->presenter = feed_new();
	services->pictures = options->http.share ? cache_new(KEPT_PICTURES) : NULL;
	services->shelf = shelf_new(services->finder, report);
	return g_steal_pointer(&serving);
}

void serving_free(Serving *serving)
{
	Services *services = &serving->services;
	if (serving->server) {
		shelf_cancel(services->shelf);
		source_finder_cancel(services->finder);
		worker_dismiss_all();
		http_server_stop(serving->server);
	}
	g_clear_pointer(&services->presenter, feed_free);
	g_clear_pointer(&services->pictures, cache_free);
	g_clear_pointer(&services->shelf, shelf_free);
	tools_clear(&serving->tools);
	g_free(serving);
}

Shelf *serving_shelf(const Serving *serving)
{
	return serving->services.shelf;
}

/* Secrets go to standard output alone, since standard error is often a log. */
static void print_links(const Access *access)
{
	const Address *address = access->address;
	g_autofree char *url = address->is_shared ? address_outer_url(address) : address_local_url(address);
	g_autofree char *link =
	        address->is_shared ? access_guest_link(access, url, address->is_proxied) : g_strdup(url);
	g_autofree char *owner_link = access_owner_link(access);
	printf("%s\n", link);
	if (address->is_shared)
		printf("That link is for guests. Yours, to present and to edit: %s\n", owner_link);
	else if (address->is_proxied || isatty(STDOUT_FILENO))
		printf("To edit through a tunnel or a proxy: %s\n", owner_link);
	fflush(stdout);
}

/* A command line is there for other users to see, so the secret goes on it only if there is no door. */
static void open_browser(const Access *access)
{
	g_autofree char *url =
	        access->door_url ? address_local_url(access->address) : access_owner_link(access);
	g_autoptr(GError) error = NULL;
	if (!g_app_info_launch_default_for_uri(url, NULL, &error))
		cli_warn("cannot start a browser (%s); open the address yourself", error->message);
}

bool serving_start(Serving *serving, GError **error)
{
	signal(SIGPIPE, SIG_IGN);
	serving->server = http_server_start(&serving->services, &serving->options->http, error);
	if (!serving->server)
		return false;
	shelf_start(serving->services.shelf);
	if (serving->options->http.share)
		cli_note_trace_contents();
	print_links(http_server_access(serving->server));
	if (serving->options->open)
		open_browser(http_server_access(serving->server));
	return true;
}

static int stop_pipe[2];

/* The handler resets itself, so a second signal ends the process at once. */
static void request_stop(G_GNUC_UNUSED int signal)
{
	fd_write_all(stop_pipe[1], "", 1);
}

bool serving_catch_signals(GError **error)
{
	if (pipe2(stop_pipe, O_CLOEXEC) != 0)
		return td_fail_errno(error, "cannot make a pipe");
	struct sigaction stop = { .sa_handler = request_stop, .sa_flags = SA_RESETHAND | SA_RESTART };
	sigaction(SIGINT, &stop, NULL);
	sigaction(SIGTERM, &stop, NULL);
	if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* as under nohup */
		sigaction(SIGHUP, &stop, NULL);
	return true;
}

/* Not with read(), during which Clang 14's ThreadSanitizer holds a handler back for ever. */
void serving_wait_for_signal(void)
{
	while (poll(&(struct pollfd){ stop_pipe[0], POLLIN, 0 }, 1, -1) < 0 && errno == EINTR)
		;
}
