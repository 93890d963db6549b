#include "recorder/session/catalog.h"

#include "base/fd.h"
#include "base/text.h"
#include "recorder/markers/markers.h"
#include "recorder/session/metadata.h"
#include "recorder/session/status.h"

enum {
	DEFAULT_CHANNEL = TD_STATUS_CHANNEL + 1,
	MAX_CHANNEL_NAME = 64
};

static const char status_name[] = "status", late_name[] = "entries";

/* What the events that match get: a channel's number, or whether they are on. */
typedef struct {
	char *pattern;
	int value;
} Rule;

typedef struct {
	struct td_event event;
	size_t text_begin, text_end; /* its declaration */
	bool optional;
	bool probed;
} Class;

struct Catalog {
	const SessionOptions *options;
	Device *device;
	Output *output;
	GPtrArray *channels;
	int late_channel;
	GArray *routes;   /* Rule; the last match counts */
	GArray *switches; /* the same */
	GPtrArray *names; /* by id - TD_STATUS_EVENTS */
	GArray *classes;  /* Class, likewise */
	GString *text;    /* the metadata */
	size_t saved_bytes;
	int metadata;
};

static void clear_rule(void *rule)
{
	g_free(((Rule *)rule)->pattern);
}

static GArray *rules_new(void)
{
	GArray *rules = g_array_new(false, false, sizeof(Rule));
	g_array_set_clear_func(rules, clear_rule);
	return rules;
}

static void rules_add(GArray *rules, const char *pattern, int value)
{
	Rule rule = { g_strdup(pattern), value };
	g_array_append_val(rules, rule);
}

static int rules_apply(const GArray *rules, const char *name, int otherwise)
{
	for (guint i = rules->len; i-- > 0;)
		if (g_pattern_match_simple(g_array_index(rules, Rule, i).pattern, name))
			return g_array_index(rules, Rule, i).value;
	return otherwise;
}

static int find_channel(const Catalog *catalog, const char *name)
{
	guint index;
	return g_ptr_array_find_with_equal_func(catalog->channels, name, g_str_equal, &index) ? (int)index
	                                                                                      : -1;
}

static bool add_channel(Catalog *catalog, const char *name, GError **error)
{
	size_t length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_");
	if (!length || name[length] || length > MAX_CHANNEL_NAME)
		return td_fail(error, TD_ERROR_USAGE,
		               "'%s' cannot name a channel; use up to %d letters, digits, '-' and '_'", name,
		               MAX_CHANNEL_NAME);
	if (g_str_equal(name, status_name) || g_str_equal(name, late_name))
		return td_fail(error, TD_ERROR_USAGE,
		               "the channel '%s' is the recorder's own; choose another name", name);
	if (find_channel(catalog, name) >= 0)
		return true;
	if (catalog->channels->len == TD_MAX_CHANNELS)
		return td_fail(
		        error, TD_ERROR_LIMIT,
		        "a recording has at most %d channels, its own included; let some events share one",
		        TD_MAX_CHANNELS);
	g_ptr_array_add(catalog->channels, g_strdup(name));
	return true;
}

static bool add_route(Catalog *catalog, const char *route, GError **error)
{
	g_auto(GStrv) parts = g_strsplit(route, "=", 2);
	if (g_strv_length(parts) != 2 || !*parts[1])
		return td_fail(error, TD_ERROR_USAGE,
		               "--channel takes NAME=EVENT, as in 'sched=sched_*', not '%s'", route);
	if (!add_channel(catalog, parts[0], error))
		return false;
	rules_add(catalog->routes, parts[1], find_channel(catalog, parts[0]));
	return true;
}

static bool add_planned_channels(Catalog *catalog, const GPtrArray *points, GError **error)
{
	for (guint i = 0; i < points->len; i++) {
		const PlanPoint *point = points->pdata[i];
		for (guint j = 0; j < point->events->len; j++) {
			const PlanEvent *event = point->events->pdata[j];
			if (event->channel && !add_channel(catalog, event->channel, error))
				return false;
		}
	}
	return true;
}

