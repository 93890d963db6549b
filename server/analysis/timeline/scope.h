/* Which events belong to a lane, and how many of them lie in each bucket. */
#pragma once

#include "analysis/timeline/hits.h"

typedef enum {
	SCOPE_NONE,
	SCOPE_ALL,
	SCOPE_CPU,
	SCOPE_THREAD,
	SCOPE_STREAM,
	SCOPE_NAME,
} ScopeKind;

typedef struct {
	ScopeKind kind;
	int64_t number;   /* a CPU, tid or stream */
	const char *name; /* of events */
} Scope;

/* The first event of a stream, of a name or of all, from rank on in the direction 1 or -1, before stop_rank.
 */
bool scope_find_event(const Model *model, Scope scope, int64_t rank, int64_t stop_rank, int direction,
                      Event *event);

/* The matches in one bucket. An event is at twice its rank; one that ends a call is 1 before, within the
 * call. */
typedef struct {
	uint32_t count;
	int64_t first, last;
} MatchCell;

typedef struct {
	uint32_t *counts;   /* by bucket; NULL unless asked for */
	MatchCell *matches; /* by bucket; NULL without a filter */
} Tally;

/* Counts for many scopes in one pass. */
typedef struct Tallies Tallies;

/* hits may be NULL. Only streams, names and all can have counts. Equal scopes share one Tally. */
Tallies *tallies_new(const Model *model, const Grid *grid, const Hits *hits);
void tallies_free(Tallies *tallies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tallies, tallies_free)

const Tally *tallies_add(Tallies *tallies, Scope scope, bool wants_counts);

/* On all cores. Counts cost by the bucket and the block; matches cost by the match. */
void tallies_fill(Tallies *tallies);
