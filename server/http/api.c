#include "base/text.h"
#include "http/routes.h"
#include "query/position.h"

#define MAX_CANDIDATE 100000

static Reply no_such_route(void)
{
	return reply_refusal(404, "the API has no such route; the list of traces is at /api/traces");
}

json_t *route_describe_view(const View *view)
{
	return json_pack("{so so so so ss ss? so si}", "id", text_to_json(view->id), "title",
	                 text_to_json(view->title), "description", text_to_json(view->description), "filter",
	                 text_to_json(view->filter), "origin", view->origin, "revision", view->revision,
	                 "error", text_to_json(view->error), "priority", view->priority);
}

static Reply route_views(const Subject *subject)
{
	g_autoptr(GPtrArray) views = views_list(subject->services->views, subject->store);
	json_t *list = json_array();
	for (unsigned i = 0; i < views->len; i++)
		json_array_append_new(list, route_describe_view(views->pdata[i]));
	return reply_json(json_pack("{so}", "views", list));
}

static Reply route_source(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	const char *candidate_text = request_parameter(subject->request, "candidate");
	uint64_t candidate = 0;
	if (candidate_text &&
	    !position_parse_count("candidate", candidate_text, MAX_CANDIDATE, &candidate, &error))
		return reply_error(error, NULL);
	SourceRequest request = { request_parameter(subject->request, "part"), candidate,
		                  g_strcmp0(request_parameter(subject->request, "wait"), "0") != 0 };
	json_t *source =
	        source_find(subject->services->finder, subject->store, &subject->event, request, &error);
	if (!source)
		return reply_error(error, NULL);
	unsigned status = source_is_pending(source) ? 202 : 200;
	Reply reply = reply_json(source);
	reply.status = status;
	return reply;
}

static Reply route_picture(const Subject *subject, const char *file)
{
	bool is_svg = g_str_has_suffix(file, ".svg");
	if (!is_svg && !g_str_has_suffix(file, ".xml"))
		return no_such_route();
	const char *theme_name = request_parameter(subject->request, "theme");
	if (theme_name && !g_str_equal(theme_name, "light") && !g_str_equal(theme_name, "dark"))
		return reply_refusal(400, "theme takes light or dark");
	ViewTheme theme = !theme_name                       ? VIEW_THEME_AUTO
	                  : g_str_equal(theme_name, "dark") ? VIEW_THEME_DARK
	                                                    : VIEW_THEME_LIGHT;

	g_autoptr(GError) error = NULL;
	Views *views = subject->services->views;
	g_autofree char *id = g_strndup(file, strlen(file) - strlen(".svg"));
	g_autoptr(View) view = views_find(views, subject->store, id, &error);
	GBytes *body = !view    ? NULL
	               : is_svg ? views_render(views, view, subject->store, &subject->event, theme, &error)
	                        : views_data(views, view, subject->store, &subject->event, &error);
	if (!body)
		return reply_error(error, NULL);
	return reply_bytes(is_svg ? "image/svg+xml" : "application/xml; charset=utf-8", body);
}

/* rest is what follows events/. */
static Reply route_below_event(Subject *subject, char **rest)
{
	g_autoptr(GError) error = NULL;
	if (!position_find_event(subject->store, "the rank", rest[0], &subject->event, &error))
		return reply_error(error, NULL);
	if (!rest[1])
		return route_event(subject);
	if (g_str_equal(rest[1], "source") && !rest[2])
		return route_source(subject);
	if (g_str_equal(rest[1], "views") && rest[2] && !rest[3])
		return route_picture(subject, rest[2]);
	return no_such_route();
}

static Reply route_trace(const Services *services, ServedTrace *trace)
{
	json_t *description = served_trace_describe(trace, true);
	if (g_str_equal(json_string_value(json_object_get(description, "state")), "ready")) {
		g_autoptr(Store) store = served_trace_store(trace, NULL);
		for (const char *const *warning =
		             dictionary_warnings(dictionaries_for_trace(services->dictionaries, store));
		     *warning; warning++)
			json_array_append_new(json_object_get(description, "warnings"),
			                      text_to_json(*warning));
	}
	return reply_json(description);
}

Reply route_api(const Services *services, const Request *request)
{
	g_auto(GStrv) parts = g_strsplit(request->path + strlen("/api/"), "/", -1);
	if (g_strcmp0(parts[0], "traces") != 0)
		return no_such_route();
	if (!parts[1])
		return reply_json(shelf_list(services->shelf));

	g_autoptr(GError) error = NULL;
	ServedTrace *trace = shelf_find(services->shelf, parts[1], &error);
	if (trace && !parts[2])
		return route_trace(services, trace);
	g_autoptr(Store) store = trace ? served_trace_store(trace, &error) : NULL;
	if (!store)
		return reply_error(error, NULL);

	Subject subject = { .services = services, .request = request, .trace = trace, .store = store };
	if (g_str_equal(parts[2], "events"))
		return parts[3] ? route_below_event(&subject, parts + 3) : route_events(&subject);
	return g_str_equal(parts[2], "views") && !parts[3] ? route_views(&subject) : no_such_route();
}
