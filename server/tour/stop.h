/* What a stop's state says about the page, as static/explorer/url.js and panes.js read it. */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

/* The stop that shows what a link to the page, or just its query, does. No secret is kept. */
json_t *stop_from_link(const char *link, GError **error);

bool stop_shows_timeline(const json_t *stop);
bool stop_shows_report(const json_t *stop);

/* Whether the source and the views are in sight. */
bool stop_shows_event(const json_t *stop);

/* Whether the parameter is there and has this value; with NULL, any value. */
bool stop_has(const json_t *stop, const char *name, const char *value);

typedef struct {
	int64_t begin_ns, end_ns;
} StopSpan;

/* Leaves *span alone if the parameter is missing or is no span. */
bool stop_span(const json_t *stop, const char *name, StopSpan *span);

/* The parameter as a number from 0 to most, or else the fallback. */
int64_t stop_number(const json_t *stop, const char *name, uint32_t most, int64_t fallback);

/* The parameter, cut at its commas. Never NULL. */
char **stop_list(const json_t *stop, const char *name);
