#include "cli/trace.h"

#include "cli/cli.h"
#include "ingest/ingest.h"
#include "query/position.h"

static bool show_progress(G_GNUC_UNUSED const char *index_folder, double fraction, void *name)
{
	g_autofree char *line = g_strdup_printf("Indexing %s: %.0f%%", (const char *)name, fraction * 100);
	cli_progress(line);
	return true;
}

Store *cli_open_trace(int argc, char **argv, GError **error)
{
	if (argc != 2) {
		td_fail(error, TD_ERROR_USAGE, "name one trace; see 'tracedeck %s --help'", argv[0]);
		return NULL;
	}
	g_autoptr(TraceFiles) files = trace_files_find(argv[1], error);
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

bool cli_read_span(const Store *store, const char *begin, const char *end, int64_t *begin_ns, int64_t *end_ns,
                   GError **error)
{
	*begin_ns = TIME_NONE;
	*end_ns = INT64_MAX;
	if ((begin && !position_parse_time(store, "--begin", begin, begin_ns, error)) ||
	    (end && !position_parse_time(store, "--end", end, end_ns, error)))
		return false;
	return *begin_ns <= *end_ns || td_fail(error, TD_ERROR_USAGE, "--begin is after --end; swap them");
}
