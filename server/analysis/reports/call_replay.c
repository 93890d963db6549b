/*
 * Most events of the scheduler end no call, and following them costs more than the calls do. So a stretch in
 * which no events are lost is sifted, and only the others are replayed in full.
 */
#include "analysis/reports/call_replay.h"

#include "analysis/callees.h"
#include "analysis/rewind.h"
#include "analysis/walk.h"
#include "base/memory.h"
#include "base/parallel.h"

/* A run of stretches needs only its first checkpoint unpacked. */
#define MAX_RUN_STRETCHES 16
#define RUNS_PER_WORKER 8

typedef struct {
	const Model *model;
	Progress *progress;
	CallWatch watch;
	const bool *wanted;
	uint32_t first_stretch, run_stretches, run_count;
} Job;

static inline uint32_t runner_of(State *state, const Event *event)
{
	int64_t tid = event->thread->tid;
	if (G_UNLIKELY(tid == ID_NONE))
		return INDEX_NONE;
	uint32_t index = state_find_task(state, tid, event->cpu);
	/* The wake-up that shows its tid to be in use again has been sifted out. */
	if (G_UNLIKELY(state_task(state, index)->state == TASK_EXITED) && tid)
		state_create_task(state, tid);
	state_task(state, index)->active_rank = event->rank;
	return index;
}

/* A switch does if its thread is dead, or if an interrupt seems to be open. */
static inline bool may_end_calls(State *state, const Event *event)
{
	const Meaning *meaning = &event->class->meaning;
	int32_t member = meaning->role_slots.members[SLOT_STATE];
	return meaning->role != ROLE_SWITCH || member < 0 ||
	       (walk_integer(event, member) & (KERNEL_DEAD | KERNEL_DEAD_OR_PARKED)) ||
	       (event->cpu != ID_NONE && state_cpu_context(state_cpu(state, event->cpu)) != CONTEXT_TASK);
}

/* Thousands of tasks do not fit the cache, and each event would wait for its own. */
G_ALWAYS_INLINE static inline void fetch_tasks(const State *state, const Event *events, const Event *end)
{
	for (const Event *event = events; event < end; event++) {
		uint32_t guess =
		        state->recent_tasks[state_task_key(event->thread->tid, event->cpu) % RECENT_TASKS];
		if (guess < state->tasks->len)
			prefetch(state_task(state, guess), sizeof(Task));
	}
}

static void sift(const Job *job, Replay *replay, uint64_t end_rank)
{
	const CallRule *rules = model_rules(job->model);
	State *state = replay->state;
	Walk walk;
	walk_start(&walk, model_store(job->model), job->wanted, replay->rank, end_rank);
	for (const Event *event; (event = walk_next(&walk));) {
		if (event == walk.batch && !job->watch.skips_syscalls)
			fetch_tasks(state, event, walk.batch_end);
		const CallRule *rule = &rules[event->class->index];
		if (rule->step == CALL_STEP_NONE && job->watch.skips_syscalls && !may_end_calls(state, event))
			continue;
		uint32_t task = runner_of(state, event);
		if (rule->step != CALL_STEP_NONE)
			calls_apply(state, task, rule, event);
		else if (may_end_calls(state, event))
			scheduling_apply(state, event);
	}
	replay->rank = end_rank;
}

static void end_open_calls(const Job *job, Replay *replay)
{
	State *state = replay->state;
	replay_losses(replay, model_store(job->model));
	for (uint32_t i = 0; i < state->tasks->len; i++)
		state_pop_frames(state, &state_task(state, i)->frame, INDEX_NONE, NULL);
}

static bool is_last(const Job *job, uint32_t stretch)
{
	return stretch + 1 == model_stretch_count(job->model);
}

static bool may_sift(const Job *job, const Replay *replay, uint32_t stretch)
{
	return !is_last(job, stretch) && !replay->state->gap_count &&
	       chronicle_checkpoint(model_chronicle(job->model), stretch + 1)->next_loss == replay->next_loss;
}

