#include "analysis/state.h"

#include "analysis/plain.h"

#define STATE_PLAIN_BYTES (offsetof(State, listener) - offsetof(State, free_frame))

const char *context_name(Context context)
{
	static const char *const names[CONTEXT_COUNT] = { "task", "softirq", "hardirq", "nmi" };
	return names[context];
}

const char *task_state_name(TaskState state)
{
	static const char *const names[] = { "unknown", "running", "runnable", "blocked", "exited" };
	return names[state];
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
	return GSIZE_TO_POINTER(state_task_key(tid, cpu));
}

void state_pack(const State *state, GString *out)
{
	pack_bytes(out, (const char *)state + offsetof(State, free_frame), STATE_PLAIN_BYTES);
	pack_array(out, state->tasks);
	pack_array(out, state->cpus);
	pack_array(out, state->frames);
	pack_array(out, state->free_tasks);
}

static State *with_tids(State *state)
{
	for (uint32_t i = 0; i < state->tasks->len; i++) {
		const Task *task = state_task(state, i);
		if (task->tid != ID_NONE)
			g_hash_table_insert(state->task_by_tid, key_of(task->tid, task->cpu),
			                    GUINT_TO_POINTER(i));
	}
	return state;
}

State *state_unpack(Cursor bytes)
{
	State *state = state_new();
	unpack_plain(&bytes, (char *)state + offsetof(State, free_frame), STATE_PLAIN_BYTES);
	unpack_array(&bytes, state->tasks);
	unpack_array(&bytes, state->cpus);
	unpack_array(&bytes, state->frames);
	unpack_array(&bytes, state->free_tasks);
	return with_tids(state);
}

