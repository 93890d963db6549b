#include "cli/cli.h"
#include "cli/trace.h"
#include "query/format.h"
#include "query/listing.h"
#include "query/position.h"

#include <stdio.h>

typedef struct {
	char *filter, *from, *begin, *end, *limit, *format;
} Options;

static const char *const format_names[] = { "text", "jsonl", "csv", NULL };
static const ListingFormat formats[] = { format_event_text, format_event_json, format_event_csv };

static void options_clear(Options *options)
{
	g_free(options->filter);
	g_free(options->from);
	g_free(options->begin);
	g_free(options->end);
	g_free(options->limit);
	g_free(options->format);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool read_range(ListingRange *range, const Store *store, const Options *options, GError **error)
{
	*range = (ListingRange){ 0, store_event_count(store), UINT64_MAX };
	int64_t begin_ns, end_ns;
	if ((options->from &&
	     !position_parse_count("--from", options->from, UINT64_MAX, &range->first_rank, error)) ||
	    (options->limit &&
	     !position_parse_count("--limit", options->limit, UINT64_MAX, &range->limit, error)) ||
	    !cli_read_span(store, options->begin, options->end, &begin_ns, &end_ns, error))
		return false;
	range->first_rank = MAX(range->first_rank, store_rank_at(store, begin_ns));
	if (end_ns < INT64_MAX)
		range->end_rank = store_rank_at(store, end_ns + 1);
	return true;
}

static bool run(const Options *options, int argc, char **argv, GError **error)
{
	int format = cli_choice("--format", options->format, format_names, error);
	g_autoptr(Filter) filter =
	        format < 0 ? NULL : filter_parse(options->filter ? options->filter : "", NULL, error);
	g_autoptr(Store) store = filter ? cli_open_trace(argc, argv, error) : NULL;
	ListingRange range;
	if (!store || !read_range(&range, store, options, error))
		return false;
	g_autofree char *doubt = filter_doubt(filter, store);
	if (doubt)
		cli_warn("%s", doubt);
	if (formats[format] == format_event_csv)
		puts(FORMAT_CSV_HEADER);
	g_autoptr(Listing) listing = listing_new(store, filter, range, formats[format]);
	for (const GString *lines; !ferror(stdout) && (lines = listing_next(listing));)
		fwrite(lines->str, 1, lines->len, stdout);
	return true;
}

int cli_events(int argc, char **argv)
{
	g_auto(Options) options = { 0 };
	const GOptionEntry entries[] = {
		{ "filter", 0, 0, G_OPTION_ARG_FILENAME, &options.filter, "Only the events that match",
		  "EXPR" },
		{ "from", 0, 0, G_OPTION_ARG_STRING, &options.from, "Start at this rank", "RANK" },
		{ "begin", 0, 0, G_OPTION_ARG_STRING, &options.begin,
		  "Start at this time: nanoseconds, seconds with a point, or +1.5ms from the first event",
		  "T" },
		{ "end", 0, 0, G_OPTION_ARG_STRING, &options.end, "Stop after this time", "T" },
		{ "limit", 0, 0, G_OPTION_ARG_STRING, &options.limit, "Print at most this many", "N" },
		{ "format", 0, 0, G_OPTION_ARG_STRING, &options.format, "text (the default), jsonl or csv",
		  "FORMAT" },
		G_OPTION_ENTRY_NULL,
	};
	const CliSyntax syntax = {
		"TRACE", "Prints a trace's events in time order.",
		"tracedeck events samples/lttng-pipeline --filter '$name == \"syscall_exit_*\" && ret < 0'",
		entries
	};
	g_autoptr(GError) error = NULL;
	if (!cli_parse(&syntax, &argc, &argv, &error) || !run(&options, argc, argv, &error))
		return cli_fail(error);
	return CLI_DONE;
}