static Replay resume(const Job *job, uint32_t stretch, uint32_t worker)
{
	Replay replay = rewind_to_stretch(job->model, stretch);
	replay.state->listener =
	        (Listener){ .call_ended = job->watch.call_ended, .data = job->watch.data[worker] };
	return replay;
}

static void replay_run(uint32_t run, uint32_t worker, void *data)
{
	const Job *job = data;
	if (!progress_note(job->progress, run, job->run_count))
		return;
	uint32_t stretch = job->first_stretch + run * job->run_stretches;
	uint32_t stop = MIN(stretch + job->run_stretches, model_stretch_count(job->model));
	g_auto(Replay) replay = resume(job, stretch, worker);
	for (bool is_sifted = false; stretch < stop; stretch++) {
		uint64_t end_rank = rewind_stretch_end(job->model, stretch);
		bool was_sifted = is_sifted;
		if ((is_sifted = may_sift(job, &replay, stretch))) {
			sift(job, &replay, end_rank);
			continue;
		}
		if (was_sifted) {
			replay_clear(&replay);
			replay = resume(job, stretch, worker);
		}
		replay_to(&replay, model_rules(job->model), model_store(job->model), end_rank);
		if (is_last(job, stretch))
			end_open_calls(job, &replay);
	}
}

/* Without switches, any event may be the last that a thread is seen at. The caller frees the array. */
static bool *choose_classes(const Model *model, bool skips_syscalls)
{
	const Store *store = model_store(model);
	bool *wanted = g_new0(bool, store_class_count(store) + 1);
	bool has_switches = rows_have_role(store, ROLE_SWITCH);
	for (uint32_t i = 0; i < store_class_count(store); i++) {
		const CallRule *rule = &model_rules(model)[i];
		Role role = store_class(store, i)->meaning.role;
		wanted[i] = rule->step != CALL_STEP_NONE
		                    ? !skips_syscalls || rule->kind != CALL_SYSCALL
		                    : !has_switches || role == ROLE_SWITCH || role == ROLE_FORK ||
		                              role == ROLE_EXEC || role == ROLE_EXIT;
	}
	return wanted;
}

void call_replay(const Model *model, const ReportRequest *request, CallWatch watch)
{
	uint64_t rank = request_begin_rank(request, model_store(model));
	if (rank >= store_event_count(model_store(model)))
		return;
	g_autofree bool *wanted = choose_classes(model, watch.skips_syscalls);
	Job job = { model, request->progress, watch, wanted, .first_stretch = model_stretch_of(model, rank) };
	uint32_t count = model_stretch_count(model) - job.first_stretch;
	job.run_stretches = MIN(count / (RUNS_PER_WORKER * parallel_workers()) + 1, MAX_RUN_STRETCHES);
	job.run_count = (count - 1) / job.run_stretches + 1;
	parallel_for(job.run_count, replay_run, &job);
}

CalleeMap callee_map_make(const Store *store)
{
	return (CalleeMap){ store, g_new0(void *, store_class_count(store) + 1),
		            g_hash_table_new_full(NULL, NULL, NULL, g_free) };
}

void callee_map_clear(CalleeMap *map)
{
	g_free(map->by_class);
	g_hash_table_unref(map->by_fields);
}

void **callee_map_look_up(const CalleeMap *map, const Frame *frame)
{
	if (frame->kind <= CALL_SYSCALL && !calls_are_numbered(store_class(map->store, frame->class_index)))
		return &map->by_class[frame->class_index];
	Event entry = store_event(map->store, frame->entry_rank);
	void *key =
	        GSIZE_TO_POINTER(callees_number(&entry) * store_class_count(map->store) + frame->class_index);
	void **place = g_hash_table_lookup(map->by_fields, key);
	if (!place)
		g_hash_table_insert(map->by_fields, key, place = g_new0(void *, 1));
	return place;
}
