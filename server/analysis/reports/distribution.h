/* Durations gathered under one name: their count, total, percentiles, histogram and worst cases. */
#pragma once

#include "analysis/reports/rows.h"

// clang-format off
#define DISTRIBUTION_COLUMNS \
	COLUMN("count", CELL_COUNT), COLUMN("total_ns", CELL_DURATION), COLUMN("min_ns", CELL_DURATION), \
	COLUMN("p50_ns", CELL_DURATION), COLUMN("p90_ns", CELL_DURATION), COLUMN("p99_ns", CELL_DURATION), \
	COLUMN("max_ns", CELL_DURATION), COLUMN("worst_rank", CELL_RANK), \
	DETAIL("histogram", CELL_LIST), DETAIL("worst", CELL_LIST), FILTER_COLUMN
// clang-format on

typedef struct {
	int64_t duration_ns;
	uint64_t rank, end_rank;
	int64_t tid;
	int64_t begin_ns;
} Case;

typedef struct Distribution Distribution;

/* Takes over row, the members that say what is measured, and filter. */
Distribution *distribution_new(const Store *store, json_t *row, char *filter);
void distribution_free(Distribution *distribution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Distribution, distribution_free)

void distribution_add(Distribution *distribution, const Case *measured);

/* Takes the cases of other, which is then only to be freed. */
void distribution_merge(Distribution *distribution, Distribution *other);

/* Completes its row and adds it to the table, unless it has no case. */
void distribution_finish(Distribution *distribution, Table *table);
