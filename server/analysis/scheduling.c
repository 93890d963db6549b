#include "analysis/scheduling.h"

static void set_comm(Task *task, const char *comm, size_t length)
{
	length = MIN(length, sizeof task->comm - 1);
	memcpy(task->comm, comm, length);
	task->comm[length] = '\0';
}

static void run_on(State *state, uint32_t index, const Event *event)
{
	state_set_task_state(state, index, TASK_RUNNING, event);
	Task *task = state_task(state, index);
	task->active_rank = event->rank;
	if (task->cpu != ID_NONE && state_cpu(state, task->cpu)->task == index)
		state_cpu(state, task->cpu)->task = INDEX_NONE;
	task->cpu = event->cpu;
	if (event->cpu == ID_NONE)
		return;
	Cpu *cpu = state_cpu(state, event->cpu);
	if (cpu->task != INDEX_NONE && state_task(state, cpu->task)->state == TASK_RUNNING)
		state_set_task_state(state, cpu->task, TASK_UNKNOWN, event);
	cpu->task = index;
}

uint32_t scheduling_find_runner(State *state, const Event *event)
{
	const Thread *thread = event->thread;
	if (thread->tid == ID_NONE)
		return INDEX_NONE;
	const Cpu *cpu = event->cpu == ID_NONE ? NULL : state_cpu(state, event->cpu);
	uint32_t index = cpu ? cpu->task : INDEX_NONE;
	if (index == INDEX_NONE || state_task(state, index)->tid != thread->tid) {
		index = state_find_task(state, thread->tid, event->cpu);
		/* Once switches tell who runs, a thread's last steps after its own switch must not contradict
		 * them. */
		if (cpu && !cpu->has_switched && !cpu->in_gap)
			run_on(state, index, event);
	}
	Task *task = state_task(state, index);
	task->active_rank = event->rank;
	if (task->thread_index != thread->index) {
		task->thread_index = thread->index;
		task->pid = thread->pid == ID_NONE ? task->pid : thread->pid;
		if (thread->comm)
			set_comm(task, thread->comm, strlen(thread->comm));
	}
	return index;
}

/* The task that three slots from first on describe. */
static uint32_t named_task(State *state, const Slots *slots, Slot first, int32_t cpu, bool is_alive)
{
	int64_t tid = slot_integer(slots, first, 0);
	uint32_t index = state_find_task(state, tid, cpu);
	/* A thread that is alive after its death is another, whose fork the trace lacks. */
	if (is_alive && tid && state_task(state, index)->state == TASK_EXITED)
		state_create_task(state, tid);
	Task *task = state_task(state, index);
	size_t length;
	const char *comm = slot_string(slots, first + SLOT_COMM, &length);
	/* A later name comes with the thread's own next event. */
	if (comm && !*task->comm)
		set_comm(task, comm, length);
	task->pid = slot_integer(slots, first + SLOT_PID, task->pid);
	return index;
}

static WaitKind wait_of(int64_t bits)
{
	if (bits & KERNEL_INTERRUPTIBLE)
		return WAIT_INTERRUPTIBLE;
	return bits & KERNEL_UNINTERRUPTIBLE ? WAIT_UNINTERRUPTIBLE
	       : bits & KERNEL_STOPPED       ? WAIT_STOPPED
	                                     : WAIT_IDLE;
}

static void apply_switch(State *state, uint32_t previous, const Slots *slots, const Event *event)
{
	int64_t bits = slot_integer(slots, SLOT_STATE, 0) & KERNEL_ALL;
	bool is_exiting = state_task(state, previous)->exit_rank != RANK_NONE;
	bool is_dead = (bits & KERNEL_DEAD) || (is_exiting && (bits & KERNEL_DEAD_OR_PARKED));
	state_set_task_state(state, previous,
	                     is_dead ? TASK_EXITED
	                     : bits  ? TASK_BLOCKED
	                             : TASK_RUNNABLE,
	                     event);
	if (state_task(state, previous)->state == TASK_BLOCKED)
		state_task(state, previous)->wait = wait_of(bits);
	run_on(state, named_task(state, slots, SLOT_OTHER_TID, event->cpu, true), event);
	if (event->cpu == ID_NONE)
		return;
	Cpu *cpu = state_cpu(state, event->cpu);
	cpu->has_switched = true;
	cpu->switch_stream = event->stream;
	cpu->in_timer = false;
	/* No interrupt outlasts a switch, so one that is still open has lost its exit. */
	for (Context context = 0; context < CONTEXT_COUNT; context++)
		if (cpu->frames[context] != INDEX_NONE)
			state_pop_frames(state, &cpu->frames[context], INDEX_NONE, NULL);
}

