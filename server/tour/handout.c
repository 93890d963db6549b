#include "tour/handout.h"

#include "analysis/details.h"
#include "base/cleanup.h"
#include "base/text.h"
#include "query/format.h"
#include "query/position.h"
#include "query/summary.h"
#include "tour/handout_page.h"
#include "tour/handout_report.h"
#include "tour/handout_timeline.h"
#include "tour/stop.h"
#include "tour/tours.h"

#include <inttypes.h>

#define DEFAULT_EVENTS 200
#define MAX_EVENTS 1000
#define MAX_TEXT_MIB 64
#define MAX_ANALYSED 100

typedef struct {
	HandoutTools tools;
	const Store *store;
	const HandoutRequest *request;
	json_t *slides;
	json_t *texts;   /* pictures, source files, timelines and reports, each once */
	json_t *numbers; /* a text's place among them, by its digest */
	size_t text_bytes;
	unsigned without_source;
	unsigned analysed;    /* stops that show a timeline or a report */
	GError *missing_view; /* the first that a stop names */
} Handout;

static void handout_clear(Handout *handout)
{
	json_decref(handout->slides);
	json_decref(handout->texts);
	json_decref(handout->numbers);
	g_clear_error(&handout->missing_view);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Handout, handout_clear)

/* The number that stands for the text in a slide. */
static json_t *share_text(Handout *handout, const char *text)
{
	g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
	if (!json_object_get(handout->numbers, digest)) {
		json_object_set_new(handout->numbers, digest,
		                    json_integer((json_int_t)json_array_size(handout->texts)));
		json_array_append_new(handout->texts, text_to_json(text));
		handout->text_bytes += strlen(text);
	}
	return json_incref(json_object_get(handout->numbers, digest));
}

static json_t *describe_event(const Handout *handout, const Event *event)
{
	const Dictionary *dictionary = dictionaries_for_trace(handout->tools.dictionaries, handout->store);
	g_autoptr(GString) text = g_string_new(NULL);
	format_event_json(text, event);
	json_t *described = json_loads(text->str, JSON_ALLOW_NUL, NULL);
	json_object_update_new(described, details_of(dictionary, event));
	return described;
}

static json_t *draw(Handout *handout, const View *view, const Event *event)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GBytes) svg =
	        views_render(handout->tools.views, view, handout->store, event, VIEW_THEME_AUTO, &error);
	g_autofree char *text = svg ? g_strndup(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg)) : NULL;
	return json_pack("{so so sI so? so}", "id", text_to_json(view->id), "title",
	                 text_to_json(view->title), "rank", (json_int_t)event->rank, "text",
	                 text ? share_text(handout, text) : NULL, "error",
	                 text_to_json(error ? error->message : NULL));
}

/* As in the page, a chosen view of a lasting state keeps its last picture at the events between its own. */
static json_t *draw_held(Handout *handout, const View *view, const Event *event)
{
	if (view->error || view->priority <= 0)
		return NULL;
	g_autoptr(Matcher) matcher = matcher_new(view->match, handout->store);
	Event earlier;
	bool is_held = matcher_previous(matcher, event->rank, &earlier) && earlier.rank < event->rank;
	return is_held ? draw(handout, view, &earlier) : NULL;
}

static json_t *draw_all(Handout *handout, const Event *event, const char *chosen_id, bool only_chosen)
{
	json_t *pictures = json_array();
	g_autoptr(GPtrArray) views = views_matching(handout->tools.views, handout->store, event);
	for (unsigned i = 0; i < views->len; i++) {
		const View *view = views->pdata[i];
		if (!only_chosen || g_str_equal(view->id, chosen_id))
			json_array_append_new(pictures, draw(handout, view, event));
	}
	GError **missing = handout->missing_view ? NULL : &handout->missing_view;
	g_autoptr(View) chosen =
	        chosen_id && *chosen_id ? views_find(handout->tools.views, handout->store, chosen_id, missing)
	                                : NULL;
	if (chosen)
		json_array_append_new(pictures, draw_held(handout, chosen, event));
	return pictures;
}

