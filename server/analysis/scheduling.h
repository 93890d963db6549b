/* What an event does to the threads and CPUs of the model. */
#pragma once

#include "analysis/state.h"

/* The bits of sched_switch's prev_state. Higher ones only say that the thread was preempted. */
enum {
	KERNEL_INTERRUPTIBLE = 0x01,
	KERNEL_UNINTERRUPTIBLE = 0x02,
	KERNEL_STOPPED = 0x04 | 0x08,
	KERNEL_DEAD = 0x10 | 0x20,
	KERNEL_DEAD_OR_PARKED = 0x40, /* dead before Linux 4.14, parked since */
	KERNEL_ALL = 0xff,
};

uint32_t scheduling_find_runner(State *state, const Event *event);

/* The task that the CPU runs, if an event of that thread of the store tells nothing new of it; else NULL. */
static inline Task *scheduling_known_runner(const State *state, int32_t cpu, uint32_t thread_index)
{
	uint32_t index =
	        (uint32_t)cpu < state->cpus->len ? g_array_index(state->cpus, Cpu, cpu).task : INDEX_NONE;
	return index != INDEX_NONE && state_task(state, index)->thread_index == thread_index
	               ? state_task(state, index)
	               : NULL;
}

/* Notes that the event's thread is running, and returns its task; INDEX_NONE if the thread is not known. */
static inline uint32_t scheduling_note_runner(State *state, const Event *event)
{
	Task *task = scheduling_known_runner(state, event->cpu, event->thread->index);
	if (G_UNLIKELY(!task))
		return scheduling_find_runner(state, event);
	task->active_rank = event->rank;
	return state_cpu(state, event->cpu)->task;
}

/* Applies a switch, wake-up, migration, fork, exec, exit, state dump or timer; any other event changes
 * nothing. */
void scheduling_apply(State *state, const Event *event);
