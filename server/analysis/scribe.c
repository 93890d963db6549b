#include "analysis/scribe.h"

/* Bits of the flags that ftrace gives each event, and perf passes on. */
#define FTRACE_HARDIRQ 0x08
#define FTRACE_SOFTIRQ 0x10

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
	GArray *stream_counts;
};

static inline FrameNote *note_of(const Scribe *scribe, const Frame *frame)
{
	return &g_array_index(scribe->notes, FrameNote, frame - state_frame(scribe->state, 0));
}

static inline void set(const Scribe *scribe, Track *track, uint64_t value)
{
	if (G_LIKELY(scribe->now.time_ns != TIME_NONE))
		track_set(track, scribe->chronicle->heap, scribe->now.time_ns, scribe->now.rank, value);
}

static inline Lifetime *lifetime_of(const Scribe *scribe, uint32_t serial)
{
	GArray *lifetimes = scribe->chronicle->tables[TABLE_LIFETIMES];
	while (G_UNLIKELY(lifetimes->len <= serial))
		g_array_append_vals(lifetimes,
		                    &(Lifetime){ ID_NONE, ID_NONE, ID_NONE, INDEX_NONE, .cpu = ID_NONE }, 1);
	return chronicle_lifetime(scribe->chronicle, serial);
}

static inline void meet_cpu(const Scribe *scribe, int32_t cpu)
{
	if (G_UNLIKELY(scribe->shown_tasks->len <= (unsigned)cpu)) {
		g_array_set_size(scribe->shown_tasks, cpu + 1);
		g_array_set_size(scribe->device_ranks, cpu + 1);
		g_array_set_size(scribe->chronicle->tables[TABLE_CPUS], cpu + 1);
	}
}

static inline CpuRecord *record_of(const Scribe *scribe, int32_t cpu)
{
	meet_cpu(scribe, cpu);
	return chronicle_cpu(scribe->chronicle, cpu);
}

static inline uint64_t *device_rank_of(const Scribe *scribe, int32_t cpu)
{
	meet_cpu(scribe, cpu);
	return &g_array_index(scribe->device_ranks, uint64_t, cpu);
}

static void note_names(const Scribe *scribe, const Task *task)
{
	Lifetime *lifetime = lifetime_of(scribe, task->serial);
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

/* The callee of the interrupt that a context of a CPU serves, or else of its outermost function; 0 for none.
 */
static inline uint32_t interrupt_in(const Scribe *scribe, const Cpu *cpu, Context context)
{
	if (context == CONTEXT_TASK || cpu->frames[context] == INDEX_NONE)
		return 0;
	const Frame *frame = state_frame(scribe->state, cpu->frames[context]);
	while (frame->kind == CALL_FUNCTION && frame->caller != INDEX_NONE)
		frame = state_frame(scribe->state, frame->caller);
	return note_of(scribe, frame)->callee;
}

static inline uint32_t syscall_of(const Scribe *scribe, const Task *task)
{
	const Frame *syscall = task->frame == INDEX_NONE ? NULL : state_open_syscall(scribe->state, task);
	uint32_t callee = syscall ? note_of(scribe, syscall)->callee : 0;
	return chronicle_callee(scribe->chronicle, callee)->never_returns ? 0 : callee;
}

static inline uint64_t value_of_running(const Scribe *scribe, const Task *task)
{
	const Cpu *cpu = task->cpu == ID_NONE ? NULL : state_cpu(scribe->state, task->cpu);
	uint32_t interrupt = cpu ? interrupt_in(scribe, cpu, state_cpu_context(cpu)) : 0;
	if (interrupt)
		return activity_value(ACTIVITY_INTERRUPTED, interrupt);
	uint32_t syscall = syscall_of(scribe, task);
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
		                                  syscall_of(scribe, task));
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
	Track *track = &lifetime_of(scribe, task->serial)->states;
	if (task->tid > 0 &&
	    (G_LIKELY(track->count) || begin_track(scribe, track, value, task->born_rank != RANK_NONE)))
		set(scribe, track, value);
}

/* The task that a CPU is known to run, or NULL. */
static inline const Task *runner_of(const Scribe *scribe, const Cpu *cpu, int32_t number)
{
	const Task *task = cpu->task == INDEX_NONE ? NULL : state_task(scribe->state, cpu->task);
	return task && task->state == TASK_RUNNING && task->cpu == number ? task : NULL;
}

