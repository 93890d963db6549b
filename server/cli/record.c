#include "base/quantity.h"
#include "cli/cli.h"
#include "cli/record_control.h"
#include "cli/record_programs.h"
#include "cli/record_server.h"
#include "module/abi.h"
#include "recorder/session/output.h"
#include "recorder/session/session.h"
#include "recorder/vm/job.h"
#include "recorder/vm/vm.h"

static const Quantity buffer_size = { "--buffer-size", quantity_bytes, TD_MIN_PACKETS *TD_PACKET_BYTES,
	                              (double)TD_MAX_PACKETS *TD_PACKET_BYTES,
	                              "a size from 256K to 1G, such as 16M" };
static const Quantity max_size = { "--max-size", quantity_bytes, MIB, 1024 * MIB *MIB,
	                           "a size from 1M to 1024T, such as 500M" };
static const Quantity duration = { "--duration", quantity_nanoseconds, 1e6, 1000 * 3600e9,
	                           "a time from 1ms to 1000h, such as 10s" };
static const Quantity min_duration = { "--min-duration", quantity_nanoseconds, 1, 3600e9,
	                               "a time from 1ns to 1h, such as 100us" };

typedef struct {
	SessionOptions session;
	VmOptions vm;
	ServingOptions serving;
	char **pids;
	char *buffer_size;
	char *max_size;
	char *duration;
	char *min_duration;
} Order;

static void order_clear(Order *order)
{
	SessionOptions *session = &order->session;
	char **lists[] = { session->probes,      session->functions, session->call_graphs, session->markers,
		           session->debug_paths, session->command,   session->disabled,    session->channels,
		           session->snapshot_on, session->start_on,  session->stop_on,     order->pids };
	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
		g_strfreev(lists[i]);
	g_array_unref(session->pids);
	g_free(session->folder);
	g_free(order->buffer_size);
	g_free(order->max_size);
	g_free(order->duration);
	g_free(order->min_duration);
	vm_options_clear(&order->vm);
	serving_options_clear(&order->serving);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Order, order_clear)

static bool parse_values(Order *order, GError **error)
{
	SessionOptions *session = &order->session;
	for (char **text = order->pids; text && *text; text++) {
		guint64 number;
		if (!g_ascii_string_to_unsigned(*text, 10, 1, G_MAXINT, &number, NULL))
			return td_fail(error, TD_ERROR_USAGE, "--pid takes a process id, not '%s'", *text);
		int pid = number;
		g_array_append_val(session->pids, pid);
	}
	return quantity_parse(&buffer_size, order->buffer_size, &session->buffer_bytes, error) &&
	       quantity_parse(&max_size, order->max_size, &session->max_bytes, error) &&
	       quantity_parse(&duration, order->duration, &session->duration_ns, error) &&
	       quantity_parse(&min_duration, order->min_duration, &session->min_duration_ns, error);
}

static bool has_serving_option(Order *order)
{
	g_autofree GOptionEntry *entries = serving_option_entries(NULL, &order->serving);
	for (const GOptionEntry *entry = entries; entry->long_name; entry++)
		if (entry->arg == G_OPTION_ARG_NONE ? *(gboolean *)entry->arg_data
		                                    : *(void **)entry->arg_data != NULL)
			return true;
	return false;
}

static const char *find_conflict(Order *order)
{
	const SessionOptions *session = &order->session;
	if (!session->folder || !*session->folder)
		return "name a folder for the trace with -o";
	if (session->from_main && !session->command && !order->vm.shell)
		return "--from-main needs a command after --";
	if (session->all && session->pids->len)
		return "--all records every process; leave out either it or --pid";
	if (session->min_duration_ns && !session->call_graphs)
		return "--min-duration applies to the functions of --call-graph; name some";
	if (session->snapshot_on && !session->flight_recorder)
		return "--snapshot-on needs --flight-recorder";
	if (!session->is_watched && has_serving_option(order))
		return "the options for serving need --serve";
	return NULL;
}

