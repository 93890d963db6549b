#include "analysis/reports/report.h"

#include "base/cleanup.h"
#include "cli/cli.h"
#include "cli/trace.h"
#include "query/position.h"

typedef struct {
	char *tid, *begin, *end, *format, *start, *stop, *key;
} Options;

static void options_clear(Options *options)
{
	char *texts[] = { options->tid,   options->begin, options->end, options->format,
		          options->start, options->stop,  options->key };
	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool read_request(ReportRequest *request, const Store *store, const Options *options, GError **error)
{
	uint64_t tid = 0;
	if (options->tid && !position_parse_count("--tid", options->tid, UINT32_MAX, &tid, error))
		return false;
	*request = (ReportRequest){ .tid = options->tid ? (int64_t)tid : ID_NONE,
		                    .start = options->start,
		                    .stop = options->stop,
		                    .key = options->key };
	return cli_read_span(store, options->begin, options->end, &request->begin_ns, &request->end_ns,
	                     error);
}

static bool run(const Options *options, int argc, char **argv, GError **error)
{
	enum {
		TEXT,
		JSON,
		CSV
	};
	if (argc != 3)
		return td_fail(error, TD_ERROR_USAGE,
		               "name a kind of report and one trace; see 'tracedeck report --help'");
	int format = cli_choice("--format", options->format, (const char *[]){ "text", "json", "csv", NULL },
	                        error);
	const Report *report = format < 0 ? NULL : report_find(argv[1], error);
	if (report && report != &report_latency && (options->start || options->stop || options->key))
		return td_fail(error, TD_ERROR_USAGE,
		               "--start, --stop and --key belong to the latency report; choose a time with "
		               "--begin and --end");
	g_autoptr(Store) store = report ? cli_open_trace(2, (char *[]){ argv[0], argv[2] }, error) : NULL;
	ReportRequest request;
	g_autoptr(json_t) rows = store && read_request(&request, store, options, error)
	                                 ? report->make(store, &request, error)
	                                 : NULL;
	if (!rows)
		return false;
	if (json_array_size(rows) == 0)
		cli_warn("nothing in the trace fits this report and its options");
	if (format == JSON) {
		json_dumpf(rows, stdout, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
		putchar('\n');
		return true;
	}
	g_autoptr(GString) out = g_string_new(NULL);
	(format == CSV ? report_write_csv : report_write_text)(out, report, rows);
	fputs(out->str, stdout);
	return true;
}

int cli_report(int argc, char **argv)
{
	g_auto(Options) options = { 0 };
	const GOptionEntry entries[] = {
		{ "tid", 0, 0, G_OPTION_ARG_STRING, &options.tid, "Only this thread", "N" },
		{ "begin", 0, 0, G_OPTION_ARG_STRING, &options.begin, "From this time on", "T" },
		{ "end", 0, 0, G_OPTION_ARG_STRING, &options.end, "Up to this time", "T" },
		{ "format", 0, 0, G_OPTION_ARG_STRING, &options.format, "text (the default), json or csv",
		  "FORMAT" },
		{ "start", 0, 0, G_OPTION_ARG_FILENAME, &options.start, "latency: the events that start it",
		  "EXPR" },
		{ "stop", 0, 0, G_OPTION_ARG_FILENAME, &options.stop, "latency: the events that stop it",
		  "EXPR" },
		{ "key", 0, 0, G_OPTION_ARG_FILENAME, &options.key,
		  "latency: the fields that a start and its stop share", "FIELDS" },
		G_OPTION_ENTRY_NULL,
	};
	const CliSyntax syntax = { "KIND TRACE",
		                   "Tells where the time went. KIND is events, cpu, syscalls, irq, wakeup, "
		                   "latency, blocking or critical-path.",
		                   "tracedeck report critical-path samples/lttng-pipeline --tid 160",
		                   entries };
	g_autoptr(GError) error = NULL;
	if (!cli_parse(&syntax, &argc, &argv, &error) || !run(&options, argc, argv, &error))
		return cli_fail(error);
	return CLI_DONE;
}
