#include "recorder/spec/plan.h"

#include "base/text.h"
#include "recorder/spec/body.h"
#include "recorder/spec/locate.h"
#include "recorder/spec/point.h"
#include "recorder/spec/probe_file.h"
#include "recorder/spec/probe_schema.h"

#include <inttypes.h>

enum {
	MAX_MATCHES = 8192,
	MAX_INCLUDE_DEPTH = 16
};

/* One probe element, however many points it stands for. */
typedef struct {
	const char *origin;
	bool is_ready;   /* from a ready set, so that what this kernel lacks is only a warning */
	bool is_pattern; /* so that a place it does not fit is left out */
	guint points;
	guint misfits;
	GError *first_misfit;
} Probe;

struct Plan {
	Kernel *kernel;
	PointRequest request;
	GPtrArray *points;
	GPtrArray *warnings;
	GHashTable *added;    /* files and function names */
	GHashTable *owners;   /* an event's name to its Probe */
	GHashTable *syscalls; /* a number to its PlanPoint */
	int include_depth;
};

Plan *plan_new(const KernelFiles *files)
{
	Plan *plan = g_new0(Plan, 1);
	plan->kernel = kernel_new(files);
	plan->points = g_ptr_array_new_with_free_func((GDestroyNotify)plan_point_free);
	plan->warnings = g_ptr_array_new_with_free_func(g_free);
	plan->added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	plan->owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	plan->syscalls = g_hash_table_new(NULL, NULL);
	plan->request = (PointRequest){ .kernel = plan->kernel, .warnings = plan->warnings };
	return plan;
}

void plan_free(Plan *plan)
{
	if (!plan)
		return;
	g_ptr_array_unref(plan->points);
	g_ptr_array_unref(plan->warnings);
	g_hash_table_unref(plan->added);
	g_hash_table_unref(plan->owners);
	g_hash_table_unref(plan->syscalls);
	kernel_free(plan->kernel);
	g_free(plan);
}

static bool gives_way(const Probe *probe)
{
	return probe->is_ready || probe->is_pattern;
}

static void remove_events(Plan *plan, const char *name)
{
	for (guint i = plan->points->len; i-- > 0;) {
		PlanPoint *point = plan->points->pdata[i];
		for (guint j = point->events->len; j-- > 0;)
			if (g_str_equal(((PlanEvent *)point->events->pdata[j])->name, name))
				g_ptr_array_remove_index(point->events, j);
		if (point->events->len)
			continue;
		if (point->kind == POINT_SYSCALL)
			g_hash_table_remove(plan->syscalls, GINT_TO_POINTER(point->syscall_number));
		g_ptr_array_remove_index(plan->points, i);
	}
}

/* A name means one thing in a trace. What the user spelled out replaces a ready set's or a wildcard's event.
 */
static bool claim_names(Plan *plan, Probe *probe, PlanPoint *point, GError **error)
{
	for (guint i = point->events->len; i-- > 0;) {
		const char *name = ((PlanEvent *)point->events->pdata[i])->name;
		const Probe *owner = g_hash_table_lookup(plan->owners, name);
		if (g_str_has_prefix(name, "tracedeck_") && !probe->is_pattern)
			return td_fail(error, TD_ERROR_INPUT,
			               "names like %s are kept for the recorder's own events; set another "
			               "with event=\"NAME\"",
			               name);
		if (owner == probe)
			continue;
		if (owner && gives_way(probe) && (probe->is_ready || !owner->is_ready)) {
			g_ptr_array_remove_index(point->events, i);
			continue;
		}
		if (owner && !gives_way(owner))
			return td_fail(error, TD_ERROR_INPUT,
			               "the event %s already comes from %s; rename one with event=\"NAME\"",
			               name, owner->origin);
		if (owner)
			remove_events(plan, name);
		g_hash_table_insert(plan->owners, g_strdup(name), probe);
	}
	return true;
}