static bool parse_options(Order *order, int *argc, char ***argv, GError **error)
{
	SessionOptions *session = &order->session;
	/* clang-format off */
	const GOptionEntry options[] = {
		{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &session->folder, "The folder for the trace, new or empty", "DIR" },
		{ "probes", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &session->probes,
		  "Record a probe file or a ready set, such as default or profile; 'probes list' has all", "SET|FILE" },
		{ "function", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &session->functions,
		  "Record a function's calls with their arguments and result", "NAME" },
		{ "marker", 0, 0, G_OPTION_ARG_STRING_ARRAY, &session->markers,
		  "Record the markers of this name in drivers, such as 'ring_*'", "NAME" },
		{ "call-graph", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &session->call_graphs,
		  "Record only the entries and returns of functions, such as 'vfs_*'", "PATTERN" },
		{ "min-duration", 0, 0, G_OPTION_ARG_STRING, &order->min_duration,
		  "Leave shorter calls out of the call graph", "TIME" },
		{ "user-caller", 0, 0, G_OPTION_ARG_NONE, &session->user_callers,
		  "Also record where in the program each call came from", NULL },
		{ "debug-info", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &session->debug_paths,
		  "A vmlinux or module with debug information, or a folder of them", "PATH" },
		{ "pid", 0, 0, G_OPTION_ARG_STRING_ARRAY, &order->pids, "Record this process and those it starts", "N" },
		{ "all", 0, 0, G_OPTION_ARG_NONE, &session->all, "Record every process, not only the command's", NULL },
		{ "from-main", 0, 0, G_OPTION_ARG_NONE, &session->from_main,
		  "Start once the command's libraries are loaded", NULL },
		{ "disable", 0, 0, G_OPTION_ARG_STRING_ARRAY, &session->disabled, "Begin with these events switched off", "EVENT" },
		{ "duration", 0, 0, G_OPTION_ARG_STRING, &order->duration, "Stop after this long, such as 10s", "TIME" },
		{ "max-size", 0, 0, G_OPTION_ARG_STRING, &order->max_size, "Stop at this size, such as 500M", "SIZE" },
		{ "start-on", 0, 0, G_OPTION_ARG_STRING_ARRAY, &session->start_on, "Record nothing before this event", "EVENT" },
		{ "stop-on", 0, 0, G_OPTION_ARG_STRING_ARRAY, &session->stop_on, "Stop after this event", "EVENT" },
		{ "flight-recorder", 0, 0, G_OPTION_ARG_NONE, &session->flight_recorder,
		  "Keep the newest events in memory; write them on SIGUSR1, on 'control flush' and at the end", NULL },
		{ "snapshot-on", 0, 0, G_OPTION_ARG_STRING_ARRAY, &session->snapshot_on,
		  "Also write the flight recorder's events after this one", "EVENT" },
		{ "channel", 0, 0, G_OPTION_ARG_STRING_ARRAY, &session->channels,
		  "Give these events buffers of their own", "NAME=EVENT" },
		{ "buffer-size", 0, 0, G_OPTION_ARG_STRING, &order->buffer_size, "For each CPU and channel (4M)", "SIZE" },
		VM_OPTIONS(&order->vm),
		{ "serve", 0, 0, G_OPTION_ARG_NONE, &session->is_watched,
		  "Show the trace in the browser while it is recorded; the options below are for that", NULL },
		{ 0 },
	};
	/* clang-format on */
	g_autofree GOptionEntry *entries = serving_option_entries(options, &order->serving);
	const CliSyntax syntax = {
		.operands = "-o DIR [-- COMMAND...]",
		.summary =
		        "Records what the kernel does for COMMAND, or for every process until Ctrl-C.\n"
		        "An EVENT may hold * and ?. 'tracedeck record control' changes a running recording.",
		.example = "tracedeck record --vm --function do_sys_openat2 -o t -- cat /etc/passwd",
		.options = entries,
	};
	return cli_parse(&syntax, argc, argv, error);
}

static bool parse(Order *order, int argc, char **argv, GError **error)
{
	int option_count = 1;
	while (option_count < argc && !g_str_equal(argv[option_count], "--"))
		option_count++;
	if (option_count + 1 < argc)
		order->session.command = g_strdupv(argv + option_count + 1);

	/* Parsing rearranges its array, and the guest needs the original. */
	g_autofree char **copy = g_new0(char *, option_count + 1);
	char **operands = memcpy(copy, argv, option_count * sizeof *argv);
	if (!parse_options(order, &option_count, &operands, error))
		return false;
	if (option_count > 1)
		return td_fail(error, TD_ERROR_USAGE, "'%s' is not an option; put -- before the command",
		               operands[1]);
	if (!parse_values(order, error) || !vm_options_check(&order->vm, error))
		return false;
	const char *conflict = find_conflict(order);
	return !conflict || td_fail(error, TD_ERROR_USAGE, "%s", conflict);
}

/* Returns the exit status, or -1 with an error. */
static int record_in_guest(const Order *order, char **argv, GError **error)
{
	g_autoptr(Output) output = output_open(order->session.folder, error);
	if (!output)
		return -1;
	output_release_reserve(output);
	/* The folder goes again only if it is still empty. */
	int status = vm_run_tracedeck(&order->vm, argv, order->session.folder, error);
	int ending = status - STATUS_SIGNALLED;
	if (ending == SIGSEGV || ending == SIGBUS || ending == SIGABRT || ending == SIGILL)
		cli_warn("the recorder crashed in the guest (%s); what it had written is kept",
		         g_strsignal(ending));
	return status;
}

static int record(const Order *order, char **argv)
{
	g_autoptr(GError) error = NULL;
	if (vm_wanted(&order->vm)) {
		int status = record_in_guest(order, argv, &error);
		return status < 0 ? cli_fail(error) : status;
	}
	if (!session_record(&order->session, &error))
		return cli_fail(error);
	record_save_programs(order->session.folder);
	return CLI_DONE;
}

static int record_and_serve(const Order *order, char **argv)
{
	g_autofree char *metadata = g_build_filename(order->session.folder, "metadata", NULL);
	/* The recorder refuses a folder that holds a trace, and that one is not to be shown. */
	if (g_file_test(metadata, G_FILE_TEST_EXISTS))
		return record(order, argv);
	RecordServer server;
	int status = record_server_start(&server, &order->serving, order->session.folder);
	if (status != CLI_DONE)
		return status;
	status = record(order, argv);
	record_server_finish(&server, g_file_test(metadata, G_FILE_TEST_EXISTS));
	return status;
}

int cli_record(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	if (argc > 1 && g_str_equal(argv[1], "control"))
		return record_control(argc - 1, argv + 1, &error) ? CLI_DONE : cli_fail(error);

	g_auto(Order) order = {
		.session = { .pids = g_array_new(false, false, sizeof(int)),
		             .buffer_bytes = 4 * MIB,
		             .warn = cli_warn,
		             .inform = cli_inform,
		             .progress = cli_progress },
		.vm.warn = cli_warn,
	};
	if (!parse(&order, argc, argv, &error))
		return cli_fail(error);
	bool is_in_guest = order.vm.enabled && !vm_wanted(&order.vm);
	return order.session.is_watched && !is_in_guest ? record_and_serve(&order, argv)
	                                                : record(&order, argv);
}
