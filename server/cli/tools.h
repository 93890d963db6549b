/* What explains a trace's events: --views, --source and --dictionary. */
#pragma once

#include "source/source.h"
#include "view/views.h"

/* As on the command line; each list may be NULL. */
typedef struct {
	char **views, **sources, **dictionaries;
} ToolOptions;

/* The entries that fill the ToolOptions options. */
/* clang-format off */
#define CLI_TOOL_ENTRIES(options) \
	{ "views", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).views, \
	  "A view, or a folder of views, to use as well", "DIR" }, \
	{ "source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).sources, \
	  "The kernel's or a module's source", "DIR|ARCHIVE" }, \
	{ "dictionary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).dictionaries, \
	  "Descriptions and value names to lay over the trace", "FILE" }
/* clang-format on */

typedef struct {
	Views *views;
	SourceFinder *finder;
	Dictionaries *dictionaries;
} Tools;

/* tools starts as zeros, and is to be cleared even if this fails. */
bool tools_open(Tools *tools, const ToolOptions *options, GError **error);
void tools_clear(Tools *tools);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tools, tools_clear)
