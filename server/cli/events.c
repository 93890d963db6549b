#include "cli/cli.h"
#include "cli/trace.h"
#include "query/filter.h"
#include "query/format.h"
#include "query/position.h"

#include <stdio.h>

typedef struct {
	char *filter, *from, *begin, *end, *limit, *format;
} Options;

typedef struct {
	uint64_t first_rank, end_rank, limit;
} Range;

typedef void (*FormatEvent)(GString *out, const Event *event);

static const char *const format_names[] = { "text", "jsonl", "csv", NULL };
static const FormatEvent formats[] = { format_event_text, format_event_json, format_event_csv };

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

static bool read_range(Range *range, const Store *store, const Options *options, GError **error)
{
	*range = (Range){ 0, store_event_count(store), UINT64_MAX };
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

static void print_events(const Store *store, const Matcher *matcher, Range range, FormatEvent format)
{
	g_autoptr(GString) out = g_string_new(NULL);
	uint16_t hits[BLOCK_MAX_EVENTS];
	for (uint64_t rank = range.first_rank; rank < range.end_rank && range.limit > 0 && !ferror(stdout);) {
		Block block = store_block(store, store_block_of(store, rank));
		uint32_t count = matcher_scan_block(matcher, &block, hits);
		for (uint32_t i = 0; i < count && range.limit > 0; i++) {
			Event event = block_event(&block, hits[i]);
			if (event.rank < rank || event.rank >= range.end_rank)
				continue;
			format(out, &event);
			g_string_append_c(out, '\n');
			range.limit--;
		}
		fwrite(out->str, 1, out->len, stdout);
		g_string_truncate(out, 0);
		rank = block.first_rank + block.event_count;
	}
}

static bool run(const Options *options, int argc, char **argv, GError **error)
{
	int format = cli_choice("--format", options->format, format_names, error);
	g_autoptr(Filter) filter =
	        format < 0 ? NULL : filter_parse(options->filter ? options->filter : "", NULL, error);
	g_autoptr(Store) store = filter ? cli_open_trace(argc, argv, error) : NULL;
	Range range;
	if (!store || !read_range(&range, store, options, error))
		return false;
	g_autoptr(Matcher) matcher = matcher_new(filter, store);
	g_autofree char *doubt = matcher_doubt(matcher);
	if (doubt)
		cli_warn("%s", doubt);
	if (formats[format] == format_event_csv)
		puts(FORMAT_CSV_HEADER);
	print_events(store, matcher, range, formats[format]);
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
