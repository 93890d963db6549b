#include "recorder/session/points.h"

#include "recorder/session/status.h"

#include <errno.h>
#include <signal.h>

enum {
	CALLS_IN_ALL = 32768,
	FEWEST_CALLS = 64,
	NAMES_SHOWN = 3
};

struct Points {
	const SessionOptions *options;
	Plan *plan;
	const GPtrArray *all; /* a point's id is its index */
	guint first_call_graph;
	guint max_calls;
	Device *device;
	bool *accepted;
	struct td_point_report *reports;
};

static bool add_each(Plan *plan, bool (*add)(Plan *, const char *, GError **), char **names, GError **error)
{
	for (; names && *names; names++)
		if (!add(plan, *names, error))
			return false;
	return true;
}

Points *points_plan(const SessionOptions *options, GError **error)
{
	KernelFiles files = { .debug_paths = (const char *const *)options->debug_paths };
	g_autoptr(Points) points = g_new0(Points, 1);
	Plan *plan = points->plan = plan_new(&files);
	points->options = options;
	if (options->user_callers)
		plan_want_user_callers(plan);

	bool names_none =
	        !options->probes && !options->functions && !options->call_graphs && !options->markers;
	if ((names_none && !plan_add_probes(plan, "default", error)) ||
	    !add_each(plan, plan_add_probes, options->probes, error) ||
	    !add_each(plan, plan_add_function, options->functions, error))
		return NULL;
	points->first_call_graph = plan_points(plan)->len;
	if (!add_each(plan, plan_add_calls, options->call_graphs, error))
		return NULL;

	points->all = plan_points(plan);
	if (points->all->len > TD_MAX_POINTS) {
		td_fail(error, TD_ERROR_LIMIT,
		        "%u probes are more than the limit of %d; narrow the wildcards", points->all->len,
		        TD_MAX_POINTS);
		return NULL;
	}
	const GPtrArray *warnings = plan_warnings(plan);
	for (guint i = 0; i < warnings->len; i++)
		options->warn("%s", (const char *)warnings->pdata[i]);
	return g_steal_pointer(&points);
}

void points_free(Points *points)
{
	if (!points)
		return;
	plan_free(points->plan);
	g_free(points->accepted);
	g_free(points->reports);
	g_free(points);
}

const Plan *points_get_plan(const Points *points)
{
	return points->plan;
}

static const char *name_of(const PlanPoint *point)
{
	if (point->symbol)
		return point->symbol;
	return point->events->len ? ((const PlanEvent *)point->events->pdata[0])->name : point->origin;
}

static bool is_in_function(const PlanPoint *point)
{
	return point->kind == POINT_FUNCTION || point->kind == POINT_OFFSET;
}

static bool runs_on_request(const PlanPoint *point)
{
	return point->kind == POINT_START || point->kind == POINT_END;
}

static enum td_point_kind kind_of(const PlanPoint *point)
{
	static const enum td_point_kind kinds[] = {
		[POINT_FUNCTION] = TD_POINT_FUNCTION,     [POINT_OFFSET] = TD_POINT_OFFSET,
		[POINT_TRACEPOINT] = TD_POINT_TRACEPOINT, [POINT_SYSCALL] = TD_POINT_SYSCALL,
		[POINT_TIMER] = TD_POINT_TIMER,
	};
	if (runs_on_request(point))
		return point->each_thread ? TD_POINT_EACH_THREAD : TD_POINT_ONCE;
	return kinds[point->kind];
}

/* Without the recorder's own switches, the trace would show others running in its time. */
static enum td_scope scope_of(const PlanPoint *point)
{
	if (!point->system_wide)
		return TD_SCOPE_FOLLOWED;
	bool schedules = point->kind == POINT_TRACEPOINT && g_str_has_prefix(point->symbol, "sched_");
	return schedules ? TD_SCOPE_ALL : TD_SCOPE_ALL_BUT_RECORDER;
}

static struct td_code code_of(const GArray *program)
{
	return program ? (struct td_code){ (uintptr_t)program->data, program->len } : (struct td_code){ 0 };
}

