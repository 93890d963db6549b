/*
 * Pages through the events that match a filter, by rank or by position among the matches. It remembers how
 * many matches each block has, so only the first request scans. Any thread; requests take turns.
 */
#pragma once

#include "query/filter.h"

typedef struct Matches Matches;

/* Serves any snapshots of one index. */
Matches *matches_new(const char *filter_text, FilterSpan *fault, GError **error);
Matches *matches_ref(Matches *matches);
void matches_unref(Matches *matches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matches, matches_unref)

typedef struct {
	bool by_offset;
	uint64_t start; /* a position among the matches, or the rank at or after which to begin */
	uint32_t limit;
} PageRequest;

typedef struct {
	GArray *events;    /* of Event */
	uint64_t offset;   /* the position of the first of them among the matches */
	uint64_t total;    /* the matches counted so far */
	bool is_counted;   /* total covers the whole snapshot */
	int64_t next_rank; /* of the match after them; -1 if there is none */
	char *doubt;       /* see matcher_doubt() */
} Page;

/* The events and the offset are always exact. Counting the rest goes on for a moment, on all cores. */
Page matches_page(Matches *matches, const Store *store, PageRequest request);
void page_clear(Page *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, page_clear)
