/* What a trace must carry to show the same source on a machine that has none. */
#pragma once

#include "source/index.h"
#include "source/source.h"

/* member is a path below the trace's folder, and may come more than once. */
typedef struct {
	void (*add)(const char *member, GBytes *content, void *data);
	void *data;
} Gatherer;

/* Gives each file that the events lead to. Returns a sentence about what could not be found, or NULL. */
char *source_gather(SourceFinder *finder, const Store *store, Gatherer gatherer);

/* For lookups: a source file that one has read, and a program on this machine whose lines it has used. */
void gather_file(const Gatherer *gatherer, const Store *store, const SourceIndex *index, uint32_t file,
                 GBytes *text);
void gather_program(const Gatherer *gatherer, const char *path);
