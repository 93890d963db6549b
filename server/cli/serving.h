/* Serving traces to browsers, for the subcommands that do. */
#pragma once

#include "cli/tools.h"
#include "http/server.h"

typedef struct {
	HttpOptions http;
	ToolOptions tools;
	gboolean open;
} ServingOptions;

void serving_options_clear(ServingOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ServingOptions, serving_options_clear)

/* A subcommand's own entries (which may be NULL), and then those that fill options. Free it with g_free(). */
GOptionEntry *serving_option_entries(const GOptionEntry *own, ServingOptions *options);

typedef struct Serving Serving;

/* With an empty shelf. The options must outlive it. */
Serving *serving_new(const ServingOptions *options, GError **error);

/* Stops serving. */
void serving_free(Serving *serving);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Serving, serving_free)

Shelf *serving_shelf(const Serving *serving);

/* Listens, starts the shelf and prints the links. Other threads answer from then on. */
bool serving_start(Serving *serving, GError **error);

/* From now on, SIGINT and SIGTERM end the wait instead of the process. */
bool serving_catch_signals(GError **error);
void serving_wait_for_signal(void);