Catalog *catalog_new(const SessionOptions *options, const Plan *plan, GError **error)
{
	g_autoptr(Catalog) catalog = g_new(Catalog, 1);
	*catalog = (Catalog){
		.options = options,
		.channels = g_ptr_array_new_with_free_func(g_free),
		.routes = rules_new(),
		.switches = rules_new(),
		.names = g_ptr_array_new_with_free_func(g_free),
		.classes = g_array_new(false, false, sizeof(Class)),
		.text = g_string_new(NULL),
		.metadata = -1,
	};
	g_ptr_array_add(catalog->channels, g_strdup(status_name));
	g_ptr_array_add(catalog->channels, g_strdup("events"));
	if (options->min_duration_ns)
		g_ptr_array_add(catalog->channels, g_strdup(late_name));
	catalog->late_channel = find_channel(catalog, late_name);

	for (char **pattern = options->disabled; pattern && *pattern; pattern++)
		rules_add(catalog->switches, *pattern, false);
	for (char **route = options->channels; route && *route; route++)
		if (!add_route(catalog, *route, error))
			return NULL;
	return add_planned_channels(catalog, plan_points(plan), error) ? g_steal_pointer(&catalog) : NULL;
}

void catalog_free(Catalog *catalog)
{
	if (!catalog)
		return;
	if (catalog->metadata >= 0)
		close(catalog->metadata);
	g_ptr_array_unref(catalog->channels);
	g_array_unref(catalog->routes);
	g_array_unref(catalog->switches);
	g_ptr_array_unref(catalog->names);
	g_array_unref(catalog->classes);
	g_string_free(catalog->text, true);
	g_free(catalog);
}

const GPtrArray *catalog_channels(const Catalog *catalog)
{
	return catalog->channels;
}

int catalog_late_channel(const Catalog *catalog)
{
	return catalog->late_channel;
}

bool catalog_open(Catalog *catalog, Device *device, Output *output, int64_t clock_offset_ns, GError **error)
{
	catalog->device = device;
	catalog->output = output;
	metadata_append_start(catalog->text, catalog->channels->len, clock_offset_ns);
	status_declare(catalog->text, catalog->channels);
	catalog->metadata = output_create(output, "metadata", error);
	return catalog->metadata >= 0;
}

static bool matches_any(char **patterns, const char *name)
{
	for (; patterns && *patterns; patterns++)
		if (g_pattern_match_simple(*patterns, name))
			return true;
	return false;
}

static unsigned flags_of(const Catalog *catalog, const char *name)
{
	const SessionOptions *options = catalog->options;
	return (rules_apply(catalog->switches, name, true) ? TD_EVENT_ENABLED : 0) |
	       (matches_any(options->start_on, name) ? TD_EVENT_STARTS : 0) |
	       (matches_any(options->stop_on, name) ? TD_EVENT_STOPS : 0) |
	       (matches_any(options->snapshot_on, name) ? TD_EVENT_SNAPSHOTS : 0);
}

static int usual_channel(const Catalog *catalog, const PlanEvent *event)
{
	int own = event->channel ? find_channel(catalog, event->channel) : -1;
	return rules_apply(catalog->routes, event->name, own >= 0 ? own : DEFAULT_CHANNEL);
}

int catalog_add(Catalog *catalog, const PlanEvent *event, int channel, GError **error)
{
	unsigned id = TD_STATUS_EVENTS + catalog->classes->len;
	if (id == TD_MAX_EVENTS) {
		td_fail(error, TD_ERROR_LIMIT,
		        "a recording has at most %d kinds of event; narrow the wildcards", TD_MAX_EVENTS);
		return -1;
	}
	struct td_event entry = {
		.id = id,
		.channel = channel == CATALOG_USUAL_CHANNEL ? usual_channel(catalog, event) : channel,
		.flags = flags_of(catalog, event->name),
	};
	Class class = { .event = entry, .text_begin = catalog->text->len, .probed = event->program != NULL };
	metadata_append_event(catalog->text, event, id, entry.channel);
	class.text_end = catalog->text->len;
	g_array_append_val(catalog->classes, class);
	g_ptr_array_add(catalog->names, g_strdup(event->name));
	device_must(catalog->device, TD_SET_EVENT, (uintptr_t)&entry);
	return id;
}

