/* Writes the folder of a new view. */
#pragma once

#include "base/error.h"

/* Above the bundled views, so that a trace opens at the view that its user has just made. */
#define SCAFFOLD_PRIORITY "60"

/* A valid view id, from the folder's name. */
char *scaffold_id(const char *folder);

typedef struct {
	const char *name;
	const char *text;
	gssize size; /* -1 for a string */
} ScaffoldFile;

/* Creates the folder if need be, and the files in it. If one of them exists, nothing is written. */
bool scaffold_write(const char *folder, const ScaffoldFile *files, size_t count, GError **error);

/*
 * A view around an editor's SVG file, which is copied unless it lies in the folder already. With a NULL
 * filter it matches the events that have a field that the drawing names.
 */
bool scaffold_from_svg(const char *folder, const char *drawing, const char *filter, GError **error);
