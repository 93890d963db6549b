#include "analysis/spans.h"

#include "analysis/replay.h"

typedef struct {
	const Store *store;
	GArray *lives; /* by the tasks' serial numbers */
} Collector;

static void life_clear(void *life)
{
	g_clear_pointer(&((Life *)life)->spans, g_array_unref);
}

static Life *life_of(const Collector *collector, const Task *task)
{
	GArray *lives = collector->lives;
	while (lives->len <= task->serial)
		g_array_append_vals(
		        lives,
		        &(Life){ ID_NONE, ID_NONE, "", INDEX_NONE, g_array_new(false, false, sizeof(Span)) },
		        1);
	Life *life = &g_array_index(lives, Life, task->serial);
	life->tid = task->tid;
	life->pid = task->pid;
	life->creator = task->creator;
	memcpy(life->comm, task->comm, sizeof life->comm);
	return life;
}

static Span *add_span(const Collector *collector, const State *state, const Task *task, int64_t end_ns,
                      uint64_t end_rank)
{
	GArray *spans = life_of(collector, task)->spans;
	if (task->tid <= 0 || task->since_ns > end_ns || task->since_ns == TIME_NONE ||
	    task->state == TASK_UNKNOWN || task->state == TASK_EXITED)
		return NULL;
	const Frame *syscall = task->state == TASK_BLOCKED ? state_open_syscall(state, task) : NULL;
	Span span = {
		.begin_ns = task->since_ns,
		.end_ns = end_ns,
		.begin_rank = task->since_rank,
		.end_rank = end_rank,
		.state = task->state,
		.was_woken = task->state == TASK_RUNNABLE && task->previous_state != TASK_RUNNING,
		.waker = INDEX_NONE,
		.syscall = syscall ? store_class(collector->store, syscall->class_index)->site.symbol : NULL,
	};
	return &g_array_index(g_array_append_val(spans, span), Span, spans->len - 1);
}

const char *cause_name(Cause cause)
{
	static const char *const names[] = { NULL, "thread", "timer", "interrupt", "disk", "network" };
	return names[cause];
}

static Cause cause_of_interrupt(const Event *entry, CallKind kind)
{
	/* The names of soft interrupts, and those that common drivers give their lines. */
	static const struct {
		const char *pattern;
		Cause cause;
	} known[] = {
		{ "*TIMER", CAUSE_TIMER },       { "*timer*", CAUSE_TIMER },
		{ "BLOCK", CAUSE_DISK },         { "nvme*", CAUSE_DISK },
		{ "ahci*", CAUSE_DISK },         { "ata_*", CAUSE_DISK },
		{ "virtio*-req.*", CAUSE_DISK }, { "NET_*", CAUSE_NETWORK },
		{ "eth*", CAUSE_NETWORK },       { "enp*", CAUSE_NETWORK },
		{ "iwlwifi*", CAUSE_NETWORK },   { "virtio*put.*", CAUSE_NETWORK },
	};
	g_autofree char *name = calls_name(entry, kind);
	for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
		if (g_pattern_match_simple(known[i].pattern, name))
			return known[i].cause;
	return CAUSE_INTERRUPT;
}

static Cause cause_of_wakeup(const Store *store, State *state, const Event *wakeup)
{
	Context context = calls_context(state, &(CallRule){ 0 }, wakeup);
	const Cpu *cpu = wakeup->cpu == ID_NONE ? NULL : state_cpu(state, wakeup->cpu);
	if (cpu && cpu->in_timer)
		return CAUSE_TIMER;
	for (uint32_t i = cpu ? cpu->frames[context] : INDEX_NONE; i != INDEX_NONE;
	     i = state_frame(state, i)->caller) {
		Event entry = store_event(store, state_frame(state, i)->entry_rank);
		if (state_frame(state, i)->kind != CALL_FUNCTION)
			return cause_of_interrupt(&entry, state_frame(state, i)->kind);
	}
	/* The idle task itself wakes nobody. */
	if (context != CONTEXT_TASK || wakeup->thread->tid == 0)
		return CAUSE_INTERRUPT;
	return state_known_task(state, wakeup->thread->tid) ? CAUSE_THREAD : CAUSE_UNKNOWN;
}

static void note_state(State *state, const Task *task, TaskState next, const Event *event, void *data)
{
	const Collector *collector = data;
	if (next == TASK_UNKNOWN || !event) {
		/* It is known to have run until its last event. How long it waited is not known. */
		if (task->state == TASK_RUNNING)
			add_span(collector, state, task,
			         store_event(collector->store, task->active_rank).time_ns, RANK_NONE);
		return;
	}
	Span *span = add_span(collector, state, task, event->time_ns, event->rank);
	if (!span || span->state != TASK_BLOCKED || event->class->meaning.role != ROLE_WAKEUP)
		return;
	span->cause = cause_of_wakeup(collector->store, state, event);
	if (span->cause == CAUSE_THREAD)
		span->waker = state_known_task(state, event->thread->tid)->serial;
}

/* A sleep that returns 0 ran its time, even where the trace lacks the timer's own events. */
static void note_call(State *state, const Frame *frame, const Event *end, void *data)
{
	const Collector *collector = data;
	const char *name = store_class(collector->store, frame->class_index)->site.symbol;
	if (!end || frame->kind != CALL_SYSCALL || !name || !g_str_has_suffix(name, "nanosleep"))
		return;
	const Task *task = state_known_task(state, end->thread->tid);
	Value result;
	if (!task || !value_member(end->fields, "ret", &result) || result.type->kind != TYPE_INTEGER ||
	    value_bits(result) != 0)
		return;
	GArray *spans = life_of(collector, task)->spans;
	for (unsigned i = spans->len;
	     i-- > 0 && g_array_index(spans, Span, i).begin_rank > frame->entry_rank;) {
		Span *span = &g_array_index(spans, Span, i);
		if (span->state == TASK_BLOCKED) {
			span->cause = CAUSE_TIMER;
			span->waker = INDEX_NONE;
			return;
		}
	}
}

GArray *spans_collect(const Store *store)
{
	Collector collector = { store, g_array_new(false, false, sizeof(Life)) };
	g_array_set_clear_func(collector.lives, life_clear);
	g_autoptr(State) state = replay_all(store, (Listener){ note_state, note_call, &collector });
	for (uint32_t i = 0; i < state->tasks->len; i++)
		if (state_task(state, i)->tid != ID_NONE)
			add_span(&collector, state, state_task(state, i), store_end_ns(store), RANK_NONE);
	return collector.lives;
}
