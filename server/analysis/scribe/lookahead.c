#include "analysis/scribe/lookahead.h"

#include "base/memory.h"

/* So many stay in the cache. */
#define FEW_TASKS 512

static uint32_t fetch_woken_tasks(const State *state, const Event *events, uint32_t count, const Task **tasks)
{
	const Event *wakeups[LOOKAHEAD_EVENTS];
	uint32_t wakeup_count = 0, task_count = 0;
	for (const Event *event = events; event < events + count; event++) {
		__builtin_prefetch(event->thread);
		wakeups[wakeup_count] = event;
		wakeup_count += event->class->meaning.role == ROLE_WAKEUP;
	}
	for (uint32_t i = 0; i < wakeup_count; i++) {
		Slots slots;
		slots_read(&slots, &wakeups[i]->class->meaning.role_slots, wakeups[i]->fields);
		uint32_t guess =
		        state->recent_tasks[(uint64_t)slot_integer(&slots, SLOT_TID, 0) % RECENT_TASKS];
		prefetch(tasks[task_count++] = state_task(state, guess), sizeof(Task));
	}
	return task_count;
}

/* Each loop needs what the one before has fetched. */
void look_ahead(const Scribe *scribe, const Event *events, uint32_t count)
{
	const State *state = scribe->state;
	const Chronicle *chronicle = scribe->chronicle;
	if (state->tasks->len <= FEW_TASKS)
		return;
	const Task *tasks[LOOKAHEAD_EVENTS];
	const Lifetime *lifetimes[LOOKAHEAD_EVENTS];
	uint32_t task_count = fetch_woken_tasks(state, events, count, tasks), lifetime_count = 0;
	for (uint32_t i = 0; i < task_count; i++) {
		if (tasks[i]->frame != INDEX_NONE) {
			const Frame *frame = state_frame(state, tasks[i]->frame);
			prefetch(frame, sizeof(Frame));
			prefetch(scribe_note(scribe, frame), sizeof(FrameNote));
		}
		if (tasks[i]->serial < chronicle_count(chronicle, TABLE_LIFETIMES))
			prefetch(lifetimes[lifetime_count++] =
			                 chronicle_lifetime(chronicle, tasks[i]->serial),
			         sizeof(Lifetime));
	}
	for (uint32_t i = 0; i < lifetime_count; i++)
		track_prefetch(&lifetimes[i]->states);
}
