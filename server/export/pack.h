/* One archive of a trace with all that it takes to show it on another machine. */
#pragma once

#include "source/source.h"
#include "view/views.h"

#include <stdio.h>

typedef struct {
	const char *name;         /* of the archive's one folder */
	const char *archive_name; /* its suffix chooses the format */
	Views *views;
	SourceFinder *finder;
	const char *const *dictionaries; /* paths, NULL-terminated; may be NULL */
	void (*progress)(double fraction);
	void (*warn)(const char *sentence);
} PackRequest;

bool pack_write(const Store *store, const PackRequest *request, FILE *out, GError **error);
