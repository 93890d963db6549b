/* What the files of the scribe share. */
#pragma once

#include "analysis/scribe/scribe.h"

/* What the chronicle calls an open frame. */
typedef struct {
	uint32_t callee, row;
	bool is_of_cpu;
} FrameNote;

/* A task whose state the current event changes. */
typedef struct {
	uint32_t index, serial;
	uint64_t waking; /* packed */
} Touched;

struct Scribe {
	Chronicle *chronicle;
	State *state;
	const Store *store;
	Change now;
	int64_t begin_ns;         /* of the trace */
	uint64_t checkpoint_rank; /* of the last one */
	Callees callees;
	GArray *notes; /* by frame */
	Touched *touched;
	uint32_t touched_count, touched_room;
	bool interrupts_changed;
	GArray *shown_tasks;  /* by CPU: the task that its track was last made from */
	GArray *device_ranks; /* by CPU: the entry to its last interrupt, other than a timer's */
	GArray *shortcuts;    /* by class, for those of the current block */
	GArray *origin_cpus;  /* by origin */
};

static inline FrameNote *scribe_note(const Scribe *scribe, const Frame *frame)
{
	return &g_array_index(scribe->notes, FrameNote, frame - state_frame(scribe->state, 0));
}

static inline void scribe_set(const Scribe *scribe, Track *track, uint64_t value)
{
	if (G_LIKELY(scribe->now.time_ns != TIME_NONE))
		track_set(track, scribe->chronicle->heap, scribe->now.time_ns, scribe->now.rank, value);
}

static inline Lifetime *scribe_lifetime(const Scribe *scribe, uint32_t serial)
{
	GArray *lifetimes = scribe->chronicle->tables[TABLE_LIFETIMES];
	while (G_UNLIKELY(lifetimes->len <= serial))
		g_array_append_vals(lifetimes,
		                    &(Lifetime){ ID_NONE, ID_NONE, ID_NONE, INDEX_NONE, .cpu = ID_NONE }, 1);
	return chronicle_lifetime(scribe->chronicle, serial);
}

static inline void scribe_meet_cpu(const Scribe *scribe, int32_t cpu)
{
	if (G_UNLIKELY(scribe->shown_tasks->len <= (unsigned)cpu)) {
		g_array_set_size(scribe->shown_tasks, cpu + 1);
		g_array_set_size(scribe->device_ranks, cpu + 1);
		g_array_set_size(scribe->chronicle->tables[TABLE_CPUS], cpu + 1);
	}
}

static inline CpuRecord *scribe_cpu_record(const Scribe *scribe, int32_t cpu)
{
	scribe_meet_cpu(scribe, cpu);
	return chronicle_cpu(scribe->chronicle, cpu);
}

static inline uint64_t *scribe_device_rank(const Scribe *scribe, int32_t cpu)
{
	scribe_meet_cpu(scribe, cpu);
	return &g_array_index(scribe->device_ranks, uint64_t, cpu);
}

/* The callee of the interrupt that a context of a CPU serves, or else of its outermost function; 0 for none.
 */
static inline uint32_t scribe_interrupt_in(const Scribe *scribe, const Cpu *cpu, Context context)
{
	if (context == CONTEXT_TASK || cpu->frames[context] == INDEX_NONE)
		return 0;
	const Frame *frame = state_frame(scribe->state, cpu->frames[context]);
	while (frame->kind == CALL_FUNCTION && frame->caller != INDEX_NONE)
		frame = state_frame(scribe->state, frame->caller);
	return scribe_note(scribe, frame)->callee;
}

static inline uint32_t scribe_syscall_of(const Scribe *scribe, const Task *task)
{
	const Frame *syscall = task->frame == INDEX_NONE ? NULL : state_open_syscall(scribe->state, task);
	uint32_t callee = syscall ? scribe_note(scribe, syscall)->callee : 0;
	return chronicle_callee(scribe->chronicle, callee)->never_returns ? 0 : callee;
}

/* The task that a CPU is known to run, or NULL. */
static inline const Task *scribe_runner_of(const Scribe *scribe, const Cpu *cpu, int32_t number)
{
	const Task *task = cpu->task == INDEX_NONE ? NULL : state_task(scribe->state, cpu->task);
	return task && task->state == TASK_RUNNING && task->cpu == number ? task : NULL;
}

/* rows.c */
void scribe_on_call_begun(State *state, const Frame *frame, Context context, uint32_t task,
                          const Event *entry, void *data);
void scribe_on_call_ended(State *state, const Frame *frame, const Event *end, void *data);

/* states.c */
void scribe_on_state_ending(State *state, const Task *task, TaskState next, const Event *event, void *data);
void scribe_follow_event(Scribe *scribe, const CallRule *rules, const Event *event);

/* Applies the losses before the replay's next event, at next_ns. Returns the rank of the next loss. */
uint64_t scribe_follow_losses(Scribe *scribe, Replay *replay, int64_t next_ns);

/* wakers.c */
Waking scribe_waking_by(const Scribe *scribe, const Event *event);
