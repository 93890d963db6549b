#include "analysis/state.h"

#define MAX_DEPTH 256

const char *context_name(Context context)
{
	static const char *const names[CONTEXT_COUNT] = { "task", "softirq", "hardirq", "nmi" };
	return names[context];
}

State *state_new(void)
{
	State *state = g_new0(State, 1);
	state->tasks = g_array_new(false, false, sizeof(Task));
	state->cpus = g_array_new(false, false, sizeof(Cpu));
	state->frames = g_array_new(false, false, sizeof(Frame));
	state->task_by_tid = g_hash_table_new(NULL, NULL);
	state->free_frame = INDEX_NONE;
	state->free_tasks = g_array_new(false, false, sizeof(uint32_t));
	return state;
}

static void *key_of(int64_t tid, int32_t cpu)
{
	return (void *)(intptr_t)(tid ? tid : -2 - cpu);
}

State *state_copy(const State *state)
{
	State *copy = g_memdup2(state, sizeof *state);
	copy->tasks = g_array_copy(state->tasks);
	copy->cpus = g_array_copy(state->cpus);
	copy->frames = g_array_copy(state->frames);
	copy->free_tasks = g_array_copy(state->free_tasks);
	copy->on_call_ended = NULL;
	copy->task_by_tid = g_hash_table_new(NULL, NULL);
	GHashTableIter entries;
	g_hash_table_iter_init(&entries, state->task_by_tid);
	for (void *key, *index; g_hash_table_iter_next(&entries, &key, &index);)
		g_hash_table_insert(copy->task_by_tid, key, index);
	return copy;
}

void state_free(State *state)
{
	if (!state)
		return;
	g_array_unref(state->tasks);
	g_array_unref(state->cpus);
	g_array_unref(state->frames);
	g_array_unref(state->free_tasks);
	g_hash_table_unref(state->task_by_tid);
	g_free(state);
}

Cpu *state_cpu(State *state, int32_t number)
{
	while (state->cpus->len <= (unsigned)number)
		g_array_append_vals(
		        state->cpus,
		        &(Cpu){ INDEX_NONE, false, { INDEX_NONE, INDEX_NONE, INDEX_NONE, INDEX_NONE } }, 1);
	return &g_array_index(state->cpus, Cpu, number);
}

static void reset_task(Task *task, int64_t tid, int32_t cpu)
{
	*task = (Task){
		.tid = tid,
		.pid = tid == 0 ? 0 : ID_NONE,
		.parent_pid = ID_NONE,
		.cpu = tid == 0 ? cpu : ID_NONE,
		.since_ns = TIME_NONE,
		.previous_since_ns = TIME_NONE,
		.since_rank = RANK_NONE,
		.born_rank = RANK_NONE,
		.exec_rank = RANK_NONE,
		.exit_rank = RANK_NONE,
		.active_rank = RANK_NONE,
		.thread_index = INDEX_NONE,
		.frame = INDEX_NONE,
	};
}

uint32_t state_find_task(State *state, int64_t tid, int32_t cpu)
{
	void *found;
	if (g_hash_table_lookup_extended(state->task_by_tid, key_of(tid, cpu), NULL, &found))
		return GPOINTER_TO_UINT(found);
	GArray *unused = state->free_tasks;
	uint32_t index = unused->len ? g_array_index(unused, uint32_t, unused->len - 1) : state->tasks->len;
	if (unused->len)
		g_array_set_size(unused, unused->len - 1);
	else
		g_array_set_size(state->tasks, index + 1);
	reset_task(state_task(state, index), tid, cpu);
	g_hash_table_insert(state->task_by_tid, key_of(tid, cpu), GUINT_TO_POINTER(index));
	return index;
}

Task *state_known_task(const State *state, int64_t tid)
{
	void *found;
	if (tid <= 0 || !g_hash_table_lookup_extended(state->task_by_tid, key_of(tid, ID_NONE), NULL, &found))
		return NULL;
	return state_task(state, GPOINTER_TO_UINT(found));
}