static json_t *find_source(Handout *handout, const Event *event, const char *part, const char *candidate)
{
	SourceRequest request = { part, candidate ? g_ascii_strtoull(candidate, NULL, 10) : 0, true };
	json_t *source = source_find(handout->tools.finder, handout->store, event, request, NULL);
	if (!source)
		return NULL;
	const char *text = json_string_value(json_object_get(source, "text"));
	json_object_set_new(source, "text", share_text(handout, text ? text : ""));
	/* The other places are not in the handout, and the origin is a path on this machine. */
	json_object_update_new(source, json_pack("{s[] si sn}", "candidates", "candidate", 0, "origin"));
	return source;
}

/* The members of a slide that depend on its stop alone. */
static json_t *analyse(Handout *handout, json_t *stop)
{
	bool has_timeline = stop_shows_timeline(stop), has_report = stop_shows_report(stop);
	const char *lacks = NULL;
	if ((has_timeline || has_report) && ++handout->analysed > MAX_ANALYSED) {
		lacks = has_report ? "a report" : "the timeline";
		has_timeline = has_report = false;
	}
	g_autofree char *timeline =
	        has_timeline ? handout_timeline(handout->tools.views, handout->store, stop) : NULL;
	g_autofree char *report = has_report ? handout_report(handout->store, stop) : NULL;
	return json_pack("{sO so? so? ss?}", "stop", stop, "timeline",
	                 timeline ? share_text(handout, timeline) : NULL, "report",
	                 report ? share_text(handout, report) : NULL, "lacks", lacks);
}

typedef enum {
	SHOW_NO_VIEW_OR_SOURCE,
	SHOW_NO_VIEW,
	SHOW_ITS_VIEW,
	SHOW_ALL_VIEWS,
} Showing;

/* analysed is what analyse() gave for the slide's stop. */
static bool add_slide(Handout *handout, const Event *event, json_t *analysed, Showing showing, GError **error)
{
	if (handout->request->gives_up && handout->request->gives_up(handout->request->data))
		return td_fail(error, TD_ERROR_USAGE, "the export was withdrawn");
	const json_t *stop = json_object_get(analysed, "stop");
	g_autofree char *view = tour_stop_parameter(stop, "view");
	g_autofree char *kernel_place = tour_stop_parameter(stop, "candidate");
	g_autofree char *user_place = tour_stop_parameter(stop, "candidate2");
	bool has_source = showing != SHOW_NO_VIEW_OR_SOURCE;
	json_t *kernel = has_source ? find_source(handout, event, "kernel", kernel_place) : NULL;
	json_t *user = has_source ? find_source(handout, event, "user", user_place) : NULL;
	json_t *pictures = showing >= SHOW_ITS_VIEW ? draw_all(handout, event, view, showing == SHOW_ITS_VIEW)
	                                            : json_array();
	handout->without_source += has_source && !kernel && event->class->site.kind != SITE_OTHER;
	json_t *slide = json_pack("{so so so? so?}", "event", describe_event(handout, event), "pictures",
	                          pictures, "kernel", kernel, "user", user);
	json_object_update(slide, analysed);
	json_array_append_new(handout->slides, slide);
	return handout->text_bytes <= MAX_TEXT_MIB << 20 ||
	       td_fail(error, TD_ERROR_LIMIT,
	               "the pictures and source come to more than %d MiB; export fewer events, or one view",
	               MAX_TEXT_MIB);
}

static bool add_stop(Handout *handout, json_t *stop, GError **error)
{
	g_autofree char *rank = tour_stop_parameter(stop, "e");
	Event event;
	if (!position_find_event(handout->store, "its event", rank ? rank : "0", &event, error))
		return false;
	g_autoptr(json_t) analysed = analyse(handout, stop);
	bool is_about_event = stop_shows_event(stop) || json_is_string(json_object_get(analysed, "lacks"));
	return add_slide(handout, &event, analysed, is_about_event ? SHOW_ALL_VIEWS : SHOW_NO_VIEW_OR_SOURCE,
	                 error);
}

static bool add_stops(Handout *handout, const json_t *tour, GError **error)
{
	const json_t *stops = json_object_get(tour, "stops");
	for (size_t i = 0; i < json_array_size(stops); i++) {
		if (!add_stop(handout, json_array_get(stops, i), error)) {
			g_prefix_error(error, "stop %zu of the tour: ", i + 1);
			return false;
		}
	}
	return json_array_size(stops) > 0 ||
	       td_fail(error, TD_ERROR_INPUT, "the tour has no stops; add some in the page");
}