static void describe(const Points *points, guint id, struct td_point_request *request)
{
	const PlanPoint *point = points->all->pdata[id];
	*request = (struct td_point_request){
		.id = id,
		.kind = kind_of(point),
		.scope = scope_of(point),
		.flags = point->optional && point->kind == POINT_FUNCTION ? TD_POINT_TRACEABLE : 0,
		.address = point->address,
		.offset = point->offset,
		.period_ns = point->period_ns,
		.min_duration_ns = id >= points->first_call_graph ? points->options->min_duration_ns : 0,
		.syscall = point->syscall_number == PLAN_OTHER_SYSCALLS ? TD_OTHER_SYSCALLS
		                                                        : point->syscall_number,
		.input_count = point->input_count,
		.saved_count = point->saved_count,
		.max_calls = points->max_calls,
		.prologue = code_of(point->prologue),
	};
	g_strlcpy(request->symbol, point->symbol ? point->symbol : "", sizeof request->symbol);
	if (!point->module)
		return;
	g_strlcpy(request->module, point->module, sizeof request->module);
	g_strdelimit(request->module, "-", '_');
	g_autofree char *loaded = g_build_filename("/sys/module", request->module, NULL);
	if (!g_file_test(loaded, G_FILE_TEST_EXISTS))
		request->flags |= TD_POINT_MAY_WAIT;
}

/* The module writes an event that has marks with the next id. */
static bool declare_marked_class(const PlanEvent *event, int channel, Catalog *catalog, GError **error)
{
	PlanEvent marked = *event;
	marked.fields_tsdl = event->marked_fields_tsdl;
	int id = catalog_add(catalog, &marked, channel, error);
	/* The module does not note the occurrence of what it writes on request. */
	if (id >= 0 && channel != TD_STATUS_CHANNEL)
		catalog_make_optional(catalog, id);
	return id >= 0;
}

static GArray *declare_events(const PlanPoint *point, bool enters_late, Catalog *catalog, GError **error)
{
	g_autoptr(GArray) actions = g_array_new(false, false, sizeof(struct td_action_request));
	for (guint i = 0; i < point->events->len; i++) {
		const PlanEvent *event = point->events->pdata[i];
		int channel = CATALOG_USUAL_CHANNEL;
		/* Neither a flood nor a flight recorder pushes the dumps out of the status channel. */
		if (runs_on_request(point))
			channel = TD_STATUS_CHANNEL;
		else if (enters_late && !event->at_return)
			channel = catalog_late_channel(catalog);
		int id = catalog_add(catalog, event, channel, error);
		if (id < 0 ||
		    (event->marked_fields_tsdl && !declare_marked_class(event, channel, catalog, error)))
			return NULL;
		if (point->optional && !runs_on_request(point))
			catalog_make_optional(catalog, id);
		struct td_action_request action = { code_of(event->program), id, event->at_return };
		g_array_append_val(actions, action);
	}
	return g_steal_pointer(&actions);
}

static const char *reason_for(const PlanPoint *point, const struct td_point_request *request, int cause)
{
	bool in_function = is_in_function(point);
	if (cause == ENOEXEC)
		return request->refusal;
	if (cause == ENOENT)
		return "the running kernel does not have it; 'tracedeck probes list' shows what it has";
	if (in_function && cause == EILSEQ)
		return "no instruction begins at that offset; take one from a disassembly";
	if (in_function && (cause == EINVAL || cause == EBUSY))
		return "the kernel forbids probes there; probe one of its callers instead";
	if (cause == ERANGE)
		return "its period is out of range; choose one from 100us to a day";
	return g_strerror(cause);
}

static bool attach(Points *points, guint id, Catalog *catalog, GError **error)
{
	const PlanPoint *point = points->all->pdata[id];
	struct td_point_request request;
	describe(points, id, &request);
	g_autoptr(GArray) actions = declare_events(point, request.min_duration_ns, catalog, error);
	if (!actions)
		return false;
	request.actions = (uintptr_t)actions->data;
	request.action_count = actions->len;

	points->accepted[id] = ioctl(points->device->fd, TD_ATTACH, &request) == 0;
	if (points->accepted[id] || (point->optional && errno != ENOEXEC && errno != ENOMEM))
		return true;
	return td_fail(error, TD_ERROR_INPUT, "%s: cannot probe %s: %s", point->origin, name_of(point),
	               reason_for(point, &request, errno));
}