static void write_cpu(const Scribe *scribe, int32_t number)
{
	const Cpu *cpu = state_cpu(scribe->state, number);
	const Task *task = runner_of(scribe, cpu, number);
	uint32_t interrupt = interrupt_in(scribe, cpu, state_cpu_context(cpu));
	uint64_t value = interrupt   ? activity_value(ACTIVITY_INTERRUPT, interrupt)
	                 : !task     ? ACTIVITY_UNKNOWN
	                 : task->tid ? activity_value(ACTIVITY_THREAD, task->serial)
	                             : ACTIVITY_IDLE;
	Track *track = &record_of(scribe, number)->states;
	g_array_index(scribe->shown_tasks, uint32_t, number) = cpu->task;
	if (G_LIKELY(track->count) || begin_track(scribe, track, value, false))
		set(scribe, track, value);
	if (!task)
		return;
	Lifetime *lifetime = lifetime_of(scribe, task->serial);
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
	set(scribe, &lifetime->states, ACTIVITY_NONE);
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
			end_lifetime(scribe, lifetime_of(scribe, touched->serial));
		else if (task->state != TASK_RUNNING || own_cpu == ID_NONE || task->cpu != own_cpu)
			write_task(scribe, task, value_of_task(scribe, task, touched->waking));
		if (!is_gone && task->state == TASK_RUNNING)
			continue;
		Lifetime *lifetime = lifetime_of(scribe, touched->serial);
		int32_t left = lifetime->cpu;
		lifetime->cpu = ID_NONE;
		if (left != ID_NONE && left != own_cpu)
			write_cpu(scribe, left);
	}
	scribe->touched_count = 0;
}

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
	return chronicle_callee(scribe->chronicle, syscall_of(scribe, task))->may_send &&
	       *device_rank_of(scribe, cpu) <= state_open_syscall(scribe->state, task)->entry_rank;
}

static Waking waking_by(const Scribe *scribe, const Event *event)
{
	State *state = scribe->state;
	const Cpu *cpu = event->cpu == ID_NONE ? NULL : state_cpu(state, event->cpu);
	if (cpu && cpu->in_timer)
		return (Waking){ CAUSE_TIMER, event->cpu };
	const Task *waker = cpu ? runner_of(scribe, cpu, event->cpu) : NULL;
	if (!waker || waker->tid != event->thread->tid)
		waker = state_known_task(state, event->thread->tid);
	Context context = context_of_waking(state, event);
	/* The idle task itself wakes nobody. */
	if (context == CONTEXT_TASK && event->thread->tid != 0)
		return waker ? (Waking){ CAUSE_THREAD, waker->serial }
		             : (Waking){ CAUSE_UNKNOWN, INDEX_NONE };
	Cause cause =
	        chronicle_callee(scribe->chronicle, cpu ? interrupt_in(scribe, cpu, context) : 0)->cause;
	bool may_receive = context == CONTEXT_SOFTIRQ && (cause == CAUSE_NETWORK || cause == CAUSE_UNKNOWN);
	if (may_receive && cpu && waker && is_sending(scribe, waker, event->cpu))
		return (Waking){ CAUSE_THREAD, waker->serial };
	return (Waking){ cause == CAUSE_UNKNOWN ? CAUSE_INTERRUPT : cause, event->cpu };
}

/* A running thread is known to have run until its last event. */
static void write_forgetting(const Scribe *scribe, const Task *task)
{
	Track *track = &lifetime_of(scribe, task->serial)->states;
	Change change = scribe->now;
	if (!track->count || task->state == TASK_EXITED)
		return;
	if (task->state == TASK_RUNNING && task->active_rank < track_last(track)->rank)
		change = *track_last(track);
	else if (task->state == TASK_RUNNING)
		change = (Change){ store_event(scribe->store, task->active_rank).time_ns, task->active_rank,
			           0 };
	track_set(track, scribe->chronicle->heap, change.time_ns, change.rank, ACTIVITY_UNKNOWN);
}

static void on_state_ending(State *state, const Task *task, TaskState next, const Event *event, void *data)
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
	touched->waking = is_woken ? waking_pack(waking_by(scribe, event)) : 0;
	if (next == TASK_UNKNOWN) {
		note_names(scribe, task);
		write_forgetting(scribe, task);
	}
}

