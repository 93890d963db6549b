#include "analysis/spans.h"

#include "analysis/calls.h"

const char *cause_name(Cause cause)
{
	static const char *const names[] = { NULL, "thread", "timer", "interrupt", "disk", "network" };
	return names[cause];
}

/* A state that a dump found has no known beginning, so it makes no span. */
static inline TaskState state_of(uint64_t value)
{
	Activity activity = activity_of(value);
	if (value % TRACK_GROUPS >= ACTIVITY_RUNNING)
		return TASK_RUNNING;
	return activity == ACTIVITY_BLOCKED || activity == ACTIVITY_WAITING   ? TASK_BLOCKED
	       : activity == ACTIVITY_PREEMPTED || activity == ACTIVITY_WOKEN ? TASK_RUNNABLE
	                                                                      : TASK_UNKNOWN;
}

SpanCursor spans_from(const Model *model, uint32_t serial, int64_t time_ns)
{
	SpanCursor cursor = { .model = model };
	track_reader_init(&cursor.reader, &model_lifetime(model, serial)->states,
	                  model_chronicle(model)->heap);
	uint64_t count = track_count_until(&cursor.reader, time_ns);
	cursor.next = count ? count - 1 : 0;
	while (cursor.next && state_of(track_change(&cursor.reader, cursor.next).value) == TASK_RUNNING &&
	       state_of(track_change(&cursor.reader, cursor.next - 1).value) == TASK_RUNNING)
		cursor.next--;
	return cursor;
}

static const char *syscall_name(const Model *model, uint32_t callee)
{
	if (!callee)
		return NULL;
	const Callee *known = chronicle_callee(model_chronicle(model), callee);
	const EventClass *class = store_class(model_store(model), known->class_index);
	if (!calls_are_numbered(class))
		return class->site.symbol;
	Event entry = store_event(model_store(model), known->rank);
	return calls_syscall_name(&entry);
}

/* Whether the system call returns 0 without blocking again. index is of the change that ends the wait. */
static bool returns_zero(const Model *model, TrackReader *reader, uint64_t index)
{
	for (; index < reader->track->count; index++) {
		Change change = track_change(reader, index);
		if (activity_is_quiet(change.value))
			return false;
		Value result;
		if (change.value == ACTIVITY_USER)
			return value_member(store_event(model_store(model), change.rank).fields, "ret",
			                    &result) &&
			       result.type->kind == TYPE_INTEGER && value_bits(result) == 0;
	}
	return false;
}

Waking spans_waking(const Model *model, TrackReader *reader, uint64_t index)
{
	Waking waking = waking_of(track_change(reader, index).value);
	uint64_t wait = index ? track_change(reader, index - 1).value : ACTIVITY_NONE;
	const Callee *syscall = chronicle_callee(model_chronicle(model),
	                                         state_of(wait) == TASK_BLOCKED ? activity_detail(wait) : 0);
	/* A sleep that returns 0 ran its time, even where the trace lacks the timer's own events. */
	if (waking.cause == CAUSE_TIMER || !syscall->is_sleep || !returns_zero(model, reader, index))
		return waking;
	return (Waking){ CAUSE_TIMER, store_event(model_store(model), track_change(reader, index).rank).cpu };
}

/* False if nothing can be said of how long it lasted. */
static bool end_span(SpanCursor *cursor, Span *span)
{
	if (cursor->next == cursor->reader.track->count)
		return true;
	Change end = track_change(&cursor->reader, cursor->next);
	span->end_ns = end.time_ns;
	if (!activity_has_event(end.value))
		return span->state == TASK_RUNNING;
	span->end_rank = end.rank;
	if (span->state == TASK_BLOCKED) {
		Waking waking = spans_waking(cursor->model, &cursor->reader, cursor->next);
		span->cause = waking.cause;
		span->waker = waking.cause == CAUSE_THREAD ? waking.source : INDEX_NONE;
	}
	return true;
}

bool spans_next(SpanCursor *cursor, Span *span)
{
	for (uint64_t count = cursor->reader.track->count; cursor->next < count;) {
		Change begin = track_change(&cursor->reader, cursor->next++);
		TaskState state = state_of(begin.value);
		while (state == TASK_RUNNING && cursor->next < count &&
		       state_of(track_change(&cursor->reader, cursor->next).value) == TASK_RUNNING)
			cursor->next++;
		*span = (Span){
			.begin_ns = begin.time_ns,
			.end_ns = model_chronicle(cursor->model)->end_ns,
			.begin_rank = begin.rank,
			.end_rank = RANK_NONE,
			.state = state,
			.was_woken = activity_of(begin.value) == ACTIVITY_WOKEN,
			.waker = INDEX_NONE,
			.syscall = state == TASK_BLOCKED
			                   ? syscall_name(cursor->model, activity_detail(begin.value))
			                   : NULL,
		};
		if (state != TASK_UNKNOWN && end_span(cursor, span))
			return true;
	}
	return false;
}