static void apply_fork(State *state, uint32_t parent_index, const Slots *slots, const Event *event)
{
	if (slot_integer(slots, SLOT_OTHER_TID, 0) == 0)
		return;
	state_create_task(state, slot_integer(slots, SLOT_OTHER_TID, 0));
	uint32_t index = named_task(state, slots, SLOT_OTHER_TID, ID_NONE, true);
	state_set_task_state(state, index, TASK_RUNNABLE, event);
	const Task *parent = state_task(state, parent_index);
	Task *child = state_task(state, index);
	int64_t parent_pid = parent->pid == ID_NONE ? parent->tid : parent->pid;
	child->parent_pid = child->pid == parent_pid ? parent->parent_pid : parent_pid;
	child->creator = parent->serial;
	child->born_rank = child->active_rank = event->rank;
}

/* The dump is taken while the system runs, so what the scheduler has said comes first. */
static void apply_dump(State *state, uint32_t index, const Slots *slots, const Event *event)
{
	static const TaskState by_status[] = { TASK_UNKNOWN, TASK_RUNNABLE, TASK_RUNNABLE, TASK_EXITED,
		                               TASK_EXITED,  TASK_BLOCKED,  TASK_RUNNABLE, TASK_EXITED };
	Task *task = state_task(state, index);
	task->parent_pid = slot_integer(slots, SLOT_OTHER_PID, task->parent_pid);
	uint64_t status = slot_integer(slots, SLOT_STATE, 0);
	if (task->tid == 0 || task->state != TASK_UNKNOWN || status >= G_N_ELEMENTS(by_status))
		return;
	task->cpu = store_cpu_number(slot_integer(slots, SLOT_CPU, task->cpu));
	state_set_task_state(state, index, by_status[status], event);
	task->since_ns = TIME_NONE;
}

__attribute__((flatten)) void scheduling_apply(State *state, const Event *event)
{
	Role role = event->class->meaning.role;
	if ((role == ROLE_TIMER_ENTRY || role == ROLE_TIMER_EXIT) && event->cpu != ID_NONE)
		state_cpu(state, event->cpu)->in_timer = role == ROLE_TIMER_ENTRY;
	if (role == ROLE_NONE || role > ROLE_THREAD_DUMP)
		return;
	Slots slots;
	slots_read(&slots, &event->class->meaning.role_slots, event->fields);
	if (slot_integer(&slots, SLOT_TID, 0) < 0 || slot_integer(&slots, SLOT_OTHER_TID, 0) < 0)
		return;
	uint32_t index = named_task(state, &slots, SLOT_TID, event->cpu, role == ROLE_WAKEUP);
	Task *task = state_task(state, index);
	if (role == ROLE_SWITCH) {
		apply_switch(state, index, &slots, event);
	} else if (role == ROLE_FORK) {
		apply_fork(state, index, &slots, event);
	} else if (role == ROLE_THREAD_DUMP) {
		apply_dump(state, index, &slots, event);
	} else if (role == ROLE_EXEC) {
		task->exec_rank = event->rank;
	} else if (role == ROLE_EXIT) {
		task->exit_rank = event->rank;
	} else if (task->state != TASK_RUNNING && task->tid) {
		task->cpu = store_cpu_number(slot_integer(&slots, SLOT_CPU, task->cpu));
		task->active_rank = event->rank;
		if (role == ROLE_WAKEUP)
			state_set_task_state(state, index, TASK_RUNNABLE, event);
	}
}
