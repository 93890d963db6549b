/*
 * The one model of the system at one moment: its threads, its CPUs and their open calls. It advances an event
 * at a time and is cheap to pack. What the trace does not tell, or what lost events may have changed, is
 * unknown.
 */
#pragma once

#include "store/store.h"

#define RANK_NONE UINT64_MAX
#define INDEX_NONE UINT32_MAX
#define TASK_COMM_BYTES 32
#define MAX_CALL_DEPTH 256

typedef enum {
	TASK_UNKNOWN,
	TASK_RUNNING,
	TASK_RUNNABLE,
	TASK_BLOCKED,
	TASK_EXITED,
} TaskState;

typedef enum {
	WAIT_UNKNOWN,
	WAIT_INTERRUPTIBLE,
	WAIT_UNINTERRUPTIBLE,
	WAIT_STOPPED,
	WAIT_IDLE,
} WaitKind;

typedef enum {
	CONTEXT_TASK,
	CONTEXT_SOFTIRQ,
	CONTEXT_HARDIRQ,
	CONTEXT_NMI,
	CONTEXT_COUNT,
} Context;

typedef enum {
	CALL_FUNCTION,
	CALL_SYSCALL,
	CALL_IRQ,
	CALL_SOFTIRQ,
} CallKind;

/* An open call. */
typedef struct {
	uint64_t entry_rank;
	int64_t entry_ns;
	uint64_t address;     /* of a user-space function; 0 for any other call */
	uint32_t class_index; /* of its entry */
	uint32_t caller;      /* the frame that it is in; INDEX_NONE for the outermost */
	uint32_t callee;      /* equal for calls of the same name; 0 if the name is not known */
	uint16_t depth;
	uint16_t height; /* the functions that are open with it, and the calls within those */
	CallKind kind;
} Frame;

typedef struct {
	int64_t tid; /* ID_NONE in an unused entry; each CPU's idle task has 0 */
	int64_t pid, parent_pid;
	uint32_t serial;  /* counts the tasks of the whole trace, while entries and tids are used again */
	uint32_t creator; /* the serial of the task that forked it, or INDEX_NONE */
	char comm[TASK_COMM_BYTES];
	int32_t cpu; /* where it runs, waits to run, or last ran */
	TaskState state, previous_state;
	WaitKind wait;
	int64_t since_ns, previous_since_ns;
	uint64_t since_rank, born_rank, exec_rank, exit_rank, active_rank;
	uint32_t thread_index; /* the store's Thread that pid and comm were last taken from */
	uint32_t frame;        /* its innermost open call */
	bool knows_mode;       /* it has entered or left a system call, so outside one it is in user mode */
} Task;

typedef struct {
	uint32_t task;     /* the one that runs */
	bool has_switched; /* a sched_switch said so */
	bool in_timer;     /* a timer's function is running */
	bool in_gap;       /* its switches are being lost, until gap_end_ns at the latest */
	int64_t gap_end_ns;
	uint32_t switch_stream;
	uint32_t frames[CONTEXT_COUNT]; /* the innermost open call of each interrupt context */
} Cpu;

typedef struct State State;

/* Each function may be NULL. The event is NULL where lost events, or a missing one, end the state or the
 * call. */
typedef struct {
	void (*state_ending)(State *state, const Task *task, TaskState next, const Event *event, void *data);
	void (*call_ended)(State *state, const Frame *frame, const Event *end, void *data);
	void *data;
	void (*call_begun)(State *state, const Frame *frame, Context context, uint32_t task,
	                   const Event *entry, void *data);
} Listener;

#define EXITED_TASKS_KEPT 128
#define RECENT_TASKS 8192

struct State {
	GArray *tasks, *cpus, *frames, *free_tasks;
	GHashTable *task_by_tid;
	uint32_t recent_tasks[RECENT_TASKS]; /* guesses, by the low bits of the tid */
	uint32_t free_frame;                 /* from here to the listener, it is packed as it is */
	uint32_t exited[EXITED_TASKS_KEPT], exited_count; /* a ring; older ones are forgotten */
	uint32_t next_serial;
	uint32_t gap_count; /* of the CPUs that are in a gap */
	Listener listener;  /* neither copied nor packed */
};

State *state_new(void);
State *state_copy(const State *state);

/* As bytes, for this build on this machine. */
void state_pack(const State *state, GString *out);
State *state_unpack(Cursor bytes);

