/* What the reports share in making their rows. */
#pragma once

#include "analysis/model.h"
#include "analysis/reports/report.h"

/* A filter that selects the row's events, leaving the request's span and thread aside. */
#define FILTER_COLUMN DETAIL("filter", CELL_TEXT)

/* null for ID_NONE and RANK_NONE. */
json_t *rows_id(int64_t id);

static inline Cell cell_id(int64_t id)
{
	return (Cell){ id == ID_NONE ? CELL_NONE : id };
}

static inline Cell cell_text(const char *text)
{
	return (Cell){ .text = text && *text ? text : NULL };
}

/* {"tid", "pid", "comm"} */
json_t *rows_for_thread(const Lifetime *thread);

/* The filter `subject == "text"`. The caller frees it. */
char *rows_filter_equal(const char *subject, const char *text);

/* A filter for the calls of the same function, system call or interrupt as this entry. The caller frees it.
 */
char *rows_filter_for_call(const Store *store, const Event *entry);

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
	return end_ns > begin_ns ? (int64_t)MIN((uint64_t)end_ns - (uint64_t)begin_ns, INT64_MAX) : 0;
}

/* The rank of the first event in the request's span, and the one after the last. */
uint64_t request_begin_rank(const ReportRequest *request, const Store *store);
uint64_t request_end_rank(const ReportRequest *request, const Store *store);

/* For a pass over the events from rank to end_rank. */
static inline Pass request_pass(const ReportRequest *request, uint64_t rank, uint64_t end_rank)
{
	return (Pass){ request->progress, rank, end_rank, rank };
}

/* Adds to a total that no trace can make overflow. */
static inline void rows_add(int64_t *total, int64_t amount)
{
	if (__builtin_add_overflow(*total, amount, total))
		*total = INT64_MAX;
}

bool rows_have_role(const Store *store, Role role);

/* Whether the trace has times, and both the entries and the exits of such calls. */
bool rows_have_calls(const Store *store, CallKind kind);

/* Notes it if nothing in the trace tells a wake-up by an interrupt from one by a thread. */
void rows_note_unseen_interrupts(const Store *store, Table *table);

/* Fails with the events to record: by their names, and as options of our recorder. */
bool rows_lack_events(const char *names, const char *options, GError **error);

/* As a Report's check. */
bool rows_check_switches(const Store *store, GError **error);
bool rows_check_wakeups(const Store *store, GError **error);
