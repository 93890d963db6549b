#include "analysis/reports/report.h"

#include "analysis/reports/output.h"
#include "cli/cli.h"
#include "cli/trace.h"
#include "query/position.h"

#define TEXT_ROWS 1000

typedef enum {
	TEXT,
	JSON,
	CSV
} Format;

typedef struct {
	char *tid, *begin, *end, *format, *by, *sort, *limit, *start, *stop, *key, *stop_key, *from;
	gboolean is_reversed, has_histograms;
} Options;

static void options_clear(Options *options)
{
	char *texts[] = { options->tid,  options->begin, options->end,      options->format,
		          options->by,   options->sort,  options->limit,    options->start,
		          options->stop, options->key,   options->stop_key, options->from };
	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool read_request(ReportRequest *request, const Store *store, const Options *options, Format format,
                         GError **error)
{
	uint64_t tid = 0, limit = format == TEXT ? TEXT_ROWS : 0;
	if ((options->tid && !position_parse_count("--tid", options->tid, UINT32_MAX, &tid, error)) ||
	    (options->limit && !position_parse_count("--limit", options->limit, UINT32_MAX, &limit, error)))
		return false;
	*request = (ReportRequest){ .tid = options->tid ? (int64_t)tid : ID_NONE,
		                    .order = { options->sort, options->is_reversed, limit },
		                    .start = options->start,
		                    .stop = options->stop,
		                    .key = options->key,
		                    .stop_key = options->stop_key,
		                    .from = options->from };
	return cli_read_span(store, options->begin, options->end, &request->begin_ns, &request->end_ns,
	                     error);
}

static void print_table(const Table *table, const Store *store, Format format, bool has_histograms)
{
	for (unsigned i = 0; i < table_notes(table)->len; i++)
		cli_note(table_notes(table)->pdata[i]);
	if (table_row_count(table) == 0)
		cli_warn("nothing in the trace fits this report and its options");
	g_autoptr(GString) text = g_string_new(NULL);
	TableOutput out = { text, stdout };
	if (format == TEXT)
		table_write_text(out, table, store_begin_ns(store));
	else
		(format == JSON ? table_write_json : table_write_csv)(out, table);
	if (format == TEXT && has_histograms)
		table_write_distributions(out, table);
	if (table_row_count(table) < table_added_count(table) && fflush(stdout) == 0)
		fprintf(stderr, "tracedeck: note: these are the first %zu of %ju rows; --limit 0 gives all\n",
		        table_row_count(table), (uintmax_t)table_added_count(table));
}

static bool run(const Options *options, int argc, char **argv, GError **error)
{
	if (argc != 3)
		return td_fail(error, TD_ERROR_USAGE,
		               "name a kind of report and one trace; see 'tracedeck report --help'");
	int format = cli_choice("--format", options->format, (const char *[]){ "text", "json", "csv", NULL },
	                        error);
	const Report *report = format < 0 ? NULL : report_find(argv[1], options->by, error);
	g_autoptr(Store) store = report ? cli_open_trace(2, (char *[]){ argv[0], argv[2] }, error) : NULL;
	ReportRequest request;
	g_autoptr(Table) table = store && read_request(&request, store, options, format, error)
	                                 ? report_make(report, store, &request, error)
	                                 : NULL;
	if (table)
		print_table(table, store, format, options->has_histograms);
	return table;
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
		{ "by", 0, 0, G_OPTION_ARG_STRING, &options.by,
		  "events: name, cpu or thread. cpu: thread or process. profile: function or stack. memory: "
		  "time or caller",
		  "WHAT" },
		{ "sort", 0, 0, G_OPTION_ARG_STRING, &options.sort,
		  "Sort by this column, as CSV or JSON names it", "COLUMN" },
		{ "reverse", 0, 0, G_OPTION_ARG_NONE, &options.is_reversed, "Sort the other way", NULL },
		{ "limit", 0, 0, G_OPTION_ARG_STRING, &options.limit,
		  "Only the first so many rows; 0 is all. Text has 1000 by default", "N" },
		{ "histograms", 0, 0, G_OPTION_ARG_NONE, &options.has_histograms,
		  "In text, also each row's histogram and worst cases", NULL },
		{ "start", 0, 0, G_OPTION_ARG_FILENAME, &options.start, "latency: the events that start it",
		  "EXPR" },
		{ "stop", 0, 0, G_OPTION_ARG_FILENAME, &options.stop, "latency: the events that stop it",
		  "EXPR" },
		{ "key", 0, 0, G_OPTION_ARG_FILENAME, &options.key,
		  "latency: the fields that a start and its stop share", "FIELDS" },
		{ "stop-key", 0, 0, G_OPTION_ARG_FILENAME, &options.stop_key,
		  "latency: those fields, where the stop names them otherwise", "FIELDS" },
		{ "from", 0, 0, G_OPTION_ARG_STRING, &options.from, "profile: calls or samples", "WHAT" },
		G_OPTION_ENTRY_NULL,
	};
	const CliSyntax syntax = { "KIND TRACE",
		                   "Tells where the time went. KIND is events, cpu, syscalls, irq, wakeup, "
		                   "latency, blocking, critical-path, ipc, profile, memory or files.",
		                   "tracedeck report critical-path samples/client-server --tid 101",
		                   entries };
	g_autoptr(GError) error = NULL;
	if (!cli_parse(&syntax, &argc, &argv, &error) || !run(&options, argc, argv, &error))
		return cli_fail(error);
	return CLI_DONE;
}
