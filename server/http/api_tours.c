#include "base/cleanup.h"
#include "base/text.h"
#include "http/parameter.h"
#include "tour/handout.h"
#include "tour/tours.h"

/* The event and view of the stop that is marked as the cover, or else of the first that names a view. */
static json_t *describe_cover(const json_t *stops)
{
	json_t *cover = json_null();
	for (size_t i = 0; i < json_array_size(stops); i++) {
		const json_t *stop = json_array_get(stops, i);
		g_autofree char *rank = tour_stop_parameter(stop, "e");
		g_autofree char *view = tour_stop_parameter(stop, "view");
		if (!rank || !view || !(json_is_null(cover) || json_is_true(json_object_get(stop, "cover"))))
			continue;
		json_decref(cover);
		cover = json_pack("{sI ss}", "rank", (json_int_t)g_ascii_strtoll(rank, NULL, 10), "view",
		                  view);
	}
	return cover;
}

static json_t *describe(const Tour *tour)
{
	const json_t *stops = json_object_get(tour->document, "stops");
	const char *title = json_string_value(json_object_get(tour->document, "title"));
	return json_pack("{ss ss ss so ss ss? sb sI so}", "id", tour->id, "origin", tour->origin, "revision",
	                 tour->revision, "error", text_to_json(tour->error), "title",
	                 title && *title ? title : tour->id, "description",
	                 json_string_value(json_object_get(tour->document, "description")), "ordered",
	                 tour_is_ordered(tour->document), "stops", (json_int_t)json_array_size(stops),
	                 "cover", describe_cover(stops));
}

/* Not through reply_json(), which would round the numbers in members that a later release has added. */
static Reply reply_tour(const Tour *tour, const GError *error, unsigned status)
{
	if (!tour)
		return reply_error(error, NULL);
	g_autoptr(json_t) body = describe(tour);
	json_object_set(body, "tour", tour->document ? tour->document : json_null());
	g_autofree char *text = json_dumps(body, JSON_COMPACT);
	return reply_with_status(reply_json_text(g_string_new(text)), status);
}

static json_t *read_body(const Subject *subject, GError **error)
{
	const GString *body = subject->request->body;
	g_autoptr(GBytes) text = g_bytes_new_static(body->str, body->len);
	return tour_parse(text, "the file", error);
}

Reply route_tours(const Subject *subject)
{
	g_autoptr(GPtrArray) tours = tours_list(subject->store);
	json_t *list = json_array();
	for (unsigned i = 0; i < tours->len; i++)
		json_array_append_new(list, describe(tours->pdata[i]));
	return reply_json(json_pack("{so}", "tours", list));
}

Reply route_tour(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Tour) tour = tours_find(subject->store, subject->name, &error);
	return reply_tour(tour, error, 200);
}

Reply route_add_tour(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(json_t) document = read_body(subject, &error);
	g_autoptr(Tour) tour = document ? tours_add(subject->store, document, &error) : NULL;
	return reply_tour(tour, error, 201);
}

Reply route_save_tour(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	const char *revision = parameter_text(subject, "revision");
	g_autoptr(json_t) document = read_body(subject, &error);
	g_autoptr(Tour) tour =
	        document ? tours_save(subject->store, subject->name, revision, document, &error) : NULL;
	return reply_tour(tour, error, revision ? 200 : 201);
}

Reply route_delete_tour(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	const char *revision = parameter_text(subject, "revision");
	if (!revision)
		return reply_refusal(400, "say which revision of the tour to delete, with revision=");
	return tours_delete(subject->store, subject->name, revision, &error) ? reply_json(json_object())
	                                                                     : reply_error(error, NULL);
}

static bool is_abandoned(const void *request)
{
	return request_is_abandoned(request);
}

static Reply make_handout(const Subject *subject)
{
	const Services *services = subject->services;
	g_autoptr(json_t) trace = served_trace_describe(subject->trace, false);
	HandoutRequest wanted = { .name = json_string_value(json_object_get(trace, "name")),
		                  .tour = parameter_text(subject, "tour"),
		                  .link = parameter_text(subject, "link"),
		                  .view = parameter_text(subject, "view"),
		                  .filter = parameter_text(subject, "filter"),
		                  .from = parameter_text(subject, "from"),
		                  .begin = parameter_text(subject, "begin"),
		                  .end = parameter_text(subject, "end"),
		                  .limit = parameter_text(subject, "limit"),
		                  .gives_up = is_abandoned,
		                  .data = subject->request };
	g_autoptr(GError) error = NULL;
	g_autofree char *warning = NULL;
	GBytes *page =
	        handout_make((HandoutTools){ services->views, services->finder, services->dictionaries },
	                     subject->store, &wanted, &warning, &error);
	if (!page)
		return reply_error(error, NULL);
	g_autofree char *name = g_strconcat(wanted.tour ? wanted.tour : wanted.name, ".html", NULL);
	Reply reply = reply_as_download(reply_bytes("text/html; charset=utf-8", page), name);
	return warning ? reply_with_header(reply, "Tracedeck-Warning", warning) : reply;
}

/* One at a time, so that a class which all ask at once leaves the presenter a renderer. */
Reply route_handout(const Subject *subject)
{
	static GMutex making;
	if (!g_mutex_trylock(&making))
		return reply_refusal(503, "another file is being exported; ask again in a moment");
	Reply reply = make_handout(subject);
	g_mutex_unlock(&making);
	return reply;
}
