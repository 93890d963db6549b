/* What lies at one point of a lane. */
#include "analysis/spans.h"
#include "analysis/timeline/style.h"
#include "base/text.h"

#include <math.h>

#define MAX_CHANGES_IN_SLACK 100000

static json_t *time_json(int64_t time_ns)
{
	return json_sprintf("%jd", (intmax_t)time_ns);
}

static json_t *rank_json(uint64_t rank)
{
	return rank == RANK_NONE ? json_null() : json_integer((json_int_t)rank);
}

static int64_t time_plus(int64_t time_ns, int64_t ns)
{
	return __builtin_add_overflow(time_ns, ns, &time_ns) ? (ns < 0 ? TIME_NONE : INT64_MAX) : time_ns;
}

/* Takes the style's label over. */
static json_t *point_new(const Lane *lane, Style style, int64_t begin_ns, int64_t end_ns, uint64_t rank,
                         uint64_t end_rank)
{
	g_autofree char *label = style.label;
	return json_pack("{so so ss? so so so so s[] sn}", "lane", text_to_json(lane->id), "label",
	                 text_to_json(label), "tone", style.tone, "begin", time_json(begin_ns), "end",
	                 time_json(end_ns), "rank", rank_json(rank), "end_rank", rank_json(end_rank),
	                 "details", "link");
}

static Style plain_style(const char *label)
{
	return (Style){ g_strdup(label), NULL };
}

/* Takes the text over; NULL adds nothing. */
static void add_detail(json_t *point, const char *name, char *text)
{
	if (text)
		json_array_append_new(json_object_get(point, "details"),
		                      json_pack("[so]", name, text_to_json(text)));
	g_free(text);
}

static void set_link(json_t *point, char *lane_id)
{
	json_object_set_new(point, "link", text_to_json(lane_id));
	g_free(lane_id);
}

static void add_cpu(json_t *point, const Event *event)
{
	add_detail(point, "CPU", event->cpu == ID_NONE ? NULL : g_strdup_printf("%d", event->cpu));
}

static void add_waker(const Model *model, json_t *point, const char *name, Waking waking)
{
	static const char *const causes[] = { [CAUSE_TIMER] = "a timer",
		                              [CAUSE_INTERRUPT] = "an interrupt",
		                              [CAUSE_DISK] = "the disk",
		                              [CAUSE_NETWORK] = "the network" };
	add_detail(point, name,
	           waking.cause == CAUSE_THREAD ? style_thread_label(model_lifetime(model, waking.source))
	                                        : g_strdup(causes[waking.cause]));
	set_link(point, lane_id_of_waker(model, waking));
}

static void explain_state(const Model *model, const Lane *lane, TrackReader *reader, uint64_t index,
                          json_t *point)
{
	Change change = track_change(reader, index);
	Activity activity = activity_of(change.value);
	bool has_next = index + 1 < reader->track->count;
	if (activity == ACTIVITY_WOKEN)
		add_waker(model, point, index ? "Woken by" : "Created by",
		          spans_waking(model, reader, index));
	else if (activity == ACTIVITY_PREEMPTED)
		add_detail(point, "Cause", g_strdup("preempted"));
	else if (activity == ACTIVITY_THREAD)
		set_link(point, lane_id_of_thread('t', model_lifetime(model, activity_detail(change.value))));
	else if (activity == ACTIVITY_INTERRUPTED)
		add_detail(point, "By", model_callee_name(model, activity_detail(change.value)));
	else if (lane->serial != INDEX_NONE && activity_is_quiet(change.value) && has_next)
		add_waker(model, point, "Woken by", spans_waking(model, reader, index + 1));
	if (activity == ACTIVITY_FOUND_BLOCKED || activity == ACTIVITY_FOUND_RUNNABLE)
		add_detail(point, "Since", g_strdup("before the state dump"));
	if (has_next && !activity_has_event(track_change(reader, index + 1).value))
		add_detail(point, "End", g_strdup("not in the trace"));
	if (lane->serial != INDEX_NONE && change.value % TRACK_GROUPS >= ACTIVITY_RUNNING) {
		Event event = store_event(model_store(model), change.rank);
		add_cpu(point, &event);
		set_link(point, event.cpu == ID_NONE ? NULL : g_strdup_printf("c%d", event.cpu));
	}
}