static bool check_left_out(const Points *points, GError **error)
{
	g_autoptr(GString) names = g_string_new(NULL);
	guint count = 0;
	for (guint id = 0; id < points->all->len; id++)
		if (!points->accepted[id] && count++ < NAMES_SHOWN)
			g_string_append_printf(names, "%s%s", names->len ? ", " : "",
			                       name_of(points->all->pdata[id]));
	if (count > NAMES_SHOWN)
		g_string_append_printf(names, " and %u more", count - NAMES_SHOWN);
	if (count && count == points->all->len)
		return td_fail(error, TD_ERROR_INPUT,
		               "the kernel forbids probes on %s; probe their callers instead", names->str);
	if (count)
		points->options->warn("recording without %s, which this kernel cannot probe", names->str);
	return true;
}

/* Each return probe sets memory aside for the calls that are under way at once. */
static guint share_of_calls(const GPtrArray *all)
{
	guint functions = 0;
	for (guint id = 0; id < all->len; id++)
		functions += ((const PlanPoint *)all->pdata[id])->kind == POINT_FUNCTION;
	guint share = MAX(CALLS_IN_ALL / MAX(functions, 1), FEWEST_CALLS + 2 * g_get_num_processors());
	return MIN(share, TD_MAX_CALLS);
}

/* The session blocks these signals, and thousands of probes take a while to attach. */
static bool check_interruption(GError **error)
{
	sigset_t pending;
	sigpending(&pending);
	if (sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM))
		return td_fail(error, TD_ERROR_SYSTEM, "interrupted before the recording began");
	return true;
}

static bool is_switched_off(const char *path)
{
	g_autofree char *text = NULL;
	return g_file_get_contents(path, &text, NULL, NULL) && *text == '0';
}

/* Under either of these switches, the kernel accepts a probe and never runs it. */
static void warn_if_disarmed(const Points *points)
{
	static const char *const switches[] = { "/sys/kernel/debug/kprobes/enabled",
		                                "/proc/sys/kernel/ftrace_enabled" };
	bool has_kprobes = false;
	for (guint id = 0; id < points->all->len; id++)
		has_kprobes |= is_in_function(points->all->pdata[id]);
	for (size_t i = 0; has_kprobes && i < G_N_ELEMENTS(switches); i++)
		if (is_switched_off(switches[i]))
			points->options->warn(
			        "this kernel's probes in functions are switched off; run 'echo 1 > %s'",
			        switches[i]);
}

bool points_attach(Points *points, Device *device, Catalog *catalog, GError **error)
{
	warn_if_disarmed(points);
	points->device = device;
	points->max_calls = share_of_calls(points->all);
	points->accepted = g_new0(bool, points->all->len);
	points->reports = g_new0(struct td_point_report, points->all->len);
	for (guint id = 0; id < points->all->len; id++)
		if (!check_interruption(error) || !attach(points, id, catalog, error))
			return false;
	return check_left_out(points, error);
}

void points_fire(Points *points, PointKind kind, void (*make_room)(void *data), void *data)
{
	for (guint id = 0; id < points->all->len; id++) {
		if (((const PlanPoint *)points->all->pdata[id])->kind != kind || !points->accepted[id])
			continue;
		struct td_fire request = { .point = id };
		do {
			make_room(data);
			device_must(points->device, TD_FIRE, (uintptr_t)&request);
		} while (request.next_tid);
	}
}

uint64_t points_report_missed(Points *points)
{
	g_autofree struct td_point_report *earlier = points->reports;
	points->reports = g_new0(struct td_point_report, points->all->len);
	struct td_array request = { (uintptr_t)points->reports, points->all->len };
	device_must(points->device, TD_REPORT, (uintptr_t)&request);

	uint64_t total = 0;
	for (guint id = 0; id < points->all->len; id++) {
		uint64_t missed = points->reports[id].missed;
		if (missed > earlier[id].missed)
			status_missed(points->device, name_of(points->all->pdata[id]),
			              missed - earlier[id].missed);
		total += missed;
	}
	return total;
}

void points_warn_of_absent(const Points *points)
{
	g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
	for (guint id = 0; id < points->all->len; id++) {
		const PlanPoint *point = points->all->pdata[id];
		if (points->accepted[id] && !points->reports[id].was_attached &&
		    g_hash_table_add(named, point->module))
			points->options->warn(
			        "%s was never probed; load the module %s before or while recording",
			        name_of(point), point->module);
	}
}
