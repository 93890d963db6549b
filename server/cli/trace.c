#include "cli/trace.h"

#include "base/pace.h"
#include "base/paths.h"
#include "cli/cli.h"
#include "ingest/offsets.h"
#include "query/position.h"

static char *reader_name;
static char **offset_settings;

const GOptionEntry cli_trace_entries[] = {
	{ "reader", 0, 0, G_OPTION_ARG_STRING, &reader_name,
	  "Read CTF only with this reader: direct or babeltrace (default: auto)", "READER" },
	{ "offset", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &offset_settings,
	  "Add a time to the clock of one of the trace's folders, as in board=-1.5ms", "FOLDER=TIME" },
	G_OPTION_ENTRY_NULL,
};

bool cli_trace_options(ReaderChoice *reader, char *const **offsets, GError **error)
{
	static const char *const names[] = {
		[READER_AUTO] = "auto", [READER_DIRECT] = "direct", [READER_BABELTRACE] = "babeltrace", NULL
	};
	int choice = cli_choice("--reader", reader_name, names, error);
	*reader = MAX(choice, 0);
	*offsets = offset_settings;
	return choice >= 0;
}

typedef struct {
	const char *name;
	Pace pace;
} Progress;

static void show_progress(Progress *progress, const char *activity, double fraction)
{
	pace_note(&progress->pace, fraction, g_get_monotonic_time());
	g_autofree char *state = pace_describe(&progress->pace);
	g_autofree char *line = g_strdup_printf("%s %s: %s", activity, progress->name, state);
	cli_progress(line);
}

static bool show_unpacking(double fraction, void *progress)
{
	show_progress(progress, "Unpacking", fraction);
	return true;
}

static bool show_indexing(const Store *snapshot, double fraction, void *data)
{
	Progress *progress = data;
	if (snapshot) {
		show_progress(progress, "Indexing", fraction);
		return true;
	}
	g_autofree char *line = g_strconcat("Waiting for another tracedeck to index ", progress->name, NULL);
	cli_progress(line);
	return true;
}

char *cli_trace_path(const char *operand)
{
	bool is_sample = g_str_has_prefix(operand, "samples/") && !g_file_test(operand, G_FILE_TEST_EXISTS);
	g_autofree char *bundled = is_sample ? paths_data(operand) : NULL;
	return g_strdup(bundled && g_file_test(bundled, G_FILE_TEST_EXISTS) ? bundled : operand);
}

TraceFiles *cli_find_trace(int argc, char **argv, ReaderChoice *reader, GError **error)
{
	/* GLib leaves the "--" before an operand that starts with a dash. */
	bool has_separator = argc > 1 && g_str_equal(argv[1], "--");
	if (argc != 2 + has_separator) {
		td_fail(error, TD_ERROR_USAGE, "name one trace; see 'tracedeck %s --help'", argv[0]);
		return NULL;
	}
	char *const *offsets;
	if (!cli_trace_options(reader, &offsets, error))
		return NULL;
	g_autofree char *path = cli_trace_path(argv[argc - 1]);
	g_autofree char *name = g_filename_display_basename(path);
	g_autoptr(TraceFiles) files =
	        trace_files_find_with_progress(path, show_unpacking, &(Progress){ .name = name }, error);
	cli_progress(NULL);
	return files && offsets_apply(files, offsets, error) ? g_steal_pointer(&files) : NULL;
}

Store *cli_index_trace(const TraceFiles *files, ReaderChoice reader, GError **error)
{
	Store *store = ingest_open(files, reader, show_indexing, &(Progress){ .name = files->name }, error);
	cli_progress(NULL);
	for (const char *const *warning = store ? store_warnings(store) : NULL; warning && *warning;
	     warning++)
		cli_warn("%s", *warning);
	return store;
}

Store *cli_open_trace(int argc, char **argv, GError **error)
{
	ReaderChoice reader;
	g_autoptr(TraceFiles) files = cli_find_trace(argc, argv, &reader, error);
	return files ? cli_index_trace(files, reader, error) : NULL;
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

void cli_note_trace_contents(void)
{
	cli_note("a trace can hold kernel addresses, file names and captured data; mind who gets it");
}
