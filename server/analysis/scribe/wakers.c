/* Works out what made a thread runnable. */
#include "analysis/scribe/desk.h"

/* Bits of the flags that ftrace gives each event, and perf passes on. */
#define FTRACE_HARDIRQ 0x08
#define FTRACE_SOFTIRQ 0x10

static Context context_of_waking(State *state, const Event *event)
{
	Context context = calls_context(state, &(CallRule){ 0 }, event);
	const SlotMap *map = &event->class->meaning.role_slots;
	if (context != CONTEXT_TASK || map->members[SLOT_STATE] < 0)
		return context;
	uint64_t flags = value_bits(value_member_at(event->fields, map->members[SLOT_STATE]));
	return flags & FTRACE_HARDIRQ   ? CONTEXT_HARDIRQ
	       : flags & FTRACE_SOFTIRQ ? CONTEXT_SOFTIRQ
	                                : CONTEXT_TASK;
}

/*
 * Over the loopback device, the sender itself runs the soft interrupt that receives: within the call that
 * sends, and with no device's interrupt to raise it.
 */
static bool is_sending(const Scribe *scribe, const Task *task, int32_t cpu)
{
	return chronicle_callee(scribe->chronicle, scribe_syscall_of(scribe, task))->may_send &&
	       *scribe_device_rank(scribe, cpu) <= state_open_syscall(scribe->state, task)->entry_rank;
}

Waking scribe_waking_by(const Scribe *scribe, const Event *event)
{
	State *state = scribe->state;
	const Cpu *cpu = event->cpu == ID_NONE ? NULL : state_cpu(state, event->cpu);
	if (cpu && cpu->in_timer)
		return (Waking){ CAUSE_TIMER, event->cpu };
	const Task *waker = cpu ? scribe_runner_of(scribe, cpu, event->cpu) : NULL;
	if (!waker || waker->tid != event->thread->tid)
		waker = state_known_task(state, event->thread->tid);
	Context context = context_of_waking(state, event);
	/* The idle task itself wakes nobody. */
	if (context == CONTEXT_TASK && event->thread->tid != 0)
		return waker ? (Waking){ CAUSE_THREAD, waker->serial }
		             : (Waking){ CAUSE_UNKNOWN, INDEX_NONE };
	Cause cause = chronicle_callee(scribe->chronicle, cpu ? scribe_interrupt_in(scribe, cpu, context) : 0)
	                      ->cause;
	bool may_receive = context == CONTEXT_SOFTIRQ && (cause == CAUSE_NETWORK || cause == CAUSE_UNKNOWN);
	if (may_receive && cpu && waker && is_sending(scribe, waker, event->cpu))
		return (Waking){ CAUSE_THREAD, waker->serial };
	return (Waking){ cause == CAUSE_UNKNOWN ? CAUSE_INTERRUPT : cause, event->cpu };
}
