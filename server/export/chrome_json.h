/* A trace in the Trace Event Format, which Perfetto and Chrome open. docs/teaching.md lists its tracks. */
#pragma once

#include "query/filter.h"

#include <stdio.h>

typedef struct {
	const Filter *filter; /* chooses among the calls, by their entries, and the instants */
	int64_t begin_ns, end_ns;
	void (*progress)(double fraction);
} ChromeJsonRequest;

/* One pass; memory grows only with the threads. Stops early once out has an error. */
void chrome_json_write(const Store *store, const ChromeJsonRequest *request, FILE *out);