/* Where the row of a frame is kept: with the row above, or with the owner of the stack. */
static uint32_t *link_to_row(const Scribe *scribe, const Frame *frame, Context context, uint32_t task,
                             int32_t cpu)
{
	if (frame->height > 1)
		return &chronicle_row(scribe->chronicle,
		                      note_of(scribe, state_frame(scribe->state, frame->caller))->row)
		                ->deeper;
	const Task *owner = context == CONTEXT_TASK ? state_task(scribe->state, task) : NULL;
	return owner && (owner->tid || cpu == ID_NONE) ? &lifetime_of(scribe, owner->serial)->top_row
	                                               : &record_of(scribe, cpu)->top_rows[context];
}

static void on_call_begun(State *state, const Frame *frame, Context context, uint32_t task,
                          const Event *entry, void *data)
{
	Scribe *scribe = data;
	Chronicle *chronicle = scribe->chronicle;
	if (G_UNLIKELY(scribe->notes->len < state->frames->len))
		g_array_set_size(scribe->notes, state->frames->len);
	FrameNote *note = note_of(scribe, frame);
	*note = (FrameNote){ callees_find(&scribe->callees, chronicle, frame, entry), 0,
		             context != CONTEXT_TASK };
	scribe->interrupts_changed |= note->is_of_cpu;
	if (frame->kind == CALL_IRQ && chronicle_callee(chronicle, note->callee)->cause != CAUSE_TIMER)
		*device_rank_of(scribe, entry->cpu) = entry->rank;
	if (!frame->height)
		return;
	uint32_t *link = link_to_row(scribe, frame, context, task, entry->cpu);
	note->row = *link ? *link : chronicle_count(chronicle, TABLE_ROWS);
	if (!*link) {
		*link = note->row;
		g_array_set_size(chronicle->tables[TABLE_ROWS], note->row + 1);
	}
	set(scribe, &chronicle_row(chronicle, note->row)->calls, activity_value(ACTIVITY_CALL, note->callee));
}

static void on_call_ended(G_GNUC_UNUSED State *state, const Frame *frame, const Event *end, void *data)
{
	Scribe *scribe = data;
	Chronicle *chronicle = scribe->chronicle;
	const FrameNote *note = note_of(scribe, frame);
	scribe->interrupts_changed |= note->is_of_cpu;
	if (note->row)
		set(scribe, &chronicle_row(chronicle, note->row)->calls, end ? ACTIVITY_NONE : ACTIVITY_CUT);
	if (frame->entry_rank < scribe->checkpoint_rank)
		track_add(&chronicle->long_calls, chronicle->heap, scribe->now.time_ns, scribe->now.rank,
		          frame->entry_rank * 2 + !!end);
}

Scribe *scribe_new(Chronicle *chronicle, State *state)
{
	Scribe *scribe = g_new(Scribe, 1);
	*scribe = (Scribe){
		.chronicle = chronicle,
		.state = state,
		.now.time_ns = TIME_NONE,
		.begin_ns = TIME_NONE,
		.notes = g_array_new(false, false, sizeof(FrameNote)),
		.shown_tasks = g_array_new(false, true, sizeof(uint32_t)),
		.device_ranks = g_array_new(false, true, sizeof(uint64_t)),
		.stream_counts = g_array_new(false, true, sizeof(uint32_t)),
	};
	callees_init(&scribe->callees);
	state->listener = (Listener){ on_state_ending, on_call_ended, scribe, on_call_begun };
	return scribe;
}

void scribe_free(Scribe *scribe)
{
	if (!scribe)
		return;
	callees_clear(&scribe->callees);
	g_array_unref(scribe->notes);
	g_array_unref(scribe->shown_tasks);
	g_array_unref(scribe->device_ranks);
	g_array_unref(scribe->stream_counts);
	g_free(scribe->touched);
	g_free(scribe);
}

static inline bool runner_has_changed(const Scribe *scribe, int32_t cpu)
{
	return (unsigned)cpu >= scribe->shown_tasks->len ||
	       state_cpu(scribe->state, cpu)->task != g_array_index(scribe->shown_tasks, uint32_t, cpu);
}

static inline bool enter_plainly(const Scribe *scribe, Task *task, Track *track, const CallRule *rule,
                                 const Event *event)
{
	uint32_t callee = callees_of_class(&scribe->callees, event->class->index);
	if (track->last_value != ACTIVITY_USER || task->frame != INDEX_NONE ||
	    scribe->state->free_frame == INDEX_NONE || !callee ||
	    chronicle_callee(scribe->chronicle, callee)->never_returns)
		return false;
	calls_enter(scribe->state, &task->frame, rule, event);
	g_array_index(scribe->notes, FrameNote, task->frame) = (FrameNote){ .callee = callee };
	track_add(track, scribe->chronicle->heap, event->time_ns, event->rank,
	          activity_value(ACTIVITY_SYSCALL, callee));
	return true;
}