void state_free(State *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(State, state_free)

static inline Task *state_task(const State *state, uint32_t index)
{
	return &g_array_index(state->tasks, Task, index);
}

static inline Frame *state_frame(const State *state, uint32_t index)
{
	return &g_array_index(state->frames, Frame, index);
}

static inline Context state_cpu_context(const Cpu *cpu)
{
	Context context = CONTEXT_NMI;
	while (context > CONTEXT_TASK && cpu->frames[context] == INDEX_NONE)
		context--;
	return context;
}

/* As our recorder labels it. */
const char *context_name(Context context);
const char *task_state_name(TaskState state);

/* NULL if the task is in no system call. */
static inline const Frame *state_open_syscall(const State *state, const Task *task)
{
	for (uint32_t i = task->frame; i != INDEX_NONE && !state_frame(state, i)->address;
	     i = state_frame(state, i)->caller)
		if (state_frame(state, i)->kind == CALL_SYSCALL)
			return state_frame(state, i);
	return NULL;
}

/* Tells the idle tasks apart. */
static inline uint64_t state_task_key(int64_t tid, int32_t cpu)
{
	return tid ?: -2 - cpu;
}

void state_add_cpus(State *state, int32_t last);

/* Each adds an entry if there is none, which moves the others of its kind. */
static inline Cpu *state_cpu(State *state, int32_t number)
{
	if (G_UNLIKELY(state->cpus->len <= (unsigned)number))
		state_add_cpus(state, number);
	return &g_array_index(state->cpus, Cpu, number);
}

uint32_t state_look_up_task(State *state, int64_t tid, int32_t cpu);

static inline uint32_t state_find_task(State *state, int64_t tid, int32_t cpu)
{
	uint32_t *guess = &state->recent_tasks[state_task_key(tid, cpu) % RECENT_TASKS];
	const Task *task = *guess < state->tasks->len ? state_task(state, *guess) : NULL;
	if (G_UNLIKELY(!task || task->tid != tid || (tid == 0 && task->cpu != cpu)))
		*guess = state_look_up_task(state, tid, cpu);
	return *guess;
}

/* NULL if no thread has that tid, or if it is an idle task's. */
Task *state_known_task(const State *state, int64_t tid);

/* A fresh entry for a tid that may have had another owner. */
uint32_t state_create_task(State *state, int64_t tid);

void state_set_task_state(State *state, uint32_t index, TaskState next, const Event *event);

/* Takes the innermost frame off, and tells no listener. */
static inline void state_drop_frame(State *state, uint32_t *stack)
{
	uint32_t index = *stack;
	Frame *top = state_frame(state, index);
	*stack = top->caller;
	top->caller = state->free_frame;
	state->free_frame = index;
}

/* Ends the calls down to and including frame, which returns at the event end; with INDEX_NONE, all of them.
 * stack points to a Task's or a Cpu's innermost frame. */
static inline void state_pop_frames(State *state, uint32_t *stack, uint32_t frame, const Event *end)
{
	for (bool done = false; !done && *stack != INDEX_NONE;) {
		done = *stack == frame;
		if (state->listener.call_ended)
			state->listener.call_ended(state, state_frame(state, *stack), done ? end : NULL,
			                           state->listener.data);
		state_drop_frame(state, stack);
	}
}

/* Adds a free one, when there is none. */
void state_add_frame(State *state);

/* The caller fills in what the frame is a call of. */
static inline Frame *state_push_frame(State *state, uint32_t *stack, CallKind kind)
{
	/* Only returns that the tracer missed make a stack this deep. */
	if (G_UNLIKELY(*stack != INDEX_NONE && state_frame(state, *stack)->depth == MAX_CALL_DEPTH))
		state_pop_frames(state, stack, INDEX_NONE, NULL);
	if (G_UNLIKELY(state->free_frame == INDEX_NONE))
		state_add_frame(state);
	uint32_t index = state->free_frame, caller = *stack;
	Frame *frame = state_frame(state, index);
	unsigned height = caller == INDEX_NONE ? 0 : state_frame(state, caller)->height;
	state->free_frame = frame->caller;
	frame->caller = caller;
	frame->depth = caller == INDEX_NONE ? 0 : state_frame(state, caller)->depth + 1;
	frame->height = height + (height || kind == CALL_FUNCTION);
	frame->kind = kind;
	*stack = index;
	return frame;
}

/* Makes unknown whatever the lost events may have changed. */
void state_forget(State *state, const Loss *loss);

/* Ends the gaps that the event shows to be over. */
void state_close_gaps(State *state, const Event *event);
