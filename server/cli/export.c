#include "cli/cli.h"
#include "cli/outfile.h"
#include "cli/tools.h"
#include "cli/trace.h"
#include "export/chrome_json.h"
#include "tour/handout.h"

static struct {
	char *format, *output, *tour, *link, *view, *filter, *from, *begin, *end, *limit;
	ToolOptions tools;
} given;

static const GOptionEntry options[] = {
	{ "format", 0, 0, G_OPTION_ARG_STRING, &given.format,
	  "html or chrome-json (default: by the suffix of FILE)", "FORMAT" },
	{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output,
	  "The file to write, or - for standard output", "FILE" },
	{ "filter", 0, 0, G_OPTION_ARG_FILENAME, &given.filter, "Only the events that match", "EXPR" },
	{ "begin", 0, 0, G_OPTION_ARG_STRING, &given.begin, "Start at this time, such as +1.5ms", "T" },
	{ "end", 0, 0, G_OPTION_ARG_STRING, &given.end, "Stop after this time", "T" },
	{ "tour", 0, 0, G_OPTION_ARG_FILENAME, &given.tour,
	  "html: this tour (default: the first, unless events are chosen)", "ID|FILE" },
	{ "link", 0, 0, G_OPTION_ARG_FILENAME, &given.link,
	  "html: what this link to the page shows, with its timeline and report", "URL" },
	{ "view", 0, 0, G_OPTION_ARG_FILENAME, &given.view, "html: only the events and pictures of this view",
	  "ID" },
	{ "from", 0, 0, G_OPTION_ARG_STRING, &given.from, "html: start at this rank", "RANK" },
	{ "limit", 0, 0, G_OPTION_ARG_STRING, &given.limit, "html: at most this many events", "N" },
	CLI_TOOL_ENTRIES(given.tools),
	G_OPTION_ENTRY_NULL,
};

static const CliSyntax syntax = {
	.operands = "TRACE -o FILE",
	.summary = "Writes a tour or some events as one page that works offline, or the trace as JSON for "
	           "Perfetto.",
	.example = "tracedeck export samples/lttng-pipeline --format chrome-json -o pipeline.json",
	.options = options,
};

static bool write_html(const Store *store, const char *name, FILE *out, GError **error)
{
	g_auto(Tools) tools = { 0 };
	if (!tools_open(&tools, &given.tools, error))
		return false;
	const HandoutRequest request = { .name = name,
		                         .tour = given.tour,
		                         .tour_may_be_file = true,
		                         .link = given.link,
		                         .view = given.view,
		                         .filter = given.filter,
		                         .from = given.from,
		                         .begin = given.begin,
		                         .end = given.end,
		                         .limit = given.limit };
	g_autofree char *warning = NULL;
	g_autoptr(GBytes) page = handout_make((HandoutTools){ tools.views, tools.finder, tools.dictionaries },
	                                      store, &request, &warning, error);
	if (warning)
		cli_warn("%s", warning);
	if (page)
		fwrite(g_bytes_get_data(page, NULL), 1, g_bytes_get_size(page), out);
	return page;
}

static bool write_chrome_json(const Store *store, FILE *out, GError **error)
{
	g_autoptr(Filter) filter = filter_parse(given.filter ? given.filter : "", NULL, error);
	ChromeJsonRequest request = { .filter = filter, .progress = outfile_show_progress };
	if (!filter ||
	    !cli_read_span(store, given.begin, given.end, &request.begin_ns, &request.end_ns, error))
		return false;
	g_autofree char *doubt = filter_doubt(filter, store);
	if (doubt)
		cli_warn("%s", doubt);
	chrome_json_write(store, &request, out);
	return true;
}

static bool choose_format(bool *is_html, GError **error)
{
	if (!given.output)
		return td_fail(error, TD_ERROR_USAGE,
		               "name the file to write with -o FILE, or -o - for standard output");
	const char *format = given.format                              ? given.format
	                     : g_str_has_suffix(given.output, ".html") ? "html"
	                     : g_str_has_suffix(given.output, ".json") ? "chrome-json"
	                                                               : NULL;
	if (!format)
		return td_fail(error, TD_ERROR_USAGE, "give --format html or --format chrome-json");
	int choice =
	        cli_choice("--format", format, (const char *const[]){ "html", "chrome-json", NULL }, error);
	*is_html = choice == 0;
	if (choice == 1 && (given.tour || given.link || given.view || given.from || given.limit))
		return td_fail(error, TD_ERROR_USAGE,
		               "--tour, --link, --view, --from and --limit are for html; choose events with "
		               "--begin, "
		               "--end and --filter");
	return choice >= 0;
}

static bool export(int argc, char **argv, GError **error)
{
	bool is_html = false;
	if (!cli_parse(&syntax, &argc, &argv, error) || !choose_format(&is_html, error))
		return false;
	ReaderChoice reader;
	g_autoptr(TraceFiles) files = cli_find_trace(argc, argv, &reader, error);
	g_auto(Outfile) output = { 0 };
	if (!files || !outfile_open(&output, given.output, argv[argc - 1], files->folder, error))
		return false;
	g_autoptr(Store) store = cli_index_trace(files, reader, error);
	bool is_written = store && (is_html ? write_html(store, files->name, output.file, error)
	                                    : write_chrome_json(store, output.file, error));
	if (!is_written || !outfile_finish(&output, error))
		return false;
	cli_note_trace_contents();
	return true;
}

int cli_export(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	return export(argc, argv, &error) ? CLI_DONE : cli_fail(error);
}
