/* What answers the requests. Any thread. */
#pragma once

#include "analysis/dictionary.h"
#include "base/cache.h"
#include "http/reply.h"
#include "http/request.h"
#include "http/shelf.h"
#include "view/views.h"

/* All borrowed; they outlive the server. */
typedef struct {
	Shelf *shelf;
	SourceFinder *finder;
	Views *views;
	Dictionaries *dictionaries;
	Feed *presenter; /* where the owner is: {"trace", "query"} or null */
	Cache *pictures; /* the latest renders; NULL unless the server is shared */
} Services;

/* Any request that has been admitted. */
Reply route(const Services *services, const Request *request);

/* Whether the request's route takes its body as a file. */
bool route_takes_upload(const Request *request);

/* The pages and the files that they load. */
Reply route_file(const Services *services, const Request *request);

/* A request, with what the route's path names. All borrowed until the route returns. */
typedef struct {
	const Services *services;
	const Request *request;
	ServedTrace *trace; /* ID */
	const Store *store;
	Event event;      /* RANK */
	const char *name; /* NAME */
} Subject;

/* api_share.c */
Reply route_session(const Subject *subject);
Reply route_share(const Subject *subject);
Reply route_presenter(const Subject *subject);
Reply route_presenter_move(const Subject *subject);
Reply route_presenter_leave(const Subject *subject);
Reply route_presenter_moves(const Subject *subject);

/* api_traces.c */
Reply route_traces(const Subject *subject);
Reply route_trace(const Subject *subject);
Reply route_upload(const Subject *subject);

/* api_events.c and api_csv.c */
Reply route_events(const Subject *subject);
Reply route_event(const Subject *subject);
Reply route_source(const Subject *subject);
Reply route_events_csv(const Subject *subject);

/* api_views.c */
Reply route_views(const Subject *subject);
Reply route_picture(const Subject *subject);
Reply route_view_data(const Subject *subject);
json_t *route_describe_views(const GPtrArray *views);

/* api_timeline.c */
Reply route_lanes(const Subject *subject);
Reply route_timeline(const Subject *subject);
Reply route_timeline_point(const Subject *subject);

/* api_reports.c */
Reply route_reports(const Subject *subject);
Reply route_report(const Subject *subject);

/* api_tours.c */
Reply route_tours(const Subject *subject);
Reply route_tour(const Subject *subject);
Reply route_add_tour(const Subject *subject);
Reply route_save_tour(const Subject *subject);
Reply route_delete_tour(const Subject *subject);
Reply route_handout(const Subject *subject);
