#include "cli/cli.h"
#include "config.h"

#include <locale.h>
#include <stdio.h>

static const struct {
	const char *name;
	int (*run)(int argc, char **argv);
	const char *summary; /* NULL keeps it out of the help */
} commands[] = {
	{ "serve", cli_serve, "Explore traces in the browser" },
	{ "record", cli_record, "Record the running kernel, or a throwaway guest's" },
	{ "probes", cli_probes, "List what can be probed; write and check probe files" },
	{ "mark", cli_mark, "Add an event to the recording from a script" },
	{ "guest", cli_guest, "Run a command or a shell in a throwaway QEMU guest" },
	{ "info", cli_info, "Summarise a trace" },
	{ "events", cli_events, "Print a trace's events" },
	{ "report", cli_report, "Tell where the time went" },
	{ "source", cli_source, "Show the kernel source of an event" },
	{ "render", cli_render, "Draw a view of an event as SVG" },
	{ "view", cli_view, "List, check and create views" },
	{ "export", cli_export, "Write a page that works offline, or JSON for Perfetto" },
	{ "pack", cli_pack, "Put a trace with its views, tours and source into one archive" },
	{ "cache", cli_cache, "Show or clear the cache" },
	{ "doctor", cli_doctor, "Say what works on this machine, and how to mend the rest" },
	{ "guest-init", cli_guest_init, NULL },
	{ "read-worker", cli_read_worker, NULL },
	{ "relay-worker", cli_relay_worker, NULL },
	{ "render-worker", cli_render_worker, NULL },
};

static void print_help(FILE *out)
{
	fputs("tracedeck records what the Linux kernel does and replays it in a browser.\n\n"
	      "Usage: tracedeck COMMAND [OPTION...]\n\n",
	      out);
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		if (commands[i].summary)
			fprintf(out, "  %-8s %s\n", commands[i].name, commands[i].summary);
	fputs("\n'tracedeck COMMAND --help' gives a command's options and an example.\n", out);
}

static int dispatch(int argc, char **argv)
{
	if (g_str_equal(argv[0], "--help") || g_str_equal(argv[0], "-h") || g_str_equal(argv[0], "help")) {
		print_help(stdout);
		return CLI_DONE;
	}
	if (g_str_equal(argv[0], "--version")) {
		puts("tracedeck " TD_VERSION);
		return CLI_DONE;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		if (g_str_equal(argv[0], commands[i].name))
			return commands[i].run(argc, argv);

	g_autoptr(GError) error = NULL;
	td_fail(&error, TD_ERROR_USAGE, "there is no command '%s'; see 'tracedeck --help'", argv[0]);
	return cli_fail(error);
}

int main(int argc, char **argv)
{
	/* Arguments, output and trace text are UTF-8 whatever the user's locale says. */
	setlocale(LC_CTYPE, "C.UTF-8");
	if (argc < 2) {
		print_help(stderr);
		return CLI_USAGE;
	}
	int status = dispatch(argc - 1, argv + 1);
	if (status == CLI_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
		g_autoptr(GError) error = NULL;
		td_fail_errno(&error, "cannot write the output");
		return cli_fail(error);
	}
	return status;
}