bool catalog_save(Catalog *catalog, GError **error)
{
	const GString *text = catalog->text;
	if (fd_write_all(catalog->metadata, text->str + catalog->saved_bytes,
	                 text->len - catalog->saved_bytes)) {
		catalog->saved_bytes = text->len;
		return true;
	}
	output_fail(catalog->output, error);
	/* Half a declaration would make the whole trace unreadable. */
	if (ftruncate(catalog->metadata, catalog->saved_bytes) == 0)
		lseek(catalog->metadata, catalog->saved_bytes, SEEK_SET);
	return false;
}

bool catalog_is_taken(const Catalog *catalog, const char *name)
{
	for (guint i = 0; i < catalog->classes->len; i++)
		if (g_array_index(catalog->classes, Class, i).probed &&
		    g_str_equal(catalog->names->pdata[i], name))
			return true;
	return g_str_has_prefix(name, "tracedeck_");
}

void catalog_make_optional(Catalog *catalog, int id)
{
	g_array_index(catalog->classes, Class, id - TD_STATUS_EVENTS).optional = true;
}

void catalog_prune(Catalog *catalog)
{
	g_autofree uint8_t *occurred = g_malloc(TD_MAX_EVENTS);
	device_must(catalog->device, TD_OCCURRED, (uintptr_t)occurred);

	g_autoptr(GString) kept = g_string_new(NULL);
	size_t from = 0;
	for (guint i = 0; i < catalog->classes->len; i++) {
		const Class *class = &g_array_index(catalog->classes, Class, i);
		if (class->optional && !occurred[class->event.id]) {
			g_string_append_len(kept, catalog->text->str + from, class->text_begin - from);
			from = class->text_end;
		}
	}
	g_string_append(kept, catalog->text->str + from);
	if (from)
		output_save(catalog->output, "metadata", kept, NULL);
}

static bool check_pattern(const Catalog *catalog, const char *pattern, GError **error)
{
	const char *const *names = (const char *const *)catalog->names->pdata;
	for (guint i = 0; i < catalog->names->len; i++)
		if (g_pattern_match_simple(pattern, names[i]))
			return true;
	/* Markers may appear at any time. */
	for (char **marker = catalog->options->markers; marker && *marker; marker++)
		if (markers_may_overlap(*marker, pattern))
			return true;
	g_autofree char *hint = text_suggestion(pattern, names, catalog->names->len);
	const char *advice =
	        "; name one of its probes' events, such as FUNCTION_entry, or announce a mark with --marker";
	return td_fail(error, TD_ERROR_NOT_FOUND, "this recording has no event '%s'%s", pattern,
	               *hint ? hint : advice);
}

bool catalog_check_patterns(const Catalog *catalog, GError **error)
{
	const SessionOptions *options = catalog->options;
	char **lists[] = { options->disabled, options->start_on, options->stop_on, options->snapshot_on };
	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
		for (char **pattern = lists[i]; pattern && *pattern; pattern++)
			if (!check_pattern(catalog, *pattern, error))
				return false;
	for (guint i = 0; i < catalog->routes->len; i++)
		if (!check_pattern(catalog, g_array_index(catalog->routes, Rule, i).pattern, error))
			return false;
	return true;
}

bool catalog_switch(Catalog *catalog, const char *pattern, bool enabled, GError **error)
{
	if (!check_pattern(catalog, pattern, error))
		return false;
	rules_add(catalog->switches, pattern, enabled);
	for (guint i = 0; i < catalog->classes->len; i++) {
		struct td_event *entry = &g_array_index(catalog->classes, Class, i).event;
		if (!g_pattern_match_simple(pattern, catalog->names->pdata[i]))
			continue;
		entry->flags = flags_of(catalog, catalog->names->pdata[i]);
		device_must(catalog->device, TD_SET_EVENT, (uintptr_t)entry);
	}
	return true;
}