static bool add_point(Plan *plan, Probe *probe, PlanPoint *taken, GError **error)
{
	g_autoptr(PlanPoint) point = taken;
	if (!claim_names(plan, probe, point, error))
		return node_blame(plan->request.element, error);
	probe->points++;
	if (!point->events->len)
		return true;
	void *number = GINT_TO_POINTER(point->syscall_number);
	PlanPoint *same_call =
	        point->kind == POINT_SYSCALL ? g_hash_table_lookup(plan->syscalls, number) : NULL;
	if (same_call) {
		same_call->system_wide |= point->system_wide;
		while (point->events->len)
			g_ptr_array_add(same_call->events, g_ptr_array_steal_index(point->events, 0));
		return true;
	}
	if (point->kind == POINT_SYSCALL)
		g_hash_table_insert(plan->syscalls, number, point);
	point->origin = g_strdup(probe->origin);
	point->optional = gives_way(probe) || node_is_true(plan->request.element, "optional");
	g_ptr_array_add(plan->points, g_steal_pointer(&point));
	return true;
}

/* Takes the outcome of compiling the probe at one place: a point, or else *misfit. */
static bool add_outcome(Plan *plan, Probe *probe, PlanPoint *point, GError **misfit, GError **error)
{
	if (point)
		return add_point(plan, probe, point, error);
	if (!probe->is_pattern) {
		g_propagate_error(error, g_steal_pointer(misfit));
		return false;
	}
	if (!probe->misfits++)
		probe->first_misfit = g_steal_pointer(misfit);
	g_clear_error(misfit);
	return true;
}

static void warn_about(Plan *plan, const Place *place, const GPtrArray *locations)
{
	const Location *first = locations->pdata[0];
	if (place->is_pattern || place_is_inside(place))
		return;
	xmlNode *entry = dom_child(plan->request.element, "entry");
	bool is_automatic = body_is_empty(plan->request.element);
	if (!first->result && (is_automatic || dom_child(entry, "parameters")))
		g_ptr_array_add(
		        plan->warnings,
		        g_strdup_printf(
		                "the parameters of %s are not known, only its registers $arg1 to $arg6; name "
		                "its DWARF with --debug-info, or start from 'tracedeck probes new %s'",
		                first->symbol, place->name));
	else if (locations->len > 1 && !first->file)
		g_ptr_array_add(
		        plan->warnings,
		        g_strdup_printf(
		                "%u functions are named %s and all are probed with one prototype; with "
		                "--debug-info, %s@FILE picks one",
		                locations->len, place->name, place->name));
	for (guint i = 0; i < locations->len; i++) {
		if (((Location *)locations->pdata[i])->is_inlined &&
		    (is_automatic || dom_child(plan->request.element, "return"))) {
			g_ptr_array_add(
			        plan->warnings,
			        g_strdup_printf("%s is inlined, and an inlined copy has no return event",
			                        place->name));
			break;
		}
	}
}

