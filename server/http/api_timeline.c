#include "analysis/timeline/timeline.h"
#include "http/parameter.h"

#define DEFAULT_WIDTH 1000
#define MAX_WIDTH 8192
#define MAX_LANES 200
#define MAX_ROW 1000

/* How long a request waits for the model to catch up with the index, and then works on what it lacks. */
#define MODEL_WAIT_US 100000
#define WORK_US 250000

static Model *open_model(const Subject *subject)
{
	return model_open_by(subject->store, g_get_monotonic_time() + MODEL_WAIT_US);
}

static Timeline timeline_of(const Model *model, const GPtrArray *definitions)
{
	return (Timeline){ model, definitions, g_get_monotonic_time() + WORK_US, !model_is_complete(model) };
}

Reply route_lanes(const Subject *subject)
{
	json_t *problems = json_array();
	g_autoptr(GPtrArray) definitions =
	        views_list_lanes(subject->services->views, subject->store, problems);
	g_autoptr(Model) model = open_model(subject);
	Timeline timeline = timeline_of(model, definitions);
	json_t *list = timeline_list(&timeline);
	json_object_update_new(list,
	                       json_pack("{so sb}", "problems", problems, "complete", !timeline.is_partial));
	return reply_json(list);
}

static bool read_grid(const Subject *subject, Grid *grid, GError **error)
{
	bool has_times = store_begin_ns(subject->store) != TIME_NONE;
	int64_t begin_ns = has_times ? store_begin_ns(subject->store) : 0,
	        end_ns = has_times ? store_end_ns(subject->store) : 0;
	uint64_t width = DEFAULT_WIDTH;
	if (!parameter_span(subject, &begin_ns, &end_ns, error) ||
	    !parameter_count(subject, "width", 1, MAX_WIDTH, &width, error))
		return false;
	if ((uint64_t)end_ns - begin_ns >= GRID_MAX_SPAN_NS)
		return td_fail(error, TD_ERROR_USAGE,
		               "begin and end lie more than 146 years apart; ask for a shorter range");
	*grid = grid_make(begin_ns, end_ns, width);
	return true;
}

static char **read_lanes(const Subject *subject, GError **error)
{
	const char *text = parameter_text(subject, "lanes");
	g_autoptr(GString) usual = g_string_new("all");
	for (int32_t cpu = 0; !text && cpu < MIN(store_cpu_count(subject->store), MAX_LANES - 1); cpu++)
		g_string_append_printf(usual, ",c%d", cpu);
	g_auto(GStrv) ids = g_strsplit(text ? text : usual->str, ",", MAX_LANES + 1);
	if (g_strv_length(ids) <= MAX_LANES)
		return g_steal_pointer(&ids);
	td_fail(error, TD_ERROR_USAGE, "lanes takes at most %d lanes; ask for the others separately",
	        MAX_LANES);
	return NULL;
}

/* NULL if none of the lanes needs them, which spares reading the folders. */
static GPtrArray *definitions_for(const Subject *subject, const char *const *lane_ids)
{
	for (; *lane_ids; lane_ids++)
		if (timeline_is_defined(*lane_ids))
			return views_list_lanes(subject->services->views, subject->store, NULL);
	return NULL;
}

Reply route_timeline(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	DrawRequest request = { .filter_text = parameter_text(subject, "filter") };
	if (!read_grid(subject, &request.grid, &error) ||
	    !parameter_flag(subject, "arrows", &request.wants_arrows, &error))
		return reply_error(error, NULL);
	g_auto(GStrv) lane_ids = read_lanes(subject, &error);
	bool has_filter = lane_ids && request.filter_text && *request.filter_text;
	g_autoptr(Filter) filter = has_filter ? filter_parse(request.filter_text, NULL, &error) : NULL;
	if (!lane_ids || error)
		return reply_error(error, NULL);
	request.lane_ids = (const char *const *)lane_ids;
	request.filter = filter;

	g_autoptr(GPtrArray) definitions = definitions_for(subject, request.lane_ids);
	g_autoptr(Model) model = open_model(subject);
	Timeline timeline = timeline_of(model, definitions);
	GString *out = g_string_new("{");
	timeline_draw(&timeline, &request, out);
	return reply_json_text(
	        g_string_append(out, timeline.is_partial ? "\"complete\":false}" : "\"complete\":true}"));
}

static bool read_point(const Subject *subject, PointRequest *point, GError **error)
{
	bool is_forward = false;
	uint64_t row = 0, slack_ns = 0;
	point->lane_id = parameter_text(subject, "lane");
	if (!point->lane_id || !parameter_text(subject, "time"))
		return td_fail(error, TD_ERROR_USAGE, "name the point with lane and time");
	if (!parameter_either(subject, "step", "previous", "next", &is_forward, error) ||
	    !parameter_time(subject, "time", &point->time_ns, error) ||
	    !parameter_count(subject, "row", 0, MAX_ROW, &row, error) ||
	    !parameter_count(subject, "slack", 0, GRID_MAX_SPAN_NS - 1, &slack_ns, error))
		return false;
	point->row = row;
	point->slack_ns = (int64_t)slack_ns;
	point->step = !parameter_text(subject, "step") ? 0 : is_forward ? 1 : -1;
	return true;
}

Reply route_timeline_point(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	PointRequest request = { 0 };
	if (!read_point(subject, &request, &error))
		return reply_error(error, NULL);
	g_autoptr(GPtrArray) definitions =
	        definitions_for(subject, (const char *const[]){ request.lane_id, NULL });
	g_autoptr(Model) model = open_model(subject);
	Timeline timeline = timeline_of(model, definitions);
	json_t *point = timeline_point(&timeline, &request, &error);
	return point ? reply_json(json_pack("{so}", "point", point)) : reply_error(error, NULL);
}