static inline bool leave_plainly(const Scribe *scribe, Task *task, Track *track, const CallRule *rule,
                                 const Event *event)
{
	const Frame *frame = task->frame == INDEX_NONE ? NULL : state_frame(scribe->state, task->frame);
	if (activity_of(track->last_value) != ACTIVITY_SYSCALL || !frame || frame->depth ||
	    !calls_fits(rule, frame) || frame->entry_rank < scribe->checkpoint_rank)
		return false;
	state_drop_frame(scribe->state, &task->frame);
	track_add(track, scribe->chronicle->heap, event->time_ns, event->rank, ACTIVITY_USER);
	return true;
}

/*
 * A short cut for most of a busy trace: the thread that is known to run goes on as it was, or between user
 * mode and a system call with nothing else open. False if it is not that simple; follow_event() then does it
 * all.
 */
static inline bool follow_plainly(const Scribe *scribe, const CallRule *rule, const Event *event)
{
	bool is_inert = rule->step == CALL_STEP_NONE && event->class->meaning.role == ROLE_NONE;
	Task *task =
	        is_inert || rule->kind == CALL_SYSCALL ? scheduling_known_runner(scribe->state, event) : NULL;
	if (!task || scribe->state->gap_count)
		return false;
	task->active_rank = event->rank;
	if (is_inert || task->serial >= chronicle_count(scribe->chronicle, TABLE_LIFETIMES))
		return is_inert;
	Track *track = &chronicle_lifetime(scribe->chronicle, task->serial)->states;
	return rule->step == CALL_STEP_ENTER ? enter_plainly(scribe, task, track, rule, event)
	                                     : leave_plainly(scribe, task, track, rule, event);
}

static G_NO_INLINE __attribute__((flatten)) void follow_event(Scribe *scribe, const CallRule *rules,
                                                              const Event *event)
{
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

/* Returns the rank of the next loss. A loss begins between the events around it. */
static G_NO_INLINE uint64_t follow_losses(Scribe *scribe, Replay *replay, int64_t next_ns)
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

void scribe_follow_last_losses(Scribe *scribe, Replay *replay, const Store *store)
{
	scribe->store = store;
	follow_losses(scribe, replay, store_end_ns(store));
}

static void write_stream_counts(const Scribe *scribe, StreamCount *streams, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++) {
		uint32_t *counted = &g_array_index(scribe->stream_counts, uint32_t, streams[i].stream);
		streams[i].event_count = *counted;
		*counted = 0;
	}
	BlockStreams entry = { heap_add(scribe->chronicle->heap, streams, count * sizeof *streams), count };
	g_array_append_val(scribe->chronicle->tables[TABLE_BLOCKS], entry);
}

__attribute__((flatten)) void scribe_follow_block(Scribe *scribe, Replay *replay, const CallRule *rules,
                                                  const Block *block)
{
	scribe->store = block->store;
	scribe->checkpoint_rank =
	        chronicle_checkpoint(scribe->chronicle,
	                             chronicle_count(scribe->chronicle, TABLE_CHECKPOINTS) - 1)
	                ->rank;
	if (scribe->begin_ns == TIME_NONE)
		scribe->begin_ns = store_begin_ns(block->store);
	g_array_set_size(scribe->stream_counts, store_stream_count(block->store));
	uint32_t *counts = (uint32_t *)scribe->stream_counts->data, stream_count = 0;
	StreamCount streams[BLOCK_MAX_EVENTS];
	uint64_t loss_rank = 0;
	Event events[REPLAY_BATCH_EVENTS];
	for (uint32_t i = 0; i < block->event_count; i++) {
		const Event *event = replay_read(block, 0, i, events);
		if (G_UNLIKELY(loss_rank <= event->rank)) {
			replay->rank = event->rank;
			loss_rank = follow_losses(scribe, replay, event->time_ns);
		}
		if (G_UNLIKELY(!counts[event->stream]++))
			streams[stream_count++].stream = event->stream;
		scribe->now.time_ns = event->time_ns;
		if (!follow_plainly(scribe, &rules[event->class->index], event))
			follow_event(scribe, rules, event);
	}
	replay->rank = block->first_rank + block->event_count;
	write_stream_counts(scribe, streams, stream_count);
	scribe->chronicle->event_count = replay->rank;
	scribe->chronicle->end_ns = block->last_ns;
}