static json_t *counter_point(const Lane *lane, double number, int64_t begin_ns, int64_t end_ns, uint64_t rank,
                             uint64_t end_rank)
{
	g_autoptr(GString) label = g_string_new(NULL);
	char digits[G_ASCII_DTOSTR_BUF_SIZE];
	g_string_append(label, g_ascii_formatd(digits, sizeof digits, "%.15g", number));
	if (lane->unit)
		g_string_append_printf(label, " %s", lane->unit);
	json_t *point = point_new(lane, plain_style(label->str), begin_ns, end_ns, rank, end_rank);
	json_object_set_new(point, "value", json_real(number));
	return point;
}

static int64_t end_of(TrackReader *reader, TrackView view, uint64_t index)
{
	return index + 1 < view.track->count ? track_change(reader, index + 1).time_ns : view.end_ns;
}

static uint64_t duration_of(TrackReader *reader, TrackView view, uint64_t index)
{
	int64_t begin_ns = track_change(reader, index).time_ns;
	return (uint64_t)end_of(reader, view, index) - begin_ns;
}

static bool is_drawn(const Track *track, uint64_t value)
{
	return track->is_counter ? !isnan(track_number_of(value))
	                         : value != ACTIVITY_NONE && value != ACTIVITY_CUT;
}

/* The longest activity near the time, unless the one right there is itself long enough to point at. */
static uint64_t pick_within_slack(TrackReader *reader, TrackView view, const PointRequest *request,
                                  uint64_t index)
{
	if (index < view.track->count && !activity_is_quiet(track_change(reader, index).value) &&
	    duration_of(reader, view, index) >= (uint64_t)request->slack_ns)
		return index;
	uint64_t first = track_count_until(reader, time_plus(request->time_ns, -request->slack_ns));
	uint64_t stop = track_count_until(reader, time_plus(request->time_ns, request->slack_ns));
	uint64_t longest_ns = 0;
	for (uint64_t i = first - (first > 0); i < MIN(stop, first + MAX_CHANGES_IN_SLACK); i++) {
		uint64_t ns =
		        activity_is_quiet(track_change(reader, i).value) ? 0 : duration_of(reader, view, i);
		index = ns > longest_ns ? i : index;
		longest_ns = MAX(longest_ns, ns);
	}
	return index;
}

/* An index at or past the track's count stands for none. */
static uint64_t pick_change(TrackReader *reader, TrackView view, const PointRequest *request)
{
	uint64_t index = track_count_until(reader, request->time_ns) - 1;
	if (!request->step && request->time_ns > time_plus(view.end_ns, request->slack_ns))
		return UINT64_MAX;
	if (!request->step)
		return request->slack_ns && !view.track->is_counter
		               ? pick_within_slack(reader, view, request, index)
		               : index;
	do
		index += request->step;
	while (index < view.track->count && (!is_drawn(view.track, track_change(reader, index).value) ||
	                                     !duration_of(reader, view, index)));
	return index;
}

static uint64_t rank_of(const Track *track, Change change)
{
	return track_change_has_event(track, change) ? change.rank : RANK_NONE;
}

static json_t *track_point(const Model *model, const Lane *lane, TrackView view, const PointRequest *request)
{
	TrackReader reader;
	track_reader_init(&reader, view.track, view.heap);
	uint64_t index = pick_change(&reader, view, request);
	if (index >= view.track->count || !is_drawn(view.track, track_change(&reader, index).value))
		return json_null();
	Change change = track_change(&reader, index);
	int64_t end_ns = end_of(&reader, view, index);
	uint64_t end_rank = index + 1 < view.track->count
	                            ? rank_of(view.track, track_change(&reader, index + 1))
	                            : RANK_NONE;
	if (view.track->is_counter)
		return counter_point(lane, track_number_of(change.value), change.time_ns, end_ns, change.rank,
		                     end_rank);
	json_t *point = point_new(lane, style_of(model, lane, change.value), change.time_ns, end_ns,
	                          rank_of(view.track, change), end_rank);
	explain_state(model, lane, &reader, index, point);
	return point;
}

