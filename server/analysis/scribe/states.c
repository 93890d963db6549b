/* Writes the tracks of what threads and CPUs do, for any event. */
#include "analysis/scribe/desk.h"

static void note_names(const Scribe *scribe, const Task *task)
{
	Lifetime *lifetime = scribe_lifetime(scribe, task->serial);
	lifetime->tid = task->tid;
	lifetime->pid = task->pid;
	lifetime->parent_pid = task->parent_pid;
	lifetime->creator = task->creator;
	memcpy(lifetime->comm, task->comm, sizeof lifetime->comm);
}

void scribe_note_names(Scribe *scribe)
{
	for (uint32_t i = 0; i < scribe->state->tasks->len; i++)
		if (state_task(scribe->state, i)->tid != ID_NONE)
			note_names(scribe, state_task(scribe->state, i));
}

static inline uint64_t value_of_running(const Scribe *scribe, const Task *task)
{
	const Cpu *cpu = task->cpu == ID_NONE ? NULL : state_cpu(scribe->state, task->cpu);
	uint32_t interrupt = cpu ? scribe_interrupt_in(scribe, cpu, state_cpu_context(cpu)) : 0;
	if (interrupt)
		return activity_value(ACTIVITY_INTERRUPTED, interrupt);
	uint32_t syscall = scribe_syscall_of(scribe, task);
	return syscall            ? activity_value(ACTIVITY_SYSCALL, syscall)
	       : task->knows_mode ? ACTIVITY_USER
	                          : ACTIVITY_RUNNING;
}

static uint64_t value_of_task(const Scribe *scribe, const Task *task, uint64_t waking)
{
	bool was_found = task->since_ns == TIME_NONE;
	switch (task->state) {
	case TASK_RUNNING:
		return value_of_running(scribe, task);
	case TASK_RUNNABLE:
		return was_found                              ? ACTIVITY_FOUND_RUNNABLE
		       : task->previous_state == TASK_RUNNING ? ACTIVITY_PREEMPTED
		                                              : activity_value(ACTIVITY_WOKEN, waking);
	case TASK_BLOCKED:
		return was_found ? ACTIVITY_FOUND_BLOCKED
		                 : activity_value(task->wait == WAIT_UNINTERRUPTIBLE ? ACTIVITY_WAITING
		                                                                     : ACTIVITY_BLOCKED,
		                                  scribe_syscall_of(scribe, task));
	default:
		return task->state == TASK_EXITED ? ACTIVITY_NONE : ACTIVITY_UNKNOWN;
	}
}

/* What was there before the trace first tells of it was in an unknown state. False if it still is. */
static bool begin_track(const Scribe *scribe, Track *track, uint64_t value, bool is_new)
{
	if (value == ACTIVITY_UNKNOWN || value == ACTIVITY_NONE)
		return false;
	if (!is_new && scribe->now.time_ns > scribe->begin_ns)
		track_add(track, scribe->chronicle->heap, scribe->begin_ns, 0, ACTIVITY_UNKNOWN);
	return true;
}

static inline void write_task(const Scribe *scribe, const Task *task, uint64_t value)
{
	Track *track = &scribe_lifetime(scribe, task->serial)->states;
	if (task->tid > 0 &&
	    (G_LIKELY(track->count) || begin_track(scribe, track, value, task->born_rank != RANK_NONE)))
		scribe_set(scribe, track, value);
}

static void write_cpu(const Scribe *scribe, int32_t number)
{
	const Cpu *cpu = state_cpu(scribe->state, number);
	const Task *task = scribe_runner_of(scribe, cpu, number);
	uint32_t interrupt = scribe_interrupt_in(scribe, cpu, state_cpu_context(cpu));
	uint64_t value = interrupt   ? activity_value(ACTIVITY_INTERRUPT, interrupt)
	                 : !task     ? ACTIVITY_UNKNOWN
	                 : task->tid ? activity_value(ACTIVITY_THREAD, task->serial)
	                             : ACTIVITY_IDLE;
	Track *track = &scribe_cpu_record(scribe, number)->states;
	g_array_index(scribe->shown_tasks, uint32_t, number) = cpu->task;
	if (G_LIKELY(track->count) || begin_track(scribe, track, value, false))
		scribe_set(scribe, track, value);
	if (!task)
		return;
	Lifetime *lifetime = scribe_lifetime(scribe, task->serial);
	int32_t left = lifetime->cpu;
	lifetime->cpu = number;
	lifetime->has_run = true;
	write_task(scribe, task, value_of_running(scribe, task));
	if (left != ID_NONE && left != number)
		write_cpu(scribe, left);
}

static G_NO_INLINE void end_lifetime(const Scribe *scribe, Lifetime *lifetime)
{
	Chronicle *chronicle = scribe->chronicle;
	scribe_set(scribe, &lifetime->states, ACTIVITY_NONE);
	track_close(&lifetime->states, chronicle->heap);
	for (uint32_t row = lifetime->top_row; row; row = chronicle_row(chronicle, row)->deeper)
		track_close(&chronicle_row(chronicle, row)->calls, chronicle->heap);
}

