/* The filter language; docs/filters.md describes it. */
#pragma once

#include "store/block.h"

/* A parsed expression, independent of any trace. Immutable. */
typedef struct Filter Filter;

/* Where a bad expression goes wrong, in characters from 0. */
typedef struct {
	size_t position, length;
} FilterSpan;

/* Blank text matches everything. A bad expression is a TD_ERROR_USAGE; fault may be NULL. */
Filter *filter_parse(const char *text, FilterSpan *fault, GError **error);
void filter_free(Filter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Filter, filter_free)

/* A sentence about a field that no event has, which is likely a slip; else NULL. The caller frees it. */
char *filter_doubt(const Filter *filter, const Store *store);

/* A filter with its names resolved against one snapshot. Both must outlive it. Any thread. */
typedef struct Matcher Matcher;

Matcher *matcher_new(const Filter *filter, const Store *store);

/* For those of its matches in which the field of that name, or $cpu, $pid or $tid, is this number. */
Matcher *matcher_new_where(const Filter *filter, const char *name, int64_t number, const Store *store);
void matcher_free(Matcher *matcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matcher, matcher_free)

bool matcher_test(const Matcher *matcher, const Event *event);

/* False if no event of the class can match. */
bool matcher_admits_class(const Matcher *matcher, uint32_t class_index);

/* True if the classes or the tallies show that nothing matches. */
bool matcher_is_empty(const Matcher *matcher);

/* Writes the positions of the block's matching events to hits, in order, and returns their number. */
uint32_t matcher_scan_block(const Matcher *matcher, const Block *block, uint16_t hits[BLOCK_MAX_EVENTS]);

/* The same in two steps: the events that are not quickly ruled out, and the test of one of those. */
uint32_t matcher_select_candidates(const Matcher *matcher, const Block *block,
                                   uint16_t hits[BLOCK_MAX_EVENTS]);
bool matcher_test_candidate(const Matcher *matcher, const Block *block, uint32_t position);

/* Their number alone, which the block's classes often tell. */
uint32_t matcher_count_block(const Matcher *matcher, const Block *block);

/* The matches in the whole snapshot, where the store's tallies tell. False if they have to be counted. */
bool matcher_tally(const Matcher *matcher, uint64_t *count);

/* The first match at or after rank, and the last at or before it. Blocks without a fitting class cost
 * nothing. */
bool matcher_next(const Matcher *matcher, uint64_t rank, Event *event);
bool matcher_previous(const Matcher *matcher, uint64_t rank, Event *event);
