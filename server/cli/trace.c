#include "cli/trace.h"

#include "cli/cli.h"
#include "ingest/ingest.h"
#include "query/position.h"

static bool show_progress(const char *index_folder, double fraction, void *name)
{
	g_autofree char *line =
	        index_folder
	                ? g_strdup_printf("Indexing %s: %.0f%%", (const char *)name, fraction * 100)
	                : g_strdup_printf("Waiting for another tracedeck to index %s", (const char *)name);
	cli_progress(line);
	return true;
}

Store *cli_open_trace(int argc, char **argv, GError **error)
{
	/* GLib leaves the "--" before an operand that starts with a dash. */
	bool has_separator = argc > 1 && g_str_equal(argv[1], "--");
	if (argc != 2 + has_separator) {
		td_fail(error, TD_ERROR_USAGE, "name one trace; see 'tracedeck %s --help'", argv[0]);
		return NULL;
	}
	g_autoptr(TraceFiles) files = trace_files_find(argv[argc - 1], error);
	Store *store = files ? ingest_open(files, show_progress, files->name, error) : NULL;
	cli_progress(NULL);
	for (const char *const *warning = store ? store_warnings(store) : NULL; warning && *warning;
	     warning++)
		cli_warn("%s", *warning);
	return store;
}

bool cli_pick_event(const Store *store, const char *rank_text, Event *event, GError **error)
{
	if (!rank_text)
		return td_fail(error, TD_ERROR_USAGE,
		               "name the event with --event RANK; 'tracedeck events' lists the ranks");
	return position_find_event(store, "--event", rank_text, event, error);
}

static void doubt_span(const Store *store, int64_t begin_ns, int64_t end_ns)
{
	if (store_begin_ns(store) == TIME_NONE)
		cli_warn("no event of this trace has a time, so --begin and --end cannot choose among them");
	else if (end_ns < store_begin_ns(store) || begin_ns > store_end_ns(store))
		cli_warn("the span lies outside the trace; for a time from its first event, write a leading "
		         "+, as in +1.5ms");
}

bool cli_read_span(const Store *store, const char *begin, const char *end, int64_t *begin_ns, int64_t *end_ns,
                   GError **error)
{
	*begin_ns = TIME_NONE;
	*end_ns = INT64_MAX;
	if ((begin && !position_parse_time(store, "--begin", begin, begin_ns, error)) ||
	    (end && !position_parse_time(store, "--end", end, end_ns, error)))
		return false;
	if (*begin_ns > *end_ns)
		return td_fail(error, TD_ERROR_USAGE, "--begin is after --end; swap them");
	if (begin || end)
		doubt_span(store, *begin_ns, *end_ns);
	return true;
}
