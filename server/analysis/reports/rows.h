/* What the reports share in making their rows. */
#pragma once

#include "analysis/reports/report.h"
#include "analysis/spans.h"

/* null for ID_NONE and RANK_NONE. */
json_t *rows_id(int64_t id);
json_t *rows_time(int64_t time_ns);

/* {"tid", "pid", "comm"} */
json_t *rows_for_life(const Life *life);

/* Sorts by an integer member, largest first; equal rows keep their order. Returns rows. */
json_t *rows_sort(json_t *rows, const char *member);

static inline bool request_takes_thread(const ReportRequest *request, int64_t tid)
{
	return request->tid == ID_NONE || request->tid == tid;
}

static inline bool request_takes_time(const ReportRequest *request, int64_t time_ns)
{
	return time_ns >= request->begin_ns && time_ns <= request->end_ns;
}

/* How much of a span of time lies in the request's. */
static inline int64_t request_overlap_ns(const ReportRequest *request, int64_t begin_ns, int64_t end_ns)
{
	begin_ns = MAX(begin_ns, request->begin_ns);
	end_ns = MIN(end_ns, request->end_ns);
	return end_ns > begin_ns ? end_ns - begin_ns : 0;
}

/* Fails with the events to record: by their names, and as a ready set of our recorder. */
bool rows_lack_events(const char *names, const char *set, GError **error);

/* The threads' lives, if the trace has switches and, with needs_wakeups, wake-ups. */
GArray *rows_collect_lives(const Store *store, bool needs_wakeups, GError **error);
