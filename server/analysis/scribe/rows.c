/* Writes the tracks of calls: a row for each depth of each stack. */
#include "analysis/scribe/desk.h"

/* Where the row of a frame is kept: with the row above, or with the owner of the stack. */
static uint32_t *link_to_row(const Scribe *scribe, const Frame *frame, Context context, uint32_t task,
                             int32_t cpu)
{
	if (frame->height > 1)
		return &chronicle_row(scribe->chronicle,
		                      scribe_note(scribe, state_frame(scribe->state, frame->caller))->row)
		                ->deeper;
	const Task *owner = context == CONTEXT_TASK ? state_task(scribe->state, task) : NULL;
	return owner && (owner->tid || cpu == ID_NONE) ? &scribe_lifetime(scribe, owner->serial)->top_row
	                                               : &scribe_cpu_record(scribe, cpu)->top_rows[context];
}

void scribe_on_call_begun(State *state, const Frame *frame, Context context, uint32_t task,
                          const Event *entry, void *data)
{
	Scribe *scribe = data;
	Chronicle *chronicle = scribe->chronicle;
	if (G_UNLIKELY(scribe->notes->len < state->frames->len))
		g_array_set_size(scribe->notes, state->frames->len);
	FrameNote *note = scribe_note(scribe, frame);
	*note = (FrameNote){ callees_find(&scribe->callees, chronicle, frame, entry), 0,
		             context != CONTEXT_TASK };
	scribe->interrupts_changed |= note->is_of_cpu;
	if (frame->kind == CALL_IRQ && chronicle_callee(chronicle, note->callee)->cause != CAUSE_TIMER)
		*scribe_device_rank(scribe, entry->cpu) = entry->rank;
	if (!frame->height)
		return;
	uint32_t *link = link_to_row(scribe, frame, context, task, entry->cpu);
	note->row = *link ? *link : chronicle_count(chronicle, TABLE_ROWS);
	if (!*link) {
		*link = note->row;
		g_array_set_size(chronicle->tables[TABLE_ROWS], note->row + 1);
	}
	scribe_set(scribe, &chronicle_row(chronicle, note->row)->calls,
	           activity_value(ACTIVITY_CALL, note->callee));
}

void scribe_on_call_ended(G_GNUC_UNUSED State *state, const Frame *frame, const Event *end, void *data)
{
	Scribe *scribe = data;
	Chronicle *chronicle = scribe->chronicle;
	const FrameNote *note = scribe_note(scribe, frame);
	scribe->interrupts_changed |= note->is_of_cpu;
	if (note->row)
		scribe_set(scribe, &chronicle_row(chronicle, note->row)->calls,
		           end ? ACTIVITY_NONE : ACTIVITY_CUT);
	if (frame->entry_rank < scribe->checkpoint_rank)
		track_add(&chronicle->long_calls, chronicle->heap, scribe->now.time_ns, scribe->now.rank,
		          frame->entry_rank * 2 + !!end);
}
