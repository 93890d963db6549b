/* Each thread's whole life as the model saw it: when it ran, waited for a CPU and was blocked, and what woke
 * it. */
#pragma once

#include "analysis/state.h"

typedef enum {
	CAUSE_UNKNOWN,
	CAUSE_THREAD,
	CAUSE_TIMER,
	CAUSE_INTERRUPT,
	CAUSE_DISK,
	CAUSE_NETWORK,
} Cause;

/* NULL for CAUSE_UNKNOWN. */
const char *cause_name(Cause cause);

/* A time between spans is unknown. */
typedef struct {
	int64_t begin_ns, end_ns;
	uint64_t begin_rank, end_rank; /* end_rank is RANK_NONE if the trace ends or loses events first */
	TaskState state;
	bool was_woken;      /* a runnable span that did not start with preemption */
	Cause cause;         /* of the end of a blocked span */
	uint32_t waker;      /* the Life that woke it, if the cause is a thread */
	const char *syscall; /* that it was blocked in; may be NULL */
} Span;

typedef struct {
	int64_t tid, pid;
	char comm[TASK_COMM_BYTES];
	uint32_t creator; /* the Life that forked it; INDEX_NONE if that is not in the trace */
	GArray *spans;    /* in order */
} Life;

/* A Life for each thread; a tid that is used again gets another. Idle tasks have no spans. */
GArray *spans_collect(const Store *store);