static char *place_event_name(const Place *place)
{
	if (!place->line)
		return g_strdelimit(g_strdup_printf("%s_0x%" PRIx64, place->name, place->offset), ".", '_');
	g_autofree char *file = g_path_get_basename(place->file);
	return g_strcanon(g_strdup_printf("%s_%u", file, place->line),
	                  G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

static GPtrArray *locate(Plan *plan, Place *place, GError **error)
{
	xmlNode *element = plan->request.element;
	bool is_at = dom_is(element, "at");
	const char *text = dom_get(element, is_at ? "place" : "name");
	if (!place_parse(plan->kernel, text, place, error))
		return NULL;
	if (is_at != place_is_inside(place)) {
		td_fail(error, TD_ERROR_INPUT,
		        is_at ? "'%s' has no offset or line; write FUNCTION+OFFSET or FILE.c:LINE, or use "
		                "<function>"
		              : "'%s' is inside a function; use <at place=\"...\"> for it",
		        text);
		return NULL;
	}
	place->wants_inlined = node_is_true(element, "inlined");
	g_autoptr(GPtrArray) locations = place_locate(plan->kernel, place, error);
	if (locations && locations->len > MAX_MATCHES) {
		td_fail(error, TD_ERROR_LIMIT, "'%s' matches %u places, and the limit is %d; narrow it", text,
		        locations->len, MAX_MATCHES);
		return NULL;
	}
	return g_steal_pointer(&locations);
}

static bool add_code(Plan *plan, Probe *probe, GError **error)
{
	Place place;
	g_autoptr(GPtrArray) locations = locate(plan, &place, error);
	if (!locations)
		return node_blame(plan->request.element, error);
	probe->is_pattern = place.is_pattern;
	warn_about(plan, &place, locations);
	g_autofree char *name = place_is_inside(&place) ? place_event_name(&place) : NULL;
	for (guint i = 0; i < locations->len; i++) {
		GError *misfit = NULL;
		PlanPoint *point = name ? point_for_place(&plan->request, locations->pdata[i], name, &misfit)
		                        : point_for_function(&plan->request, locations->pdata[i], &misfit);
		if (!add_outcome(plan, probe, point, &misfit, error))
			return false;
	}
	return true;
}

/* Takes the suggestion. */
static bool fail_unknown(Plan *plan, const char *what, char *suggestion, GError **error)
{
	g_autofree char *hint = suggestion;
	td_fail(error, TD_ERROR_NOT_FOUND,
	        "the kernel has no %s '%s'%s; 'tracedeck probes list PATTERN' shows what it has", what,
	        dom_get(plan->request.element, "name"), hint);
	return node_blame(plan->request.element, error);
}

static bool fail_unknown_tracepoint(Plan *plan, const char *name, GError **error)
{
	g_autoptr(GPtrArray) all = kernel_tracepoints(plan->kernel, "*");
	for (guint i = 0; i < all->len; i++)
		all->pdata[i] = (char *)((Location *)all->pdata[i])->function;
	return fail_unknown(plan, "tracepoint",
	                    text_suggestion(name, (const char *const *)all->pdata, all->len), error);
}

static bool add_tracepoints(Plan *plan, Probe *probe, const char *name, GError **error)
{
	const char *colon = strchr(name, ':');
	g_autoptr(GPtrArray) locations = kernel_tracepoints(plan->kernel, colon ? colon + 1 : name);
	for (guint i = 0; i < locations->len; i++) {
		GError *misfit = NULL;
		if (!add_outcome(plan, probe,
		                 point_for_tracepoint(&plan->request, locations->pdata[i], &misfit), &misfit,
		                 error))
			return false;
	}
	return locations->len || fail_unknown_tracepoint(plan, name, error);
}

static bool add_syscalls(Plan *plan, Probe *probe, const char *name, GError **error)
{
	Arena *arena = kernel_arena(plan->kernel);
	g_autoptr(GArray) calls = syscalls_match(arena, name);
	if (g_str_equal(name, "*")) {
		Syscall unknown = syscalls_unknown(arena);
		g_array_append_val(calls, unknown);
	}
	for (guint i = 0; i < calls->len; i++) {
		GError *misfit = NULL;
		PlanPoint *point =
		        point_for_syscall(&plan->request, &g_array_index(calls, Syscall, i), &misfit);
		if (!add_outcome(plan, probe, point, &misfit, error))
			return false;
	}
	return calls->len || fail_unknown(plan, "system call", syscalls_suggest(name), error);
}

static bool add_points(Plan *plan, Probe *probe, GError **error)
{
	xmlNode *element = plan->request.element;
	const char *name = dom_get(element, "name");
	probe->is_pattern = name && strpbrk(name, "*?");
	if (dom_is(element, "function") || dom_is(element, "at"))
		return add_code(plan, probe, error);
	if (name && dom_is(element, "tracepoint"))
		return add_tracepoints(plan, probe, name, error);
	if (name)
		return add_syscalls(plan, probe, name, error);
	PlanPoint *point = point_for_time(&plan->request, error);
	return point && add_point(plan, probe, point, error);
}

static bool add_probe(Plan *plan, xmlNode *element, const char *origin, bool is_ready, GError **error)
{
	Probe *probe = arena_alloc(kernel_arena(plan->kernel), sizeof(*probe));
	*probe = (Probe){ .origin = origin, .is_ready = is_ready };
	plan->request.element = element;
	g_autoptr(GError) failure = NULL;
	add_points(plan, probe, &failure);
	g_autoptr(GError) misfit = probe->first_misfit;
	if (!failure && misfit && !probe->points)
		failure = g_steal_pointer(&misfit);
	if (misfit)
		g_ptr_array_add(plan->warnings,
		                g_strdup_printf("%s (so %u of the matches %s left out)", misfit->message,
		                                probe->misfits, probe->misfits > 1 ? "are" : "is"));
	if (!failure || (node_is_true(element, "optional") && failure->code == TD_ERROR_NOT_FOUND))
		return true;
	if (is_ready)
		g_ptr_array_add(plan->warnings,
		                g_strdup_printf("%s (so that probe is left out)", failure->message));
	else
		g_propagate_error(error, g_steal_pointer(&failure));
	return is_ready;
}

static bool add_file(Plan *plan, const char *path, bool is_ready, GError **error);

static bool add_include(Plan *plan, xmlNode *element, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(element->doc->_private);
	bool is_ready;
	g_autofree char *path = probe_file_find(dom_get(element, "probes"), folder, &is_ready, error);
	if (!path)
		return node_blame(element, error);
	if (plan->include_depth == MAX_INCLUDE_DEPTH) {
		td_fail(error, TD_ERROR_LIMIT, "includes nest at most %d deep; flatten them",
		        MAX_INCLUDE_DEPTH);
		return node_blame(element, error);
	}
	plan->include_depth++;
	bool is_added = add_file(plan, path, is_ready, error);
	plan->include_depth--;
	return is_added;
}

static bool add_file(Plan *plan, const char *path, bool is_ready, GError **error)
{
	if (!g_hash_table_add(plan->added, g_canonicalize_filename(path, NULL)))
		return true;
	/* The tests validate the ready sets, which spares every recording the time. */
	g_autoptr(xmlDoc) document = probe_file_read(path, error);
	if (!document || (!is_ready && !probe_schema_check(document, error)) ||
	    !kernel_check(plan->kernel, error))
		return false;
	dom_foreach(element, xmlDocGetRootElement(document)) {
		static const char *const declarations[] = { "description", "labels", "group", "define",
			                                    NULL };
		if (g_strv_contains(declarations, (const char *)element->name))
			continue;
		const char *origin =
		        arena_printf(kernel_arena(plan->kernel), "%s:%ld", path, xmlGetLineNo(element));
		if (dom_is(element, "include") ? !add_include(plan, element, error)
		                               : !add_probe(plan, element, origin, is_ready, error))
			return false;
	}
	return true;
}

bool plan_add_probes(Plan *plan, const char *set_or_file, GError **error)
{
	bool is_ready;
	g_autofree char *path = probe_file_find(set_or_file, NULL, &is_ready, error);
	return path && add_file(plan, path, is_ready, error);
}

/* Makes the element that a probe file would have. */
static bool add_named(Plan *plan, const char *option, const char *name, bool is_bare, GError **error)
{
	const char *origin = arena_printf(kernel_arena(plan->kernel), "%s %s", option, name);
	Place place;
	if (!g_hash_table_add(plan->added, g_strdup(origin)))
		return true;
	if (!place_parse(plan->kernel, name, &place, error))
		return false;
	kernel_preload(plan->kernel);
	if (!kernel_check(plan->kernel, error))
		return false;
	g_autoptr(xmlDoc) document = xmlNewDoc(NULL);
	xmlDocSetRootElement(document, xmlNewDocNode(document, NULL, (const xmlChar *)"probes", NULL));
	bool is_at = place_is_inside(&place);
	xmlNode *element = node_add(xmlDocGetRootElement(document), is_at ? "at" : "function",
	                            is_at ? "place" : "name", name, NULL);
	if (is_bare && !is_at) {
		node_add(element, "entry", NULL);
		node_add(node_add(element, "return", NULL), "result", NULL);
	}
	return add_probe(plan, element, origin, false, error);
}

bool plan_add_function(Plan *plan, const char *name, GError **error)
{
	return add_named(plan, "--function", name, false, error);
}

bool plan_add_calls(Plan *plan, const char *pattern, GError **error)
{
	return add_named(plan, "--call-graph", pattern, true, error);
}

void plan_want_user_callers(Plan *plan)
{
	plan->request.wants_user_caller = true;
}

const GPtrArray *plan_points(const Plan *plan)
{
	return plan->points;
}

const GPtrArray *plan_warnings(const Plan *plan)
{
	return plan->warnings;
}

char *plan_dictionary(const Plan *plan)
{
	GString *text = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<dictionary>\n");
	g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
	for (guint i = 0; i < plan->points->len; i++) {
		const GPtrArray *events = ((PlanPoint *)plan->points->pdata[i])->events;
		for (guint j = 0; j < events->len; j++)
			if (g_hash_table_add(written, ((PlanEvent *)events->pdata[j])->dictionary))
				g_string_append(text, ((PlanEvent *)events->pdata[j])->dictionary);
	}
	return g_string_free(g_string_append(text, "</dictionary>\n"), false);
}