static json_t *stack_point(const Timeline *timeline, const Lane *lane, const PointRequest *request)
{
	uint32_t row = lane->top_row;
	for (uint32_t depth = 0; row && depth < request->row; depth++)
		row = chronicle_row(model_chronicle(timeline->model), row)->deeper;
	return track_point(timeline->model, lane, lane_row(timeline, row), request);
}

/* The use in a bucket about as wide as the slack. */
static json_t *use_point(const Model *model, const Lane *lane, const PointRequest *request)
{
	Grid grid = grid_make(request->time_ns, time_plus(request->time_ns, request->slack_ns), 2);
	CounterCell cells[3];
	g_auto(Rasters) rasters = rasters_make(&grid);
	raster_cpu_use(&rasters, model_chronicle(model), lane->scope.number, lane_last_cpu(lane), cells);
	if (request->step || isnan(cells->least))
		return json_null();
	return counter_point(lane, cells->least, grid.begin_ns, grid_time(&grid, 1), RANK_NONE, RANK_NONE);
}

static bool pick_event(const Model *model, Scope scope, const PointRequest *request, Event *event)
{
	const Store *store = model_store(model);
	int64_t rank = (int64_t)store_rank_at(store, time_plus(request->time_ns, request->step > 0));
	if (request->step)
		return scope_find_event(model, scope, rank - (request->step < 0),
		                        request->step > 0 ? INT64_MAX : -1, request->step, event) &&
		       event->time_ns != TIME_NONE;
	int64_t first = (int64_t)store_rank_at(
	        store, MAX(time_plus(request->time_ns, -request->slack_ns), TIME_NONE + 1));
	int64_t stop = (int64_t)store_rank_at(store, time_plus(request->time_ns, request->slack_ns + 1));
	Event before;
	bool has_after = scope_find_event(model, scope, rank, stop, 1, event),
	     has_before = scope_find_event(model, scope, rank - 1, first - 1, -1, &before);
	if (has_before &&
	    (!has_after || request->time_ns - before.time_ns < event->time_ns - request->time_ns))
		*event = before;
	return has_before || has_after;
}

static json_t *tick_point(const Model *model, const Lane *lane, const PointRequest *request)
{
	Event event;
	if (!pick_event(model, lane->scope, request, &event))
		return json_null();
	json_t *point = point_new(lane, plain_style(event.class->name), event.time_ns, event.time_ns,
	                          event.rank, event.rank);
	const Thread *thread = event.thread;
	add_detail(point, "Thread",
	           thread->tid == ID_NONE ? NULL
	                                  : g_strdup_printf("%s %jd", thread->comm ? thread->comm : "Thread",
	                                                    (intmax_t)thread->tid));
	add_cpu(point, &event);
	return point;
}

json_t *timeline_point(Timeline *timeline, const PointRequest *request, GError **error)
{
	g_auto(Lane) lane = lane_find(timeline, request->lane_id);
	lane_load(timeline, &lane);
	if (lane.kind == LANE_MISSING) {
		td_fail(error, TD_ERROR_NOT_FOUND,
		        "this trace has no lane '%s'; its route 'lanes' lists them", request->lane_id);
		return NULL;
	}
	if (lane.kind == LANE_TICKS)
		return tick_point(timeline->model, &lane, request);
	if (lane.kind == LANE_STACK)
		return stack_point(timeline, &lane, request);
	return lane.view.track ? track_point(timeline->model, &lane, lane.view, request)
	                       : use_point(timeline->model, &lane, request);
}
