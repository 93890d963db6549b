/* Durations gathered under one name: their count, total, percentiles, histogram and worst cases. */
#pragma once

#include "analysis/reports/rows.h"

#define DISTRIBUTION_COLUMNS                                                                                 \
	{ "count", CELL_NUMBER }, { "total_ns", CELL_DURATION }, { "min_ns", CELL_DURATION },                \
	        { "p50_ns", CELL_DURATION }, { "p90_ns", CELL_DURATION }, { "p99_ns", CELL_DURATION },       \
	        { "max_ns", CELL_DURATION },                                                                 \
	{                                                                                                    \
		"worst_rank", CELL_NUMBER                                                                    \
	}

typedef struct {
	int64_t duration_ns;
	uint64_t rank, end_rank;
	int64_t tid;
} Case;

typedef struct Distribution Distribution;

/* Takes over row, the members that say what is measured. */
Distribution *distribution_new(json_t *row);
void distribution_free(Distribution *distribution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Distribution, distribution_free)

void distribution_add(Distribution *distribution, Case measured);

/* Completes its row and appends it to rows, unless nothing was added. */
void distribution_finish(Distribution *distribution, json_t *rows);
