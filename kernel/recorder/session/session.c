#include "recorder/session/session.h"

#include "recorder/markers/markers.h"
#include "recorder/session/command.h"
#include "recorder/session/control.h"
#include "recorder/session/drain.h"
#include "recorder/session/points.h"
#include "recorder/session/status.h"
#include "recorder/session/summary.h"
#include "recorder/session/symbol_file.h"

#include <glib-unix.h>
#include <sys/signalfd.h>

enum {
	/* Every stream moves on this often, events or not, so that a growing trace can be merged. */
	TICK_MS = 250,
	WATCHED_TICK_MS = 100,
	TICKS_PER_SYMBOLS = 4,
	STATUS_PACKETS = 16,
};

typedef struct {
	const SessionOptions *options;
	Output *output;
	Command *command;
	Points *points;
	Catalog *catalog;
	Device *device;
	Markers *markers;
	Drain *drain;
	SymbolFile *symbols;
	Control *control;

	GArray *descriptors; /* watched, and ours to close */
	guint awaited;       /* processes whose end ends the recording */
	unsigned ticks;
	uint64_t missed;
	struct td_status status;
	bool started;
	bool ending;
	enum td_reason end_reason;
	GError *failure;
} Session;

static void session_clear(Session *session)
{
	while (g_source_remove_by_user_data(session))
		;
	for (guint i = 0; i < session->descriptors->len; i++)
		close(g_array_index(session->descriptors, int, i));
	g_array_unref(session->descriptors);
	control_free(session->control);
	symbol_file_free(session->symbols);
	drain_free(session->drain);
	markers_free(session->markers);
	device_hang_up(session->device);
	/* The command's descriptor for markers holds on to the module. */
	command_free(session->command);
	device_close(session->device);
	catalog_free(session->catalog);
	points_free(session->points);
	output_free(session->output);
	g_clear_error(&session->failure);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

static void end(Session *session, enum td_reason reason)
{
	if (!session->ending)
		session->end_reason = reason;
	session->ending = true;
}

/* Takes the error. The trace gets its last words in the space that was set aside for them. */
static void fail(Session *session, GError *error)
{
	if (session->failure) {
		g_error_free(error);
		return;
	}
	session->failure = error;
	status_error(session->device, error->message);
	drain_give_up(session->drain);
	output_release_reserve(session->output);
	end(session, TD_BY_ERROR);
}

static void write_out(void *data)
{
	Session *session = data;
	GError *error = NULL;
	device_must(session->device, TD_STATUS, (uintptr_t)&session->status);
	if (!markers_serve(session->markers, &error) || !catalog_save(session->catalog, &error))
		fail(session, g_steal_pointer(&error));
	if (!drain_run(session->drain, &error))
		fail(session, error);
}

static void flush(Session *session)
{
	device_must(session->device, TD_FLUSH, 0);
	write_out(session);
}

static void save_symbols(Session *session)
{
	GError *error = NULL;
	if (!symbol_file_save(session->symbols, &error))
		fail(session, error);
}

/* Writes all that is in memory, a flight recorder's buffers too. */
static void take_snapshot(Session *session, enum td_reason reason)
{
	status_flush(session->device, reason);
	device_must(session->device, TD_FREEZE, true);
	flush(session);
	device_must(session->device, TD_FREEZE, false);
	save_symbols(session);
}

static gboolean on_duration(void *session)
{
	end(session, TD_BY_DURATION);
	return G_SOURCE_REMOVE;
}

static void note_followed(Session *session, int pid)
{
	g_autofree char *subject = g_strdup_printf("%d", pid);
	status_filter(session->device, control_verbs[CONTROL_ADD_PID], subject);
}

static void on_started(Session *session)
{
	const SessionOptions *options = session->options;
	session->started = true;
	if (options->duration_ns)
		g_timeout_add((options->duration_ns + 999999) / 1000000, on_duration, session);
	if (session->command && command_pid(session->command))
		note_followed(session, command_pid(session->command));
	for (guint i = 0; i < options->pids->len; i++)
		note_followed(session, g_array_index(options->pids, int, i));
	points_fire(session->points, POINT_START, write_out, session);
}

/* Acts on the status that the last write_out() fetched. */
static void follow_module(Session *session)
{
	if (!session->started && session->status.state != TD_WAITING)
		on_started(session);
	if (session->status.snapshot_wanted)
		take_snapshot(session, TD_BY_EVENT);
	if (session->status.state == TD_STOPPED)
		end(session, session->status.stop_reason);
}

static gboolean on_module(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *session)
{
	write_out(session);
	follow_module(session);
	return G_SOURCE_CONTINUE;
}

static Summary summarise(const Session *session)
{
	return (Summary){ .totals = drain_totals(session->drain),
		          .missed = session->missed,
		          .unbuffered = session->status.unbuffered_events,
		          .started = session->started,
		          .end_reason = session->end_reason };
}

static gboolean on_tick(void *data)
{
	Session *session = data;
	session->missed = points_report_missed(session->points);
	device_must(session->device, TD_FLUSH, 0);
	/* Before the events, so that a viewer can name their addresses. */
	if (session->options->is_watched || ++session->ticks % TICKS_PER_SYMBOLS == 0)
		save_symbols(session);
	write_out(session);
	follow_module(session);
	/* With a command, the terminal is the command's. */
	if (!session->command) {
		Summary summary = summarise(session);
		g_autofree char *line = summary_so_far(&summary);
		session->options->progress(line);
	}
	return G_SOURCE_CONTINUE;
}

static gboolean on_signal(int fd, G_GNUC_UNUSED GIOCondition condition, void *session)
{
	struct signalfd_siginfo received;
	if (read(fd, &received, sizeof received) != sizeof received)
		return G_SOURCE_CONTINUE;
	if (received.ssi_signo == SIGUSR1)
		take_snapshot(session, TD_BY_SIGNAL);
	else if (received.ssi_signo != SIGPIPE && received.ssi_signo != SIGXFSZ)
		end(session, TD_BY_SIGNAL);
	return G_SOURCE_CONTINUE;
}

static gboolean on_process_end(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *data)
{
	Session *session = data;
	g_autofree char *complaint = session->command ? command_reap(session->command) : NULL;
	if (complaint && !session->ending)
		session->options->warn("%s", complaint);
	if (--session->awaited == 0)
		end(session, TD_BY_EXIT);
	return G_SOURCE_REMOVE;
}

static bool change_filter(Session *session, ControlVerb verb, const char *subject, GError **error)
{
	if (verb == CONTROL_ENABLE || verb == CONTROL_DISABLE)
		return catalog_switch(session->catalog, subject, verb == CONTROL_ENABLE, error);
	guint64 pid;
	if (!g_ascii_string_to_unsigned(subject, 10, 1, G_MAXINT, &pid, NULL))
		return td_fail(error, TD_ERROR_USAGE, "%s takes a process id, not '%s'", control_verbs[verb],
		               subject);
	return device_follow(session->device, pid, verb == CONTROL_ADD_PID, error);
}

static char *on_control(void *data, ControlVerb verb, const char *subject, GError **error)
{
	Session *session = data;
	if (verb == CONTROL_STATUS) {
		Summary summary = summarise(session);
		return summary_so_far(&summary);
	}
	if (verb == CONTROL_FLUSH)
		take_snapshot(session, TD_BY_REQUEST);
	else if (verb == CONTROL_STOP)
		end(session, TD_BY_REQUEST);
	else if (change_filter(session, verb, subject, error))
		status_filter(session->device, control_verbs[verb], subject);
	else
		return NULL;
	return g_strdup("");
}

static void watch(Session *session, int fd, GUnixFDSourceFunc handler)
{
	g_array_append_val(session->descriptors, fd);
	g_unix_fd_add(fd, G_IO_IN, handler, session);
}

static bool catch_signals(Session *session, sigset_t *earlier_mask, GError **error)
{
	static const int caught[] = { SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGPIPE, SIGXFSZ };
	sigset_t mask;
	sigemptyset(&mask);
	for (size_t i = 0; i < G_N_ELEMENTS(caught); i++) {
		struct sigaction action;
		/* nohup means it. */
		if (caught[i] != SIGHUP || sigaction(SIGHUP, NULL, &action) != 0 ||
		    action.sa_handler != SIG_IGN)
			sigaddset(&mask, caught[i]);
	}
	sigprocmask(SIG_BLOCK, &mask, earlier_mask);
	int fd = signalfd(-1, &mask, SFD_CLOEXEC);
	if (fd < 0)
		return td_fail_errno(error, "cannot watch for signals");
	watch(session, fd, on_signal);
	return true;
}

static bool follow(Session *session, int pid, bool awaited, GError **error)
{
	if (!device_follow(session->device, pid, true, error))
		return false;
	int fd = awaited ? process_watch(pid) : -1;
	if (fd >= 0)
		watch(session, fd, on_process_end);
	session->awaited += awaited;
	return true;
}

static bool choose_processes(Session *session, const sigset_t *command_mask, GError **error)
{
	const SessionOptions *options = session->options;
	for (guint i = 0; i < options->pids->len; i++)
		if (!follow(session, g_array_index(options->pids, int, i), !session->command, error))
			return false;
	return !session->command ||
	       (command_start(session->command, options->from_main, command_mask, error) &&
	        follow(session, command_pid(session->command), true, error));
}

static struct td_setup setup_for(const SessionOptions *options, unsigned channel_count)
{
	struct td_setup setup = {
		.channel_count = channel_count,
		.max_bytes = options->max_bytes,
		.follow_all = options->all || (!options->command && options->pids->len == 0),
	};
	unsigned packets = TD_MIN_PACKETS;
	while ((uint64_t)packets * TD_PACKET_BYTES < options->buffer_bytes)
		packets *= 2;
	for (unsigned channel = 0; channel < channel_count; channel++)
		setup.channels[channel] = (struct td_channel_setup){ packets, options->flight_recorder };
	setup.channels[TD_STATUS_CHANNEL] = (struct td_channel_setup){ STATUS_PACKETS, false };
	return setup;
}

static int declare_marker(const PlanEvent *event, void *catalog, GError **error)
{
	/* Or an unprivileged command could pass its words off as the kernel's, and pull its triggers. */
	if (catalog_is_taken(catalog, event->name)) {
		td_fail(error, TD_ERROR_INPUT, "a probe's event has that name; choose another");
		return -1;
	}
	return catalog_add(catalog, event, CATALOG_USUAL_CHANNEL, error);
}

static bool start_markers(Session *session, GError **error)
{
	session->markers = markers_new(session->device->fd, session->options->markers, declare_marker,
	                               session->catalog, error);
	if (session->markers && session->command)
		command_inherit(session->command, markers_descriptor(session->markers),
		                TRACEDECK_MARK_VARIABLE);
	return session->markers != NULL;
}

static bool describe_trace(Session *session, GError **error)
{
	g_autofree char *text = plan_dictionary(points_get_plan(session->points));
	g_autoptr(GString) dictionary = g_string_new(text);
	return catalog_save(session->catalog, error) && status_save_dictionary(session->output, error) &&
	       output_save(session->output, "dictionary/probes.xml", dictionary, error);
}

/* Everything that can be refused without the module. */
static bool plan(Session *session, GError **error)
{
	const SessionOptions *options = session->options;
	if (!device_check_user(error))
		return false;
	session->output = output_open(options->folder, error);
	if (!session->output)
		return false;
	session->command = options->command ? command_new(options->command, error) : NULL;
	if (options->command && !session->command)
		return false;
	session->points = points_plan(options, error);
	if (session->points)
		session->catalog = catalog_new(options, points_get_plan(session->points), error);
	return session->catalog != NULL;
}

static bool prepare(Session *session, GError **error)
{
	struct td_setup setup = setup_for(session->options, catalog_channels(session->catalog)->len);
	sigset_t command_mask;
	session->device = device_open(error);
	if (!session->device || !catch_signals(session, &command_mask, error) ||
	    !device_setup(session->device, &setup, error) ||
	    !catalog_open(session->catalog, session->device, session->output, setup.clock_offset_ns, error) ||
	    !points_attach(session->points, session->device, session->catalog, error) ||
	    !start_markers(session, error) || !catalog_check_patterns(session->catalog, error) ||
	    !describe_trace(session, error) || !choose_processes(session, &command_mask, error))
		return false;

	g_autoptr(GError) no_control = NULL;
	session->control = control_listen(on_control, session, &no_control);
	if (!session->control)
		session->options->warn("%s", no_control->message);
	session->symbols = symbol_file_new(session->device, session->output);
	/* The trace begins now, not before the probes were attached. */
	device_must(session->device, TD_STATUS, (uintptr_t)&session->status);
	setup.now_ns = session->status.now_ns;
	session->drain = drain_new(session->device, session->output, session->catalog, &setup, error);
	return session->drain != NULL;
}

static void run(Session *session)
{
	output_keep(session->output);
	g_unix_fd_add(session->device->fd, G_IO_IN, on_module, session);
	g_timeout_add(session->options->is_watched ? WATCHED_TICK_MS : TICK_MS, on_tick, session);
	device_must(session->device, TD_START, session->options->start_on ? TD_WAITING : TD_RECORDING);
	write_out(session);
	follow_module(session);
	if (session->command)
		command_release(session->command);
	else
		session->options->inform("Recording. Press Ctrl-C to stop.");
	while (!session->ending)
		g_main_context_iteration(NULL, true);
}

static void finish(Session *session)
{
	write_out(session);
	follow_module(session);
	if (session->started && !session->failure && session->end_reason != TD_BY_SIZE)
		points_fire(session->points, POINT_END, write_out, session);
	session->missed = points_report_missed(session->points);
	device_must(session->device, TD_STOP, session->end_reason);
	session->missed = points_report_missed(session->points);

	output_release_reserve(session->output);
	device_must(session->device, TD_FREEZE, true);
	flush(session);
	/* A buffer that was full had no room for the packet that tells of its last losses. */
	flush(session);
	save_symbols(session);
	catalog_prune(session->catalog);
	GError *error = NULL;
	if (!drain_finish(session->drain, session->status.now_ns, &error))
		fail(session, error);
}

bool session_record(const SessionOptions *options, GError **error)
{
	g_auto(Session) session = { .options = options,
		                    .descriptors = g_array_new(false, false, sizeof(int)) };
	if (!plan(&session, error) || !prepare(&session, error))
		return false;
	run(&session);
	finish(&session);

	options->progress(NULL);
	points_warn_of_absent(session.points);
	markers_warn(session.markers, options->warn);
	Summary summary = summarise(&session);
	summary_tell(&summary, options);
	if (!session.failure)
		return true;
	g_propagate_error(error, g_steal_pointer(&session.failure));
	return false;
}