uint32_t state_create_task(State *state, int64_t tid)
{
	uint32_t index = state_find_task(state, tid, ID_NONE);
	state_pop_frames(state, &state_task(state, index)->frame, INDEX_NONE, RANK_NONE);
	reset_task(state_task(state, index), tid, ID_NONE);
	return index;
}

static void retire(State *state, uint32_t index)
{
	uint32_t *slot = &state->exited[state->exited_count++ % EXITED_TASKS_KEPT];
	Task *oldest =
	        state->exited_count > EXITED_TASKS_KEPT && *slot != index ? state_task(state, *slot) : NULL;
	if (oldest && oldest->state == TASK_EXITED) {
		state_pop_frames(state, &oldest->frame, INDEX_NONE, RANK_NONE);
		g_hash_table_remove(state->task_by_tid, key_of(oldest->tid, oldest->cpu));
		reset_task(oldest, ID_NONE, ID_NONE);
		g_array_append_val(state->free_tasks, *slot);
	}
	*slot = index;
}

void state_set_task_state(State *state, uint32_t index, TaskState next, const Event *event)
{
	Task *task = state_task(state, index);
	if (task->state == next)
		return;
	task->previous_state = task->state;
	task->previous_since_ns = task->since_ns;
	task->state = next;
	task->wait = WAIT_UNKNOWN;
	task->since_ns = event->time_ns;
	task->since_rank = event->rank;
	if (next == TASK_EXITED) {
		state_pop_frames(state, &task->frame, INDEX_NONE, RANK_NONE);
		retire(state, index);
	}
}

void state_push_frame(State *state, uint32_t *stack, Frame frame)
{
	/* Only returns that the tracer missed make a stack this deep. */
	if (*stack != INDEX_NONE && state_frame(state, *stack)->depth == MAX_DEPTH)
		state_pop_frames(state, stack, INDEX_NONE, RANK_NONE);
	frame.caller = *stack;
	frame.depth = *stack == INDEX_NONE ? 0 : state_frame(state, *stack)->depth + 1;
	if (state->free_frame == INDEX_NONE) {
		*stack = state->frames->len;
		g_array_append_val(state->frames, frame);
	} else {
		*stack = state->free_frame;
		state->free_frame = state_frame(state, *stack)->caller;
		*state_frame(state, *stack) = frame;
	}
}

void state_pop_frames(State *state, uint32_t *stack, uint32_t frame, uint64_t return_rank)
{
	for (bool done = false; !done && *stack != INDEX_NONE;) {
		uint32_t index = *stack;
		Frame *top = state_frame(state, index);
		done = index == frame;
		if (state->on_call_ended)
			state->on_call_ended(top->entry_rank, done ? return_rank : RANK_NONE,
			                     state->listener);
		*stack = top->caller;
		top->caller = state->free_frame;
		state->free_frame = index;
	}
}

/* Any thread that was not running on another CPU may have run there meanwhile. */
void state_forget(State *state, int32_t cpu)
{
	for (uint32_t i = 0; i < state->cpus->len; i++) {
		Cpu *lost = state_cpu(state, (int32_t)i);
		if (cpu != ID_NONE && i != (uint32_t)cpu)
			continue;
		for (Context context = 0; context < CONTEXT_COUNT; context++)
			state_pop_frames(state, &lost->frames[context], INDEX_NONE, RANK_NONE);
		lost->task = INDEX_NONE;
		lost->has_switched = false;
	}
	for (uint32_t i = 0; i < state->tasks->len; i++) {
		Task *task = state_task(state, i);
		if (task->state == TASK_EXITED ||
		    (task->cpu != ID_NONE && state_cpu(state, task->cpu)->task == i))
			continue;
		state_pop_frames(state, &task->frame, INDEX_NONE, RANK_NONE);
		task->state = task->previous_state = TASK_UNKNOWN;
		task->wait = WAIT_UNKNOWN;
		task->since_ns = task->previous_since_ns = TIME_NONE;
		task->since_rank = RANK_NONE;
	}
}
