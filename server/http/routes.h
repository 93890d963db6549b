/* What answers the requests. Any thread. */
#pragma once

#include "analysis/dictionary.h"
#include "http/reply.h"
#include "http/shelf.h"
#include "view/views.h"

/* All borrowed; they outlive the server. */
typedef struct {
	Shelf *shelf;
	SourceFinder *finder;
	Views *views;
	Dictionaries *dictionaries;
} Services;

/* Paths below /api/. */
Reply route_api(const Services *services, const Request *request);

/* The pages and the files that they load. */
Reply route_file(const Services *services, const Request *request);

/* A request about one trace, and for the routes below events/RANK about one event. */
typedef struct {
	const Services *services;
	const Request *request;
	ServedTrace *trace;
	const Store *store;
	Event event;
} Subject;

Reply route_events(const Subject *subject);
Reply route_event(const Subject *subject);
json_t *route_describe_view(const View *view);
