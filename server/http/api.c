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
	return json_pack("{so so so so so ss ss? so si}", "id", text_to_json(view->id), "title",
	                 text_to_json(view->title), "description", text_to_json(view->description), "filter",
	                 text_to_json(view->filter), "leading_filter", text_to_json(view->leading_filter),
	                 "origin", view->origin, "revision", view->revision, "error",
	                 text_to_json(view->error), "priority", view->priority);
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
	return reply_with_status(reply_json(source), status);
}

/* The presenter and all who follow get one render. A picture may show events that came after its own. */
static GBytes *render(const Subject *subject, const View *view, ViewTheme theme, GError **error)
{
	const Services *services = subject->services;
	const Store *store = subject->store;
	g_autofree char *name = g_strdup_printf(
	        "%s %ju %ju %d %s %s", store_generation(store), (uintmax_t)store_event_count(store),
	        (uintmax_t)subject->event.rank, theme, view->revision, view->folder);
	g_autoptr(CacheSlot) slot = services->pictures ? cache_hold(services->pictures, name) : NULL;
	if (slot && slot->value)
		return g_bytes_ref(slot->value);
	GBytes *picture = views_render(services->views, view, store, &subject->event, theme, error);
	if (slot && picture)
		*slot = (CacheSlot){ g_bytes_ref(picture), (GDestroyNotify)g_bytes_unref };
	return picture;
}

static Reply route_picture(const Subject *subject)
{
	const char *file = subject->name;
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
	               : is_svg ? render(subject, view, theme, &error)
	                        : views_data(views, view, subject->store, &subject->event, &error);
	if (!body)
		return reply_error(error, NULL);
	return reply_bytes(is_svg ? "image/svg+xml" : "application/xml; charset=utf-8", body);
}

static Reply route_traces(const Subject *subject)
{
	return reply_json(shelf_list(subject->services->shelf));
}

static Reply route_trace(const Subject *subject)
{
	json_t *description = served_trace_describe(subject->trace, true);
	if (g_str_equal(json_string_value(json_object_get(description, "state")), "ready")) {
		g_autoptr(Store) store = served_trace_store(subject->trace, NULL);
		for (const char *const *warning = dictionary_warnings(
		             dictionaries_for_trace(subject->services->dictionaries, store));
		     *warning; warning++)
			json_array_append_new(json_object_get(description, "warnings"),
			                      text_to_json(*warning));
	}
	return reply_json(description);
}

typedef enum {
	PLAIN,
	NO_STORE, /* is answered without waiting for the trace's index */
	UPLOAD,   /* takes its body as a file */
} Manner;

typedef struct {
	const char *method;
	const char *path; /* ID, RANK and NAME each stand for one step, and fill the Subject */
	Reply (*answer)(const Subject *subject);
	Manner manner;
} Route;

/* The first that fits answers. Only the owner gets here with another method than GET. */
static const Route routes[] = {
	{ "GET", "session", route_session, PLAIN },
	{ "GET", "share", route_share, PLAIN },
	{ "GET", "presenter", route_presenter, PLAIN },
	{ "PUT", "presenter", route_presenter_move, PLAIN },
	{ "DELETE", "presenter", route_presenter_leave, PLAIN },
	{ "GET", "presenter/moves", route_presenter_moves, PLAIN },
	{ "GET", "traces", route_traces, PLAIN },
	{ "POST", "traces", route_upload, UPLOAD },
	{ "GET", "traces/ID", route_trace, NO_STORE },
	{ "GET", "traces/ID/views", route_views, PLAIN },
	{ "GET", "traces/ID/lanes", route_lanes, PLAIN },
	{ "GET", "traces/ID/timeline", route_timeline, PLAIN },
	{ "GET", "traces/ID/timeline/point", route_timeline_point, PLAIN },
	{ "GET", "traces/ID/reports", route_reports, PLAIN },
	{ "GET", "traces/ID/reports/NAME", route_report, PLAIN },
	{ "GET", "traces/ID/events", route_events, PLAIN },
	{ "GET", "traces/ID/events.csv", route_events_csv, PLAIN },
	{ "GET", "traces/ID/events/RANK", route_event, PLAIN },
	{ "GET", "traces/ID/events/RANK/source", route_source, PLAIN },
	{ "GET", "traces/ID/events/RANK/views/NAME", route_picture, PLAIN },
	{ "GET", "traces/ID/tours", route_tours, PLAIN },
	{ "POST", "traces/ID/tours", route_add_tour, PLAIN },
	{ "GET", "traces/ID/tours/NAME", route_tour, PLAIN },
	{ "PUT", "traces/ID/tours/NAME", route_save_tour, PLAIN },
	{ "DELETE", "traces/ID/tours/NAME", route_delete_tour, PLAIN },
	{ "GET", "traces/ID/export.html", route_handout, PLAIN },
};