/* The caller writes the CPU own_cpu. */
static void write_touched(Scribe *scribe, int32_t own_cpu)
{
	for (uint32_t i = 0; i < scribe->touched_count; i++) {
		const Touched *touched = &scribe->touched[i];
		const Task *task = state_task(scribe->state, touched->index);
		bool is_gone = task->serial != touched->serial || task->tid == ID_NONE;
		if (is_gone)
			end_lifetime(scribe, scribe_lifetime(scribe, touched->serial));
		else if (task->state != TASK_RUNNING || own_cpu == ID_NONE || task->cpu != own_cpu)
			write_task(scribe, task, value_of_task(scribe, task, touched->waking));
		if (!is_gone && task->state == TASK_RUNNING)
			continue;
		Lifetime *lifetime = scribe_lifetime(scribe, touched->serial);
		int32_t left = lifetime->cpu;
		lifetime->cpu = ID_NONE;
		if (left != ID_NONE && left != own_cpu)
			write_cpu(scribe, left);
	}
	scribe->touched_count = 0;
}

/* A running thread is known to have run until its last event. */
static void write_forgetting(const Scribe *scribe, const Task *task)
{
	Track *track = &scribe_lifetime(scribe, task->serial)->states;
	Change change = scribe->now;
	if (!track->count || task->state == TASK_EXITED)
		return;
	if (task->state == TASK_RUNNING && task->active_rank < track_last(track).rank)
		change = track_last(track);
	else if (task->state == TASK_RUNNING)
		change = (Change){ store_event(scribe->store, task->active_rank).time_ns, task->active_rank,
			           0 };
	track_set(track, scribe->chronicle->heap, change.time_ns, change.rank, ACTIVITY_UNKNOWN);
}

void scribe_on_state_ending(State *state, const Task *task, TaskState next, const Event *event, void *data)
{
	Scribe *scribe = data;
	if (G_UNLIKELY(scribe->touched_count == scribe->touched_room))
		scribe->touched = g_renew(Touched, scribe->touched,
		                          scribe->touched_room = 2 * scribe->touched_room + 16);
	Role role = event ? event->class->meaning.role : ROLE_NONE;
	bool is_woken = next == TASK_RUNNABLE && (role == ROLE_WAKEUP || role == ROLE_FORK);
	Touched *touched = &scribe->touched[scribe->touched_count++];
	touched->index = task - state_task(state, 0);
	touched->serial = task->serial;
	touched->waking = is_woken ? waking_pack(scribe_waking_by(scribe, event)) : 0;
	if (next == TASK_UNKNOWN) {
		note_names(scribe, task);
		write_forgetting(scribe, task);
	}
}

static inline bool runner_has_changed(const Scribe *scribe, int32_t cpu)
{
	return (unsigned)cpu >= scribe->shown_tasks->len ||
	       state_cpu(scribe->state, cpu)->task != g_array_index(scribe->shown_tasks, uint32_t, cpu);
}

__attribute__((flatten)) void scribe_follow_event(Scribe *scribe, const CallRule *rules, const Event *event)
{
	scribe->now.time_ns = event->time_ns;
	scribe->now.rank = event->rank;
	uint32_t index = replay_event(scribe->state, rules, event);
	bool writes_cpu = event->cpu != ID_NONE &&
	                  (scribe->interrupts_changed || runner_has_changed(scribe, event->cpu) ||
	                   event->class->meaning.role == ROLE_FORK);
	scribe->interrupts_changed = false;
	if (scribe->touched_count)
		write_touched(scribe, writes_cpu ? event->cpu : ID_NONE);
	if (writes_cpu)
		write_cpu(scribe, event->cpu);
	if (rules[event->class->index].step == CALL_STEP_NONE || index == INDEX_NONE)
		return;
	const Task *task = state_task(scribe->state, index);
	if (task->state == TASK_RUNNING)
		write_task(scribe, task, value_of_running(scribe, task));
}

/* A loss begins between the events around it. */
uint64_t scribe_follow_losses(Scribe *scribe, Replay *replay, int64_t next_ns)
{
	size_t count;
	const Loss *losses = store_losses(scribe->store, &count);
	if (replay->next_loss < count && losses[replay->next_loss].rank <= replay->rank) {
		int64_t begin_ns = MAX(losses[replay->next_loss].begin_ns, scribe->now.time_ns);
		scribe->now = (Change){ MIN(begin_ns, next_ns), replay->rank, 0 };
		replay_losses(replay, scribe->store);
		write_touched(scribe, ID_NONE);
		for (uint32_t cpu = 0; cpu < scribe->state->cpus->len; cpu++)
			write_cpu(scribe, (int32_t)cpu);
	}
	return replay->next_loss < count ? losses[replay->next_loss].rank : RANK_NONE;
}
