/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/* Which events are written: the state of the recording, each event's switch, and the triggers. */
#ifndef TRACEDECK_EVENT_H
#define TRACEDECK_EVENT_H

#include "buffer.h"
#include "session.h"

#include <linux/percpu.h>
#include <linux/preempt.h>

static __always_inline enum td_context td_context_of(unsigned long preemption)
{
	if (likely(!(preemption & (NMI_MASK | HARDIRQ_MASK | SOFTIRQ_OFFSET))))
		return TD_IN_TASK;
	if (preemption & NMI_MASK)
		return TD_IN_NMI;
	return preemption & HARDIRQ_MASK ? TD_IN_HARDIRQ : TD_IN_SOFTIRQ;
}

static __always_inline enum td_context td_current_context(void)
{
	return td_context_of(preempt_count());
}

/* One for each CPU and context, since an interrupt may hit a point while a program runs. */
struct td_workplace {
	struct td_scratch *scratch;
	/*
	 * Inside our own code. A probe on something that we call, such as the clock, must not run then: its
	 * event would make the interrupted writer try again and again.
	 */
	bool busy;
};

DECLARE_PER_CPU(struct td_workplace[TD_CONTEXTS], td_workplaces);

/* Turns preemption off. Returns what to give to td_leave(), which is true if this context was busy already.
 */
static __always_inline bool td_enter(enum td_context context)
{
	bool was_busy;

	preempt_disable_notrace();
	was_busy = __this_cpu_read(td_workplaces[context].busy);
	__this_cpu_write(td_workplaces[context].busy, true);
	barrier();
	return was_busy;
}

static __always_inline void td_leave(enum td_context context, bool was_busy)
{
	barrier();
	__this_cpu_write(td_workplaces[context].busy, was_busy);
	preempt_enable_notrace();
}

static __always_inline bool td_event_is_due(struct td_event event)
{
	int state = READ_ONCE(td_session.state);

	if (likely(state == TD_RECORDING))
		return event.flags & TD_EVENT_ENABLED;
	return state == TD_WAITING && (event.flags & TD_EVENT_ENABLED) && (event.flags & TD_EVENT_STARTS);
}

/* Sends an event's first hit the slow way, where it is noted. */
#define TD_EVENT_FRESH 0x80

void td_write_slowly(struct td_event event, enum td_context context, const void *payload, u32 size);

/* Writes an event that is due, and does what it triggers. Preemption is off. */
static __always_inline void td_write(struct td_event event, enum td_context context, const void *payload,
				     u32 size)
{
	if (likely(event.flags == TD_EVENT_ENABLED))
		td_buffer_write(event, context, payload, size);
	else
		td_write_slowly(event, context, payload, size);
}

/*
 * Writes an event with a ready payload of at most TD_MAX_EVENT_BYTES, if it is due and the task filter lets
 * it pass. Any context and any time, even with the device closed.
 */
void td_emit(u16 id, enum td_scope scope, const void *payload, u32 size);

/* Any context, after TD_SETUP. */
void td_emit_status(enum td_status_event id, const void *payload, u32 size);
void td_start(enum td_reason reason);
void td_stop(enum td_reason reason);

/* Needs td_lock. */
int td_set_event(struct td_event *event);

#endif