State *state_copy(const State *state)
{
	State *copy = g_memdup2(state, sizeof *state);
	copy->tasks = g_array_copy(state->tasks);
	copy->cpus = g_array_copy(state->cpus);
	copy->frames = g_array_copy(state->frames);
	copy->free_tasks = g_array_copy(state->free_tasks);
	copy->listener = (Listener){ 0 };
	copy->task_by_tid = g_hash_table_new(NULL, NULL);
	return with_tids(copy);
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

void state_add_cpus(State *state, int32_t last)
{
	while (state->cpus->len <= (unsigned)last)
		g_array_append_vals(state->cpus,
		                    &(Cpu){ .task = INDEX_NONE,
		                            .frames = { INDEX_NONE, INDEX_NONE, INDEX_NONE, INDEX_NONE } },
		                    1);
}

static void reset_task(Task *task, int64_t tid, int32_t cpu)
{
	*task = (Task){
		.tid = tid,
		.pid = tid == 0 ? 0 : ID_NONE,
		.parent_pid = ID_NONE,
		.creator = INDEX_NONE,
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

uint32_t state_look_up_task(State *state, int64_t tid, int32_t cpu)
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
	state_task(state, index)->serial = state->next_serial++;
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

static void tell_state_ending(State *state, const Task *task, TaskState next, const Event *event)
{
	if (state->listener.state_ending)
		state->listener.state_ending(state, task, next, event, state->listener.data);
}

static void forget_task(State *state, Task *task)
{
	tell_state_ending(state, task, TASK_UNKNOWN, NULL);
	state_pop_frames(state, &task->frame, INDEX_NONE, NULL);
	task->state = task->previous_state = TASK_UNKNOWN;
	task->wait = WAIT_UNKNOWN;
	task->since_ns = task->previous_since_ns = TIME_NONE;
	task->since_rank = RANK_NONE;
	task->knows_mode = false;
}

uint32_t state_create_task(State *state, int64_t tid)
{
	uint32_t serial = state->next_serial;
	uint32_t index = state_find_task(state, tid, ID_NONE);
	Task *task = state_task(state, index);
	if (task->serial == serial)
		return index;
	forget_task(state, task);
	reset_task(task, tid, ID_NONE);
	task->serial = state->next_serial++;
	return index;
}

static void retire(State *state, uint32_t index)
{
	uint32_t *slot = &state->exited[state->exited_count++ % EXITED_TASKS_KEPT];
	Task *oldest =
	        state->exited_count > EXITED_TASKS_KEPT && *slot != index ? state_task(state, *slot) : NULL;
	if (oldest && oldest->state == TASK_EXITED) {
		forget_task(state, oldest);
		g_hash_table_remove(state->task_by_tid, key_of(oldest->tid, oldest->cpu));
		reset_task(oldest, ID_NONE, ID_NONE);
		g_array_append_val(state->free_tasks, *slot);
	}
	*slot = index;
}

void state_set_task_state(State *state, uint32_t index, TaskState next, const Event *event)
{
	Task *task = state_task(state, index);
	/* A CPU whose switches are being lost may be running any thread that is not seen to run elsewhere. */
	if (G_UNLIKELY(state->gap_count) && (next == TASK_RUNNABLE || next == TASK_BLOCKED)) {
		task->active_rank = event->rank;
		forget_task(state, task);
		return;
	}
	if (task->state == next)
		return;
	tell_state_ending(state, task, next, event);
	task->previous_state = task->state;
	task->previous_since_ns = task->since_ns;
	task->state = next;
	task->wait = WAIT_UNKNOWN;
	task->since_ns = event->time_ns;
	task->since_rank = event->rank;
	if (next == TASK_EXITED) {
		state_pop_frames(state, &task->frame, INDEX_NONE, NULL);
		retire(state, index);
	}
}

void state_add_frame(State *state)
{
	state->free_frame = state->frames->len;
	g_array_append_vals(state->frames, &(Frame){ .caller = INDEX_NONE }, 1);
}

/* Until a switch has shown which stream carries them, any may. */
static void open_gap(State *state, Cpu *cpu, const Loss *loss)
{
	int64_t end_ns = loss->end_ns == TIME_NONE ? INT64_MAX : loss->end_ns;
	if ((cpu->has_switched && cpu->switch_stream != loss->stream) ||
	    (cpu->in_gap && cpu->gap_end_ns >= end_ns))
		return;
	state->gap_count += !cpu->in_gap;
	cpu->in_gap = true;
	cpu->switch_stream = loss->stream;
	cpu->gap_end_ns = end_ns;
}

/* Any thread that was not running on another CPU may have run there meanwhile. */
void state_forget(State *state, const Loss *loss)
{
	if (loss->cpu != ID_NONE)
		state_cpu(state, loss->cpu);
	for (uint32_t i = 0; i < state->cpus->len; i++) {
		Cpu *lost = state_cpu(state, (int32_t)i);
		if (loss->cpu != ID_NONE && i != (uint32_t)loss->cpu)
			continue;
		open_gap(state, lost, loss);
		for (Context context = 0; context < CONTEXT_COUNT; context++)
			state_pop_frames(state, &lost->frames[context], INDEX_NONE, NULL);
		lost->task = INDEX_NONE;
		lost->has_switched = lost->in_timer = false;
	}
	for (uint32_t i = 0; i < state->tasks->len; i++) {
		Task *task = state_task(state, i);
		bool runs_elsewhere = task->cpu != ID_NONE && state_cpu(state, task->cpu)->task == i;
		if (task->tid != ID_NONE && task->state != TASK_EXITED && !runs_elsewhere)
			forget_task(state, task);
	}
}

void state_close_gaps(State *state, const Event *event)
{
	for (uint32_t i = 0; i < state->cpus->len; i++) {
		Cpu *cpu = state_cpu(state, (int32_t)i);
		if (cpu->in_gap && (event->stream == cpu->switch_stream ||
		                    (event->cpu == (int32_t)i && event->class->meaning.role == ROLE_SWITCH) ||
		                    event->time_ns > cpu->gap_end_ns)) {
			cpu->in_gap = false;
			state->gap_count--;
		}
	}
}
