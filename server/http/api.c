/* The API's table of routes, which docs/openapi.yaml describes. */
#include "http/routes.h"
#include "query/position.h"

typedef enum {
	PLAIN,
	NO_STORE, /* is answered without waiting for the trace's index */
	UPLOAD,   /* takes its body as a file */
} Manner;

typedef struct {
	const char *method;
	const char *path; /* ID, RANK and NAME stand for a step, or its start, and fill the Subject */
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
	{ "GET", "traces/ID/events/RANK/views/NAME.svg", route_picture, PLAIN },
	{ "GET", "traces/ID/events/RANK/views/NAME.xml", route_view_data, PLAIN },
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
			pattern += strspn(pattern, G_CSET_A_2_Z);
			size_t step = strcspn(path, "/"), suffix = strcspn(pattern, "/");
			*blank = g_strndup(path, step - MIN(step, suffix));
			path += strlen(*blank);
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
		return reply_refusal(404, "the API has no such route; the list of traces is at /api/traces");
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
