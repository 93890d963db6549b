/*
 * Pages through the events that match a filter, by rank or by position among the matches. It remembers how
 * many matches each block has, so only the first request scans. Any thread.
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
	bool (*gives_up)(void *data); /* asked between rounds of counting; may be NULL */
	void *data;
} PageRequest;

typedef struct {
	bool is_exact;     /* else the request gave up, and has no events, offset or next rank */
	GArray *events;    /* of Event */
	uint64_t offset;   /* the position of the first of them among the matches */
	uint64_t total;    /* the matches counted so far */
	double progress;   /* how much of the snapshot total covers; 1 only if all */
	int64_t next_rank; /* of the match after them; -1 if there is none */
	char *doubt;       /* see filter_doubt() */
} Page;

/* Counts as far as the page needs, on all cores. Then counts on for a moment. */
Page matches_page(Matches *matches, const Store *store, PageRequest request);
void page_clear(Page *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, page_clear)
