#include "tour/handout_timeline.h"

#include "analysis/timeline/timeline.h"
#include "base/cleanup.h"
#include "tour/document.h"
#include "tour/stop.h"

#define KEPT_LANES 200
#define WIDTH_PX 2560
#define MIN_SPAN_NS 1000
#define MAX_DEPTH 1000

typedef struct {
	json_t *listed; /* the trace's lanes, by id */
	json_t *kept;   /* the same for those that go into the file */
} Choice;

static const char *member(const json_t *lane, const char *name)
{
	const char *text = json_string_value(json_object_get(lane, name));
	return text ? text : "";
}

/* Keeps the lanes above it too, without which the page cannot place it. */
static void keep(Choice choice, const char *id)
{
	if (json_object_size(choice.kept) >= KEPT_LANES)
		return;
	for (json_t *lane; (lane = json_object_get(choice.listed, id)); id = member(lane, "parent"))
		json_object_set(choice.kept, id, lane);
}

/* At least what the page's search finds. */
static bool is_sought(const json_t *lane, char **terms)
{
	g_autofree char *name =
	        g_strdup_printf("%s %s %" JSON_INTEGER_FORMAT, member(lane, "title"), member(lane, "note"),
	                        json_integer_value(json_object_get(lane, "pid")));
	g_autofree char *text = g_utf8_strdown(name, -1);
	for (; *terms; terms++) {
		g_autofree char *term = g_utf8_strdown(*terms, -1);
		if (*g_strstrip(term) && strstr(text, term))
			return true;
	}
	return false;
}

/* First the lanes that the stop names or seeks, then those from where it is scrolled to, then the rest. */
static void choose_lanes(Choice choice, const json_t *lanes, const json_t *stop)
{
	for (const char *const *name = (const char *const[]){ "lane", "pins", NULL }; *name; name++) {
		g_auto(GStrv) ids = stop_list(stop, *name);
		for (char **id = ids; *id; id++)
			keep(choice, *id);
	}
	g_auto(GStrv) terms = stop_list(stop, "lanes");
	size_t count = json_array_size(lanes), top = 0;
	for (size_t i = 0; i < count; i++) {
		const json_t *lane = json_array_get(lanes, i);
		if (is_sought(lane, terms) ||
		    (*terms && json_object_get(choice.kept, member(lane, "parent")) &&
		     g_str_equal(member(lane, "kind"), "stack")))
			keep(choice, member(lane, "id"));
		if (stop_has(stop, "top", member(lane, "id")))
			top = i;
	}
	for (size_t i = 0; i < count && !*terms; i++)
		keep(choice, member(json_array_get(lanes, (top + i) % count), "id"));
}

/* Takes from the list what is not kept, and appends to ids what must be drawn. Returns how many it took. */
static size_t prune(json_t *list, Choice choice, GStrvBuilder *ids)
{
	g_autoptr(json_t) all = json_copy(list);
	json_array_clear(list);
	for (size_t i = 0; i < json_array_size(all); i++) {
		json_t *lane = json_array_get(all, i);
		if (!json_object_get(choice.kept, member(lane, "id")))
			continue;
		json_array_append(list, lane);
		if (!g_str_equal(member(lane, "kind"), "group"))
			g_strv_builder_add(ids, member(lane, "id"));
	}
	return json_array_size(all) - json_array_size(list);
}

static void index_by_id(json_t *by_id, const json_t *list)
{
	for (size_t i = 0; i < json_array_size(list); i++)
		json_object_set(by_id, member(json_array_get(list, i), "id"), json_array_get(list, i));
}

/* Returns how many lanes a reader might have scrolled to, and now cannot. */
static size_t narrow_catalogue(json_t *catalogue, const json_t *stop, GStrvBuilder *ids)
{
	json_t *lanes = json_object_get(catalogue, "lanes"), *fields = json_object_get(catalogue, "fields");
	g_autoptr(json_t) listed = json_object();
	g_autoptr(json_t) kept = json_object();
	index_by_id(listed, lanes);
	index_by_id(listed, fields);
	Choice choice = { listed, kept };
	choose_lanes(choice, lanes, stop);
	prune(fields, choice, ids);
	size_t left_out = prune(lanes, choice, ids);
	return json_object_size(kept) >= KEPT_LANES ? left_out : 0;
}

/* The stop's range, moved to lie within the trace as the page moves it. */
static Grid grid_of(const Store *store, const json_t *stop)
{
	int64_t first_ns = store_begin_ns(store);
	uint64_t whole_ns = MIN((uint64_t)store_end_ns(store) - first_ns, GRID_MAX_SPAN_NS - 1);
	StopSpan range = { first_ns, store_end_ns(store) };
	stop_span(stop, "range", &range);
	uint64_t span_ns = MIN(MAX((uint64_t)range.end_ns - range.begin_ns, MIN_SPAN_NS), whole_ns);
	int64_t begin_ns = CLAMP(range.begin_ns, first_ns, first_ns + (int64_t)(whole_ns - span_ns));
	return grid_make(begin_ns, begin_ns + (int64_t)span_ns, WIDTH_PX);
}

static json_t *outlined_point(Timeline *timeline, const json_t *stop)
{
	g_autofree char *lane = tour_stop_parameter(stop, "lane");
	StopSpan item;
	if (!lane || !stop_span(stop, "item", &item))
		return NULL;
	PointRequest request = { .lane_id = lane,
		                 .row = stop_number(stop, "depth", MAX_DEPTH, 0),
		                 .time_ns = item.begin_ns };
	return timeline_point(timeline, &request, NULL);
}

char *handout_timeline(Views *views, const Store *store, const json_t *stop)
{
	if (store_begin_ns(store) == TIME_NONE)
		return NULL;
	g_autoptr(GPtrArray) definitions = views_list_lanes(views, store, NULL);
	g_autoptr(Model) model = model_open(store);
	Timeline timeline = { .model = model, .definitions = definitions, .deadline_us = INT64_MAX };
	g_autoptr(json_t) catalogue = timeline_list(&timeline);
	g_autoptr(GStrvBuilder) chosen = g_strv_builder_new();
	g_strv_builder_add(chosen, "all");
	size_t left_out = narrow_catalogue(catalogue, stop, chosen);
	g_auto(GStrv) ids = g_strv_builder_end(chosen);

	g_autofree char *filter_text = tour_stop_parameter(stop, "filter");
	g_autoptr(Filter) filter = filter_text && *filter_text ? filter_parse(filter_text, NULL, NULL) : NULL;
	const DrawRequest request = { .grid = grid_of(store, stop),
		                      .lane_ids = (const char *const *)ids,
		                      .filter = filter,
		                      .filter_text = filter_text,
		                      .wants_arrows = true };
	GString *out = g_string_new("{");
	timeline_draw(&timeline, &request, out);
	g_autoptr(json_t) rest =
	        json_pack("{sO sI so? sb}", "catalogue", catalogue, "left_out", (json_int_t)left_out, "point",
	                  outlined_point(&timeline, stop), "complete", true);
	g_autofree char *members = json_dumps(rest, JSON_COMPACT);
	return g_string_free(g_string_append(out, members + 1), false);
}