typedef struct {
	char *id, *rank, *name;
} Blanks;

static void blanks_clear(Blanks *blanks)
{
	g_clear_pointer(&blanks->id, g_free);
	g_clear_pointer(&blanks->rank, g_free);
	g_clear_pointer(&blanks->name, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Blanks, blanks_clear)

static bool fits_path(const Route *entry, const Request *request, Blanks *blanks)
{
	blanks_clear(blanks);
	const char *pattern = entry->path, *path = request->path + strlen("/api/");
	while (*pattern) {
		char **blank = g_str_has_prefix(pattern, "ID")     ? &blanks->id
		               : g_str_has_prefix(pattern, "RANK") ? &blanks->rank
		               : g_str_has_prefix(pattern, "NAME") ? &blanks->name
		                                                   : NULL;
		if (blank) {
			*blank = g_strndup(path, strcspn(path, "/"));
			path += strlen(*blank);
			pattern += strcspn(pattern, "/");
		} else if (*pattern++ != *path++) {
			return false;
		}
	}
	return !*path;
}

static const Route *find_route(const Request *request, Blanks *blanks)
{
	for (size_t i = 0; i < G_N_ELEMENTS(routes); i++)
		if (g_str_equal(routes[i].method, request->method) && fits_path(&routes[i], request, blanks))
			return &routes[i];
	return NULL;
}

static Reply refuse_route(const Request *request)
{
	g_auto(Blanks) blanks = { 0 };
	g_autoptr(GString) methods = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(routes); i++)
		if (fits_path(&routes[i], request, &blanks))
			g_string_append_printf(methods, "%s%s", methods->len ? ", " : "", routes[i].method);
	if (!methods->len)
		return no_such_route();
	g_autofree char *sentence = g_strconcat("this route takes only ", methods->str, NULL);
	return reply_with_header(reply_refusal(405, sentence), "Allow", methods->str);
}

bool route_takes_upload(const Request *request)
{
	g_auto(Blanks) blanks = { 0 };
	const Route *entry = request_is_for_api(request) ? find_route(request, &blanks) : NULL;
	return entry && entry->manner == UPLOAD;
}

static Reply route_api(const Services *services, const Request *request)
{
	g_auto(Blanks) blanks = { 0 };
	const Route *entry = find_route(request, &blanks);
	if (!entry)
		return refuse_route(request);

	g_autoptr(GError) error = NULL;
	g_autoptr(Store) store = NULL;
	Subject subject = { .services = services, .request = request, .name = blanks.name };
	if (blanks.id)
		subject.trace =
		        shelf_open(services->shelf, blanks.id, request->visitor == VISITOR_OWNER, &error);
	if (subject.trace && entry->manner != NO_STORE)
		subject.store = store = served_trace_store(subject.trace, &error);
	if (store && blanks.rank)
		position_find_event(store, "the rank", blanks.rank, &subject.event, &error);
	return error ? reply_error(error, NULL) : entry->answer(&subject);
}

Reply route(const Services *services, const Request *request)
{
	return (request_is_for_api(request) ? route_api : route_file)(services, request);
}
