/* The lanes of a trace, what they show in a range, and what lies at a point, as in docs/openapi.yaml. Any
 * thread. */
#pragma once

#include "analysis/model.h"
#include "analysis/timeline/grid.h"
#include "query/filter.h"

/* What one request works with. */
typedef struct {
	const Model *model;
	const GPtrArray
	        *definitions; /* of LaneDefinition; may be NULL if timeline_is_defined() for no lane */
	int64_t deadline_us;  /* for work that a later request can carry on */
	bool is_partial;      /* set when such work is left */
} Timeline;

/* Whether the lane is one that a lanes.xml declares. */
bool timeline_is_defined(const char *lane_id);

/* {"lanes", "fields", "begin", "end"} */
json_t *timeline_list(Timeline *timeline);

typedef struct {
	Grid grid;
	const char *const *lane_ids; /* NULL-terminated */
	const Filter *filter;        /* may be NULL */
	const char *filter_text;
	bool wants_arrows;
} DrawRequest;

/* Appends members of a JSON object, each followed by a comma. */
void timeline_draw(Timeline *timeline, const DrawRequest *request, GString *out);

typedef struct {
	const char *lane_id;
	uint32_t row;
	int64_t time_ns, slack_ns;
	int step; /* 1 for the next item, -1 for the previous, or 0 */
} PointRequest;

/* JSON null if nothing is there. A lane that does not exist is TD_ERROR_NOT_FOUND. */
json_t *timeline_point(Timeline *timeline, const PointRequest *request, GError **error);
