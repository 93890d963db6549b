#include "base/cleanup.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/trace.h"
#include "ingest/verify.h"
#include "query/format.h"
#include "query/summary.h"

#include <inttypes.h>

static void append_line(GString *out, const char *label, const char *text)
{
	if (!text)
		return;
	g_string_append_printf(out, "%-10s", label);
	text_append_visible(out, text);
	g_string_append_c(out, '\n');
}

static void append_time(GString *out, const char *label, int64_t time_ns)
{
	g_string_append_printf(out, "%-10s", label);
	format_seconds(out, time_ns);
	g_string_append(out, " s\n");
}

static void print_text(const Store *store, const json_t *summary)
{
	g_autoptr(GString) out = g_string_new(NULL);
	append_line(out, "ID", store_trace_id(store));
	append_line(out, "Reader", store_reader(store));
	append_line(out, "Tracer", json_get_text(summary, "tracer"));
	append_line(out, "Kernel", json_get_text(summary, "kernel"));
	if (json_is_true(json_object_get(summary, "emulated")))
		append_line(out, "Emulated", "yes, so its timings are not those of real hardware");
	g_string_append_printf(out,
	                       "Events    %" PRIu64 "\nLost      %" PRIu64 "\nStreams   %u\nCPUs      %d\n",
	                       store_event_count(store), store_lost_event_count(store),
	                       store_stream_count(store), store_cpu_count(store));
	if (store_begin_ns(store) != TIME_NONE) {
		append_time(out, "Begin", store_begin_ns(store));
		append_time(out, "End", store_end_ns(store));
		append_time(out, "Duration",
		            (int64_t)((uint64_t)store_end_ns(store) - (uint64_t)store_begin_ns(store)));
	}

	const json_t *differences = json_object_get(summary, "differences");
	if (differences)
		append_line(out, "Verified",
		            json_array_size(differences) ? "no" : "both readers give the same events");
	for (size_t i = 0; i < json_array_size(differences); i++)
		append_line(out, "", json_string_value(json_array_get(differences, i)));

	const json_t *classes = json_object_get(summary, "classes");
	for (size_t i = 0; i < json_array_size(classes); i++) {
		const json_t *class = json_array_get(classes, i);
		g_string_append_printf(out, "%s%9lld ", i == 0 ? "\n" : "",
		                       json_integer_value(json_object_get(class, "count")));
		const json_t *name = json_object_get(class, "name");
		text_append_terminal(out, json_string_value(name), json_string_length(name));
		g_string_append_c(out, '\n');
	}
	fputs(out->str, stdout);
}

static bool show_verifying(G_GNUC_UNUSED const Store *snapshot, double fraction, G_GNUC_UNUSED void *data)
{
	g_autofree char *line = g_strdup_printf("Reading with each reader: %.0f%%", fraction * 100);
	cli_progress(line);
	return true;
}

static bool add_verification(const TraceFiles *files, json_t *summary, GError **error)
{
	g_autoptr(GPtrArray) differences = verify_readers(files, show_verifying, NULL, error);
	cli_progress(NULL);
	if (!differences)
		return false;
	json_t *list = json_array();
	for (unsigned i = 0; i < differences->len; i++)
		json_array_append_new(list, text_to_json(differences->pdata[i]));
	json_object_set_new(summary, "differences", list);
	return true;
}

static bool run(int argc, char **argv, const char *format, bool verifies, GError **error)
{
	bool as_json;
	ReaderChoice reader;
	g_autoptr(TraceFiles) files =
	        cli_wants_json(format, &as_json, error) ? cli_find_trace(argc, argv, &reader, error) : NULL;
	g_autoptr(Store) store = files ? cli_index_trace(files, reader, error) : NULL;
	if (!store)
		return false;
	g_autoptr(json_t) summary = summary_full(store);
	if (verifies && !add_verification(files, summary, error))
		return false;
	if (as_json)
		cli_print_json(summary, JSON_INDENT(2));
	else
		print_text(store, summary);
	fflush(stdout);
	return json_array_size(json_object_get(summary, "differences")) == 0 ||
	       td_fail(error, TD_ERROR_INPUT,
	               "the two readers do not agree on this trace; the summary says how");
}

int cli_info(int argc, char **argv)
{
	g_autofree char *format_name = NULL;
	gboolean verifies = false;
	const GOptionEntry options[] = {
		{ "format", 0, 0, G_OPTION_ARG_STRING, &format_name, "text (the default) or json", "FORMAT" },
		{ "verify", 0, 0, G_OPTION_ARG_NONE, &verifies,
		  "Read the trace with both readers, and fail if they differ", NULL },
		G_OPTION_ENTRY_NULL,
	};
	const CliSyntax syntax = {
		"TRACE", "Summarises a trace: its span, its losses and how many events of each kind it has.",
		"tracedeck info samples/lttng-pipeline --format json", options
	};
	g_autoptr(GError) error = NULL;
	return cli_parse(&syntax, &argc, &argv, &error) && run(argc, argv, format_name, verifies, &error)
	               ? CLI_DONE
	               : cli_fail(error);
}