typedef struct {
	uint64_t from, limit;
	int64_t begin_ns, end_ns;
} Range;

static bool read_range(const Store *store, const HandoutRequest *request, Range *range, GError **error)
{
	*range = (Range){ 0, request->end ? MAX_EVENTS : DEFAULT_EVENTS, TIME_NONE, INT64_MAX };
	if ((request->from &&
	     !position_parse_count("from", request->from, UINT64_MAX, &range->from, error)) ||
	    (request->limit &&
	     !position_parse_count("limit", request->limit, MAX_EVENTS, &range->limit, error)) ||
	    (request->begin &&
	     !position_parse_time(store, "begin", request->begin, &range->begin_ns, error)) ||
	    (request->end && !position_parse_time(store, "end", request->end, &range->end_ns, error)))
		return false;
	if (request->begin)
		range->from = MAX(range->from, store_rank_at(store, range->begin_ns));
	return range->begin_ns <= range->end_ns ||
	       td_fail(error, TD_ERROR_USAGE, "begin is after end; swap them");
}

/* The first event from rank on that both match; second may be NULL. */
static bool next_of_both(const Matcher *first, const Matcher *second, uint64_t rank, Event *event)
{
	while (matcher_next(first, rank, event)) {
		rank = event->rank;
		if (second && !matcher_next(second, rank, event))
			return false;
		if (event->rank == rank)
			return true;
		rank = event->rank;
	}
	return false;
}

/* What all events of a range are shown with: the link's timeline and report, or else the lanes of its time.
 */
static json_t *stop_of_range(const HandoutRequest *request, const Range *range, GError **error)
{
	json_t *stop = request->link ? stop_from_link(request->link, error) : json_pack("{s{}}", "state");
	json_t *state = json_object_get(stop, "state");
	if (stop && request->view)
		json_object_set_new(state, "view", text_to_json(request->view));
	if (!request->link && request->begin && request->end)
		json_object_set_new(state, "range",
		                    json_sprintf("%" PRId64 "_%" PRId64, range->begin_ns, range->end_ns));
	return stop;
}

static bool add_range(Handout *handout, GString *warning, GError **error)
{
	const HandoutRequest *request = handout->request;
	const Store *store = handout->store;
	Range range;
	g_autoptr(Filter) filter = filter_parse(request->filter ? request->filter : "", NULL, error);
	if (!filter || !read_range(store, request, &range, error))
		return false;
	g_autoptr(View) view =
	        request->view ? views_find(handout->tools.views, store, request->view, error) : NULL;
	if (request->view && (!view || !views_check(handout->tools.views, view, error)))
		return false;
	g_autoptr(Matcher) wanted = matcher_new(filter, store);
	g_autoptr(Matcher) drawn = view ? matcher_new(view->match, store) : NULL;
	g_autoptr(json_t) stop = stop_of_range(request, &range, error);
	if (!stop)
		return false;
	g_autoptr(json_t) analysed = analyse(handout, stop);
	Showing showing = stop_shows_report(stop) ? SHOW_NO_VIEW : view ? SHOW_ITS_VIEW : SHOW_ALL_VIEWS;
	Event event;
	for (uint64_t rank = range.from;
	     next_of_both(wanted, drawn, rank, &event) && event.time_ns <= range.end_ns;
	     rank = event.rank + 1) {
		if (json_array_size(handout->slides) == range.limit) {
			if (!request->limit)
				g_string_printf(warning, "only the first %ju events are in it, up to #%ju",
				                (uintmax_t)range.limit, (uintmax_t)rank - 1);
			break;
		}
		if (!add_slide(handout, &event, analysed, showing, error))
			return false;
	}
	return json_array_size(handout->slides) > 0 ||
	       td_fail(error, TD_ERROR_NOT_FOUND, "no event is in this range; widen it or drop the filter");
}

static json_t *read_tour(const Store *store, const HandoutRequest *request, GError **error)
{
	g_autoptr(GMappedFile) file =
	        request->tour_may_be_file && g_file_test(request->tour, G_FILE_TEST_IS_REGULAR)
	                ? g_mapped_file_new(request->tour, false, NULL)
	                : NULL;
	if (file) {
		g_autoptr(GBytes) text = g_mapped_file_get_bytes(file);
		return tour_parse(text, request->tour, error);
	}
	g_autoptr(Tour) tour = tours_find(store, request->tour, error);
	if (tour && tour->error)
		td_fail(error, TD_ERROR_INPUT, "%s", tour->error);
	return tour ? json_incref(tour->document) : NULL;
}

