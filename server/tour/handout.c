#include "tour/handout.h"

#include "analysis/details.h"
#include "base/cleanup.h"
#include "base/text.h"
#include "query/format.h"
#include "query/position.h"
#include "query/summary.h"
#include "tour/handout_page.h"
#include "tour/tours.h"

#define DEFAULT_EVENTS 200
#define MAX_EVENTS 1000
#define MAX_TEXT_MIB 64

typedef struct {
	HandoutTools tools;
	const Store *store;
	json_t *slides;
	json_t *texts;   /* pictures and source files, each once */
	json_t *numbers; /* a text's place among them, by its digest */
	size_t text_bytes;
	unsigned without_source;
} Handout;

static void handout_clear(Handout *handout)
{
	json_decref(handout->slides);
	json_decref(handout->texts);
	json_decref(handout->numbers);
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
	const Site *site = &event->class->site;
	g_autoptr(GString) text = g_string_new(NULL);
	format_event_json(text, event);
	json_t *described = json_loads(text->str, JSON_ALLOW_NUL, NULL);
	json_object_update_new(described,
	                       json_pack("{s{ss so} ss? so}", "site", "kind", site_kind_name(site->kind),
	                                 "symbol", text_to_json(site->symbol), "description",
	                                 dictionary_describe_event(dictionary, event->class), "details",
	                                 details_of(dictionary, event)));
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
	g_autoptr(View) chosen =
	        chosen_id ? views_find(handout->tools.views, handout->store, chosen_id, NULL) : NULL;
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

/* stop has at least a state, and is kept. */
static bool add_slide(Handout *handout, const Event *event, json_t *stop, bool only_its_view, GError **error)
{
	g_autofree char *view = tour_stop_parameter(stop, "view");
	g_autofree char *kernel_place = tour_stop_parameter(stop, "candidate");
	g_autofree char *user_place = tour_stop_parameter(stop, "candidate2");
	json_t *kernel = find_source(handout, event, "kernel", kernel_place);
	handout->without_source += !kernel && event->class->site.kind != SITE_OTHER;
	json_array_append_new(handout->slides,
	                      json_pack("{sO so so so? so?}", "stop", stop, "event",
	                                describe_event(handout, event), "pictures",
	                                draw_all(handout, event, view, only_its_view), "kernel", kernel,
	                                "user", find_source(handout, event, "user", user_place)));
	return handout->text_bytes <= MAX_TEXT_MIB << 20 ||
	       td_fail(error, TD_ERROR_LIMIT,
	               "the pictures and source come to more than %d MiB; export fewer events, or one view",
	               MAX_TEXT_MIB);
}

static bool add_stops(Handout *handout, const json_t *tour, GError **error)
{
	const json_t *stops = json_object_get(tour, "stops");
	for (size_t i = 0; i < json_array_size(stops); i++) {
		json_t *stop = json_array_get(stops, i);
		g_autofree char *rank = tour_stop_parameter(stop, "e");
		Event event;
		if (!position_find_event(handout->store, "its event", rank ? rank : "0", &event, error)) {
			g_prefix_error(error, "stop %zu of the tour: ", i + 1);
			return false;
		}
		if (!add_slide(handout, &event, stop, false, error))
			return false;
	}
	return json_array_size(stops) > 0 ||
	       td_fail(error, TD_ERROR_INPUT, "the tour has no stops; add some in the page");
}

typedef struct {
	uint64_t from, limit;
	int64_t end_ns;
} Range;

static bool read_range(const Store *store, const HandoutRequest *request, Range *range, GError **error)
{
	*range = (Range){ 0, request->end ? MAX_EVENTS : DEFAULT_EVENTS, INT64_MAX };
	int64_t begin_ns = TIME_NONE;
	if ((request->from &&
	     !position_parse_count("from", request->from, UINT64_MAX, &range->from, error)) ||
	    (request->limit &&
	     !position_parse_count("limit", request->limit, MAX_EVENTS, &range->limit, error)) ||
	    (request->begin && !position_parse_time(store, "begin", request->begin, &begin_ns, error)) ||
	    (request->end && !position_parse_time(store, "end", request->end, &range->end_ns, error)))
		return false;
	if (request->begin)
		range->from = MAX(range->from, store_rank_at(store, begin_ns));
	return true;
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

static bool add_range(Handout *handout, const HandoutRequest *request, GString *warning, GError **error)
{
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
	g_autoptr(json_t) stop = json_pack("{s{so}}", "state", "view", text_to_json(request->view));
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
		if (!add_slide(handout, &event, stop, view != NULL, error))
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

/* *tour stays NULL for a range. */
static bool choose_tour(const Store *store, const HandoutRequest *request, json_t **tour, GError **error)
{
	bool is_range = request->view || request->filter || request->from || request->begin || request->end ||
	                request->limit;
	if (is_range)
		return !request->tour ||
		       td_fail(error, TD_ERROR_USAGE, "name either a tour or a range of events, not both");
	*tour = request->tour ? read_tour(store, request, error) : first_tour(store);
	return *tour || !request->tour;
}

/* An ID may go on with clock offsets, or with the number of a served copy. */
static bool is_for_another_trace(const json_t *tour, const Store *store)
{
	const char *id = json_string_value(json_object_get(tour, "trace"));
	return id && *id && strncmp(id, store_trace_id(store), strcspn(id, "~-")) != 0;
}

GBytes *handout_make(HandoutTools tools, const Store *store, const HandoutRequest *request, char **warning,
                     GError **error)
{
	*warning = NULL;
	g_auto(Handout) handout = { tools, store, json_array(), json_array(), json_object(), 0, 0 };
	g_autoptr(GString) omitted = g_string_new(NULL);
	g_autoptr(json_t) tour = NULL;
	if (!choose_tour(store, request, &tour, error) ||
	    !(tour ? add_stops(&handout, tour, error) : add_range(&handout, request, omitted, error)))
		return NULL;
	if (handout.without_source)
		g_string_append_printf(omitted, "%sno kernel source was found for %u of its events",
		                       omitted->len ? ", and " : "", handout.without_source);
	if (is_for_another_trace(tour, store))
		*warning =
		        g_strdup("the tour was made for another trace, so its stops may show other events");
	else if (omitted->len)
		*warning = g_strdup_printf("the file is not complete: %s", omitted->str);

	const char *title = json_string_value(json_object_get(tour, "title"));
	g_autoptr(json_t) content = json_pack("{so so sb sO sO}", "name", text_to_json(request->name),
	                                      "trace", summary_brief(store), "is_tour", tour != NULL,
	                                      "slides", handout.slides, "texts", handout.texts);
	return handout_page(title ? title : request->name, content, error);
}
