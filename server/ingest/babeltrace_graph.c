#include "ingest/babeltrace.h"

#include <stdio.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(bt_value, bt_value_put_ref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bt_query_executor, bt_query_executor_put_ref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bt_component_class_sink, bt_component_class_sink_put_ref)

typedef struct {
	const bt_component_class_source *ctf;
	bt_graph *graph;
	GPtrArray *ports, *problems;
	ServeStreams serve;
	void *data;
} Run;

char *babeltrace_take_error(void)
{
	const bt_error *error = bt_current_thread_take_error();
	if (!error)
		return g_strdup("libbabeltrace2 gave no reason");
	const char *cause = bt_error_cause_get_message(bt_error_borrow_cause_by_index(error, 0));
	/* What follows the colon is a dump of addresses and internal state. */
	const char *details = strstr(cause, ": ");
	char *phrase = g_utf8_make_valid(cause, details && strchr(details, '=') ? details - cause : -1);
	if (g_str_has_suffix(phrase, "."))
		phrase[strlen(phrase) - 1] = '\0';
	bt_error_release(error);
	return phrase;
}

/* The library names the line or the file at fault only in its log, which is our standard error. */
static char *find_in_log(off_t log_start, const char *pattern)
{
	char log[16384];
	ssize_t size = pread(STDERR_FILENO, log, sizeof log - 1, log_start);
	log[MAX(size, 0)] = '\0';
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	return g_regex_match(regex, log, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool is_ctf2(const char *folder)
{
	g_autofree char *path = g_build_filename(folder, "metadata", NULL);
	g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
	size_t size = file ? MIN(g_mapped_file_get_length(file), 4096) : 0;
	return size && memmem(g_mapped_file_get_contents(file), size, "\"preamble\"", 10);
}

static char *describe_problem(const char *folder, off_t log_start)
{
	g_autofree char *cause = babeltrace_take_error();
	if (!BABELTRACE_READS_CTF2 && is_ctf2(folder))
		return g_strdup_printf("%s is a CTF 2 trace, which libbabeltrace2 reads only from version "
		                       "2.1 on; use the direct reader",
		                       folder);

	g_autofree char *stream = find_in_log(log_start, "Cannot add stream file `(.*)` to");
	if (stream && strstr(cause, "Cannot convert clock cycles"))
		return g_strdup_printf(
		        "the times of %s do not fit 64 bits of nanoseconds; correct the clock's "
		        "offset or frequency in %s/metadata",
		        stream, folder);
	if (stream)
		return g_strdup_printf("cannot read %s as a stream (%s); if it is not one, move it out of "
		                       "the trace's folder",
		                       stream, cause);

	g_autofree char *fault =
	        find_in_log(log_start, "/META\\S* \\S+ (?:\\[\\w+\\] )?(.*?)(?:\\.|: [\\w-]+=.*)?$");
	if (fault)
		return g_strdup_printf("cannot read %s/metadata (%s); mend that file or copy the trace again",
		                       folder, fault);
	return g_strdup_printf("cannot read the trace %s (%s); check that its metadata and streams are whole",
	                       folder, cause);
}

/* The chunks of a rotated trace share a UUID and must be read as one. NULL if it has none. */
static char *group_of(const Run *run, const char *folder)
{
	g_autoptr(bt_value) parameters = bt_value_map_create();
	bt_value_map_insert_string_entry(parameters, "type", "directory");
	bt_value_map_insert_string_entry(parameters, "input", folder);
	g_autoptr(bt_query_executor) query =
	        bt_query_executor_create(bt_component_class_source_as_component_class_const(run->ctf),
	                                 "babeltrace.support-info", parameters);
	const bt_value *result = NULL;
	if (bt_query_executor_query(query, &result) != BT_QUERY_EXECUTOR_QUERY_STATUS_OK) {
		bt_current_thread_clear_error();
		return NULL;
	}
	const bt_value *group =
	        bt_value_is_map(result) ? bt_value_map_borrow_entry_value_const(result, "group") : NULL;
	char *name = group && bt_value_is_string(group) ? g_strdup(bt_value_string_get(group)) : NULL;
	bt_value_put_ref(result);
	return name;
}

/* Adds a source for folder first and the later ones of its group. */
static void add_source(Run *run, const GPtrArray *folders, char **groups, unsigned first)
{
	g_autoptr(bt_value) parameters = bt_value_map_create();
	bt_value *inputs;
	bt_value_map_insert_empty_array_entry(parameters, "inputs", &inputs);
	for (unsigned i = 0; i < folders->len; i++) {
		if (i != first && (!groups[first] || g_strcmp0(groups[i], groups[first]) != 0))
			continue;
		if (i < first)
			return;
		bt_value_array_append_string_element(inputs, folders->pdata[i]);
	}

	g_autofree char *name = g_strdup_printf("source%u", first);
	off_t log_start = lseek(STDERR_FILENO, 0, SEEK_CUR);
	const bt_component_source *source;
	if (bt_graph_add_source_component(run->graph, run->ctf, name, parameters, BT_LOGGING_LEVEL_ERROR,
	                                  &source) != BT_GRAPH_ADD_COMPONENT_STATUS_OK) {
		g_ptr_array_add(run->problems, describe_problem(folders->pdata[first], log_start));
		/* A failed component leaves the graph unusable. */
		g_clear_pointer(&run->graph, bt_graph_put_ref);
		return;
	}
	for (uint64_t i = 0; i < bt_component_source_get_output_port_count(source); i++)
		g_ptr_array_add(run->ports,
		                (void *)bt_component_source_borrow_output_port_by_index_const(source, i));
}

static void add_sources(Run *run, const GPtrArray *folders)
{
	g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);
	for (unsigned i = 0; i < folders->len; i++)
		g_ptr_array_add(groups, folders->len > 1 ? group_of(run, folders->pdata[i]) : NULL);

	g_autofree bool *failed = g_new0(bool, folders->len);
	while (!run->graph) {
		run->graph = bt_graph_create(BABELTRACE_READS_CTF2 ? 1 : 0);
		g_ptr_array_set_size(run->ports, 0);
		for (unsigned i = 0; run->graph && i < folders->len; i++) {
			if (!failed[i])
				add_source(run, folders, (char **)groups->pdata, i);
			failed[i] |= !run->graph;
		}
	}
}

static bt_component_class_initialize_method_status
initialize_sink(bt_self_component_sink *self,
                G_GNUC_UNUSED bt_self_component_sink_configuration *configuration,
                G_GNUC_UNUSED const bt_value *parameters, void *data)
{
	const Run *run = data;
	bt_self_component_set_data(bt_self_component_sink_as_self_component(self), data);
	for (unsigned i = 0; i < run->ports->len; i++) {
		g_autofree char *name = g_strdup_printf("in%u", i);
		if (bt_self_component_sink_add_input_port(self, name, NULL, NULL) !=
		    BT_SELF_COMPONENT_ADD_PORT_STATUS_OK)
			return BT_COMPONENT_CLASS_INITIALIZE_METHOD_STATUS_ERROR;
	}
	return BT_COMPONENT_CLASS_INITIALIZE_METHOD_STATUS_OK;
}

static bt_component_class_sink_consume_method_status consume(bt_self_component_sink *self)
{
	const Run *run = bt_self_component_get_data(bt_self_component_sink_as_self_component(self));
	g_autoptr(GPtrArray) streams =
	        g_ptr_array_new_with_free_func((GDestroyNotify)bt_message_iterator_put_ref);
	for (unsigned i = 0; i < run->ports->len; i++) {
		bt_message_iterator *stream;
		if (bt_message_iterator_create_from_sink_component(
		            self, bt_self_component_sink_borrow_input_port_by_index(self, i), &stream) !=
		    BT_MESSAGE_ITERATOR_CREATE_FROM_SINK_COMPONENT_STATUS_OK)
			return BT_COMPONENT_CLASS_SINK_CONSUME_METHOD_STATUS_ERROR;
		g_ptr_array_add(streams, stream);
	}
	run->serve((bt_message_iterator **)streams->pdata, streams->len, run->problems, run->data);
	return BT_COMPONENT_CLASS_SINK_CONSUME_METHOD_STATUS_END;
}

static bool run_sink(Run *run)
{
	g_autoptr(bt_component_class_sink) class = bt_component_class_sink_create("index", consume);
	bt_component_class_sink_set_initialize_method(class, initialize_sink);
	const bt_component_sink *sink;
	if (bt_graph_add_sink_component_with_initialize_method_data(run->graph, class, "sink", NULL, run,
	                                                            BT_LOGGING_LEVEL_NONE, &sink) !=
	    BT_GRAPH_ADD_COMPONENT_STATUS_OK)
		return false;
	for (unsigned i = 0; i < run->ports->len; i++)
		if (bt_graph_connect_ports(run->graph, run->ports->pdata[i],
		                           bt_component_sink_borrow_input_port_by_index_const(sink, i),
		                           NULL) != BT_GRAPH_CONNECT_PORTS_STATUS_OK)
			return false;
	return bt_graph_run(run->graph) == BT_GRAPH_RUN_STATUS_OK;
}

/* Ends the worker if the plugin is missing. It is never unloaded. */
static const bt_component_class_source *ctf_source_class(const char *name)
{
	static const bt_plugin *plugin;
	g_setenv("BABELTRACE_PLUGIN_CTF_METADATA_LOG_LEVEL", "ERROR", true);
	g_setenv("BABELTRACE_TERM_COLOR", "NEVER", true);
	if (!plugin && bt_plugin_find("ctf", BT_TRUE, BT_FALSE, BT_TRUE, BT_TRUE, BT_FALSE, &plugin) !=
	                       BT_PLUGIN_FIND_STATUS_OK) {
		fputs("its ctf plugin is missing; install the package babeltrace2\n", stderr);
		_exit(1);
	}
	return bt_plugin_borrow_source_component_class_by_name_const(plugin, name);
}

bool babeltrace_graph_run(const GPtrArray *folders, ServeStreams serve, void *data)
{
	g_autoptr(GPtrArray) ports = g_ptr_array_new();
	g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
	Run run = { ctf_source_class("fs"), NULL, ports, problems, serve, data };
	add_sources(&run, folders);
	bool done = run_sink(&run);
	if (!done) {
		g_autofree char *cause = babeltrace_take_error();
		fprintf(stderr, "%s\n", cause);
	}
	bt_graph_put_ref(run.graph);
	return done;
}

void babeltrace_graph_run_live(const char *address, ServeStreams serve, void *data)
{
	g_autoptr(bt_value) parameters = bt_value_map_create();
	bt_value *inputs;
	bt_value_map_insert_empty_array_entry(parameters, "inputs", &inputs);
	bt_value_array_append_string_element(inputs, address);
	bt_value_map_insert_string_entry(parameters, "session-not-found-action", "end");

	g_autoptr(GPtrArray) ports = g_ptr_array_new();
	Run run = { ctf_source_class("lttng-live"),
		    bt_graph_create(BABELTRACE_READS_CTF2),
		    ports,
		    NULL,
		    serve,
		    data };
	const bt_component_source *source;
	if (bt_graph_add_source_component(run.graph, run.ctf, "live", parameters, BT_LOGGING_LEVEL_ERROR,
	                                  &source) == BT_GRAPH_ADD_COMPONENT_STATUS_OK) {
		g_ptr_array_add(ports,
		                (void *)bt_component_source_borrow_output_port_by_index_const(source, 0));
		run_sink(&run);
	}
	bt_current_thread_clear_error();
	bt_graph_put_ref(run.graph);
}

char **babeltrace_graph_list_sessions(const char *relay, char **cause)
{
	g_autoptr(bt_value) parameters = bt_value_map_create();
	bt_value_map_insert_string_entry(parameters, "url", relay);
	g_autoptr(bt_query_executor) query = bt_query_executor_create(
	        bt_component_class_source_as_component_class_const(ctf_source_class("lttng-live")),
	        "sessions", parameters);
	const bt_value *sessions = NULL;
	if (bt_query_executor_query(query, &sessions) != BT_QUERY_EXECUTOR_QUERY_STATUS_OK) {
		*cause = babeltrace_take_error();
		return NULL;
	}
	g_autoptr(GStrvBuilder) addresses = g_strv_builder_new();
	for (uint64_t i = 0; i < bt_value_array_get_length(sessions); i++) {
		const bt_value *session = bt_value_array_borrow_element_by_index_const(sessions, i);
		g_strv_builder_add(addresses, bt_value_string_get(
		                                      bt_value_map_borrow_entry_value_const(session, "url")));
	}
	bt_value_put_ref(sessions);
	return g_strv_builder_end(addresses);
}
