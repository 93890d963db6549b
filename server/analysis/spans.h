/* Each thread's whole life as the model saw it: when it ran, waited for a CPU and was blocked, and what woke
 * it. */
#pragma once

#include "analysis/model.h"

/* NULL for CAUSE_UNKNOWN. */
const char *cause_name(Cause cause);

/* A time between spans is unknown. */
typedef struct {
	int64_t begin_ns, end_ns;
	uint64_t begin_rank, end_rank; /* end_rank is RANK_NONE if the trace ends or loses events first */
	TaskState state;
	bool was_woken;      /* a runnable span that did not start with preemption */
	Cause cause;         /* of the end of a blocked span */
	uint32_t waker;      /* the serial of the thread that woke it, if the cause is a thread */
	const char *syscall; /* that it was blocked in; may be NULL */
} Span;

/* Reads one thread's spans in order. It lives as long as the model is open. */
typedef struct {
	const Model *model;
	TrackReader reader;
	uint64_t next; /* the change that the next span may begin with */
} SpanCursor;

/* From the span that holds the time, or the first after it. O(log n), plus the changes within that span. */
SpanCursor spans_from(const Model *model, uint32_t serial, int64_t time_ns);
bool spans_next(SpanCursor *cursor, Span *span);

/* What brought about a change of a thread's track, if it was woken. */
Waking spans_waking(const Model *model, TrackReader *reader, uint64_t index);
