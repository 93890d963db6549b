/*
 * A short cut for most of a busy trace: the thread that is known to run goes on as it was, or between user
 * mode and a system call with nothing else open. It reads only the block's columns, and does what
 * scribe_follow_event() would.
 */
#pragma once

#include "analysis/scribe/desk.h"

typedef enum {
	SHORTCUT_NONE,
	SHORTCUT_STAY,
	SHORTCUT_ENTER,
	SHORTCUT_LEAVE,
} ShortcutKind;

/* What the short cut may do for the events of one class. */
typedef struct {
	ShortcutKind kind;
	uint32_t callee; /* that they enter */
	CallRule rule;
} Shortcut;

/* Makes the scribe's shortcuts and origin_cpus ready for the block. */
void shortcuts_prepare(Scribe *scribe, const CallRule *rules, const Block *block);

/* The shortcut for event i. */
static inline const Shortcut *shortcut_of(const Scribe *scribe, const Block *block, uint32_t i)
{
	uint64_t class = column_at(block->classes, i);
	return &g_array_index(scribe->shortcuts, Shortcut, class < scribe->shortcuts->len ? class : 0);
}

static inline bool shortcut_enter(const Scribe *scribe, const Shortcut *shortcut, Task *task, Track *track,
                                  uint64_t rank, int64_t time_ns)
{
	if (track->last_value != ACTIVITY_USER || task->frame != INDEX_NONE ||
	    scribe->state->free_frame == INDEX_NONE)
		return false;
	uint32_t class = shortcut - (const Shortcut *)scribe->shortcuts->data;
	calls_enter(scribe->state, &task->frame, &shortcut->rule, class, rank, time_ns);
	g_array_index(scribe->notes, FrameNote, task->frame) = (FrameNote){ .callee = shortcut->callee };
	track_add(track, scribe->chronicle->heap, time_ns, rank,
	          activity_value(ACTIVITY_SYSCALL, shortcut->callee));
	return true;
}

static inline bool shortcut_leave(const Scribe *scribe, const Shortcut *shortcut, Task *task, Track *track,
                                  uint64_t rank, int64_t time_ns)
{
	const Frame *frame = task->frame == INDEX_NONE ? NULL : state_frame(scribe->state, task->frame);
	if (activity_of(track->last_value) != ACTIVITY_SYSCALL || !frame || frame->depth ||
	    !calls_fits(&shortcut->rule, frame) || frame->entry_rank < scribe->checkpoint_rank)
		return false;
	state_drop_frame(scribe->state, &task->frame);
	track_add(track, scribe->chronicle->heap, time_ns, rank, ACTIVITY_USER);
	return true;
}

/* For event i, whose shortcut is not SHORTCUT_NONE. False if it is not that simple after all. */
static inline bool shortcut_take(const Scribe *scribe, const Shortcut *shortcut, const Block *block,
                                 uint32_t i)
{
	uint64_t origin = column_at(block->origins, i), rank = block->first_rank + i;
	if (origin >= scribe->origin_cpus->len || scribe->state->gap_count)
		return false;
	Task *task =
	        scheduling_known_runner(scribe->state, g_array_index(scribe->origin_cpus, int32_t, origin),
	                                column_at(block->threads, i));
	if (!task || task->serial >= chronicle_count(scribe->chronicle, TABLE_LIFETIMES))
		return false;
	task->active_rank = rank;
	if (shortcut->kind == SHORTCUT_STAY)
		return true;
	Track *track = &chronicle_lifetime(scribe->chronicle, task->serial)->states;
	int64_t time_ns = block_time_ns(block, i);
	return shortcut->kind == SHORTCUT_ENTER
	               ? shortcut_enter(scribe, shortcut, task, track, rank, time_ns)
	               : shortcut_leave(scribe, shortcut, task, track, rank, time_ns);
}