static json_t *first_tour(const Store *store)
{
	g_autoptr(GPtrArray) tours = tours_list(store);
	for (unsigned i = 0; i < tours->len; i++) {
		json_t *document = ((Tour *)tours->pdata[i])->document;
		if (json_array_size(json_object_get(document, "stops")) > 0 && tour_is_ordered(document))
			return json_incref(document);
	}
	return NULL;
}

static bool is_range(const HandoutRequest *request)
{
	return request->view || request->filter || request->from || request->begin || request->end ||
	       request->limit;
}

/* *tour stays NULL for a range or a link. */
static bool choose_tour(const Store *store, const HandoutRequest *request, json_t **tour, GError **error)
{
	if (is_range(request) || request->link)
		return !request->tour || td_fail(error, TD_ERROR_USAGE, "name either a tour or %s, not both",
		                                 request->link ? "a link" : "a range of events");
	*tour = request->tour ? read_tour(store, request, error) : first_tour(store);
	return *tour || !request->tour;
}

static bool add_link(Handout *handout, const char *link, GError **error)
{
	g_autoptr(json_t) stop = stop_from_link(link, error);
	return stop && add_stop(handout, stop, error);
}

/* An ID may go on with clock offsets, the number of a served copy, or a link's query. id may be NULL. */
static bool is_another_trace(const char *id, const Store *store)
{
	return id && *id && strncmp(id, store_trace_id(store), strcspn(id, "~-?")) != 0;
}

static const char *trace_of_link(const char *link)
{
	const char *path = link ? g_strrstr_len(link, (ssize_t)strcspn(link, "?"), "/t/") : NULL;
	return path ? path + strlen("/t/") : NULL;
}

/* omitted may already say something. */
static char *describe_faults(const Handout *handout, const char *trace_id, GString *omitted)
{
	if (is_another_trace(trace_id, handout->store))
		return g_strdup("the tour or link was made for another trace, so it may show other events");
	if (handout->without_source)
		g_string_append_printf(omitted, "%sno kernel source was found for %u of its events",
		                       omitted->len ? ", and " : "", handout->without_source);
	if (handout->analysed > MAX_ANALYSED)
		g_string_append_printf(omitted,
		                       "%sonly the first %d stops that show a timeline or a report have it",
		                       omitted->len ? ", and " : "", MAX_ANALYSED);
	if (handout->missing_view)
		g_string_append_printf(omitted, "%s%s", omitted->len ? ", and " : "",
		                       handout->missing_view->message);
	return omitted->len ? g_strdup_printf("the file is not complete: %s", omitted->str) : NULL;
}

GBytes *handout_make(HandoutTools tools, const Store *store, const HandoutRequest *request, char **warning,
                     GError **error)
{
	*warning = NULL;
	g_auto(Handout) handout = { .tools = tools,
		                    .store = store,
		                    .request = request,
		                    .slides = json_array(),
		                    .texts = json_array(),
		                    .numbers = json_object() };
	g_autoptr(GString) omitted = g_string_new(NULL);
	g_autoptr(json_t) tour = NULL;
	if (!choose_tour(store, request, &tour, error))
		return NULL;
	bool is_link = request->link && !is_range(request);
	if (!(tour      ? add_stops(&handout, tour, error)
	      : is_link ? add_link(&handout, request->link, error)
	                : add_range(&handout, omitted, error)))
		return NULL;
	*warning = describe_faults(&handout,
	                           tour ? json_string_value(json_object_get(tour, "trace"))
	                                : trace_of_link(request->link),
	                           omitted);

	const char *title = json_string_value(json_object_get(tour, "title"));
	g_autoptr(json_t) content = json_pack("{so so sb sO sO}", "name", text_to_json(request->name),
	                                      "trace", summary_brief(store), "is_tour", tour != NULL,
	                                      "slides", handout.slides, "texts", handout.texts);
	return handout_page(title ? title : request->name, content, error);
}
