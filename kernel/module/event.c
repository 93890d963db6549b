// SPDX-License-Identifier: MIT OR GPL-2.0
#include "event.h"

#include "filter.h"

void td_emit_status(enum td_status_event id, const void *payload, u32 size)
{
	struct td_event event = { .id = id, .channel = TD_STATUS_CHANNEL };
	enum td_context context = td_current_context();
	bool was_busy = td_enter(context);

	td_buffer_write(event, context, payload, size);
	td_leave(context, was_busy);
}

void td_start(enum td_reason reason)
{
	u8 payload = reason;

	if (xchg(&td_session.started, true))
		return;
	td_emit_status(TD_EVENT_START, &payload, 1);
	cmpxchg(&td_session.state, TD_WAITING, TD_RECORDING);
	td_wake_recorder();
}

void td_stop(enum td_reason reason)
{
	u8 payload = reason;

	if (xchg(&td_session.state, TD_STOPPED) == TD_STOPPED)
		return;
	WRITE_ONCE(td_session.stop_reason, reason);
	td_emit_status(TD_EVENT_STOP, &payload, 1);
	td_wake_recorder();
}

static void note_occurrence(struct td_event event)
{
	WRITE_ONCE(td_session.occurred[event.id], true);
	cmpxchg(&td_session.events[event.id].flags, event.flags, event.flags & ~TD_EVENT_FRESH);
}

void td_write_slowly(struct td_event event, enum td_context context, const void *payload, u32 size)
{
	bool starts = READ_ONCE(td_session.state) == TD_WAITING;

	if (event.flags & TD_EVENT_FRESH)
		note_occurrence(event);
	if (starts)
		td_start(TD_BY_EVENT);
	td_buffer_write(event, context, payload, size);
	if (event.flags & TD_EVENT_SNAPSHOTS) {
		WRITE_ONCE(td_session.snapshot_wanted, true);
		td_wake_recorder();
	}
	/* An event that does both records from one of its hits to the next. */
	if ((event.flags & TD_EVENT_STOPS) && !starts)
		td_stop(TD_BY_EVENT);
}

void td_emit(u16 id, enum td_scope scope, const void *payload, u32 size)
{
	enum td_context context = td_current_context();
	/* Closing the device waits for sections without preemption before it frees anything. */
	bool was_busy = td_enter(context);
	int state = smp_load_acquire(&td_session.state);

	if ((state == TD_RECORDING || state == TD_WAITING) && size <= TD_MAX_EVENT_BYTES &&
	    td_filter_passes(scope, context)) {
		struct td_event event = READ_ONCE(td_session.events[id]);

		if (td_event_is_due(event))
			td_write(event, context, payload, size);
	}
	td_leave(context, was_busy);
}

int td_set_event(struct td_event *event)
{
	if (event->id < TD_STATUS_EVENTS || event->channel >= td_session.channel_count ||
	    (event->flags & ~TD_EVENT_FLAGS))
		return -EINVAL;
	event->flags |= TD_EVENT_FRESH;
	WRITE_ONCE(td_session.events[event->id], *event);
	return 0;
}
