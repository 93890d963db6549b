/* A handout: a tour or a range of events, with their views and source, as one HTML file that works offline.
 */
#pragma once

#include "source/source.h"
#include "view/views.h"

typedef struct {
	Views *views;
	SourceFinder *finder;
	Dictionaries *dictionaries;
} HandoutTools;

/*
 * Each is the text of an option or parameter, or NULL. With no tour, no link and no part of a range, the
 * handout holds the trace's first tour, or else its first events.
 */
typedef struct {
	const char *name; /* of the trace, for people; never NULL */
	const char *tour; /* its id */
	bool tour_may_be_file;
	const char *link; /* to the page: what it shows; with a range, its timeline and report */
	const char *view; /* only the events that it matches, and only its pictures */
	const char *filter, *from, *begin, *end, *limit;
	bool (*gives_up)(const void *data); /* asked before each event; may be NULL */
	const void *data;
} HandoutRequest;

/* The HTML. *warning becomes a sentence about what is amiss, for the caller to free, or NULL. Any thread.
 */
GBytes *handout_make(HandoutTools tools, const Store *store, const HandoutRequest *request, char **warning,
                     GError **error);
