/* The model at any event, replayed from the checkpoint before it. */
#include "analysis/rewind.h"

#include "analysis/scheduling.h"

#define EVENTS_AT_A_TIME 256

Replay rewind_to_stretch(const Model *model, uint32_t stretch)
{
	const Chronicle *chronicle = model_chronicle(model);
	const Checkpoint *checkpoint = chronicle_checkpoint(chronicle, stretch);
	const uint8_t *bytes = heap_at(chronicle->heap, checkpoint->offset);
	return (Replay){ state_unpack((Cursor){ bytes, bytes + checkpoint->bytes }), checkpoint->rank,
		         checkpoint->next_loss };
}

uint64_t rewind_stretch_end(const Model *model, uint32_t stretch)
{
	const Chronicle *chronicle = model_chronicle(model);
	return stretch + 1 < model_stretch_count(model) ? chronicle_checkpoint(chronicle, stretch + 1)->rank
	                                                : chronicle->event_count;
}

static void advance(const Model *model, Replay *replay, uint64_t end_rank)
{
	replay_to(replay, model_rules(model), model_store(model), end_rank);
}

static void replay_free(void *replay)
{
	replay_clear(replay);
	g_free(replay);
}

/* Just before the event. The last place is kept, since the next request is often there too or a step further.
 */
static Replay seek(const Model *model, uint64_t rank)
{
	/* More classes may mean other rules. */
	g_autofree char *name = g_strdup_printf("replay %u", store_class_count(model_store(model)));
	g_autoptr(CacheSlot) slot = cache_hold(model_cache(model), name);
	if (!slot->value)
		*slot = (CacheSlot){ g_new0(Replay, 1), replay_free };
	Replay *recent = slot->value;
	uint32_t stretch = model_stretch_of(model, rank);
	if (!recent->state || recent->rank > rank || model_stretch_of(model, recent->rank) != stretch) {
		replay_clear(recent);
		*recent = rewind_to_stretch(model, stretch);
	}
	advance(model, recent, rank);
	replay_losses(recent, model_store(model));
	return (Replay){ state_copy(recent->state), recent->rank, recent->next_loss };
}

State *model_state_at(const Store *store, uint64_t rank)
{
	g_autoptr(Model) model = model_open_past(store, rank);
	Replay replay = seek(model, rank);
	advance(model, &replay, rank + 1);
	return replay.state;
}

typedef struct {
	GArray *calls;
	unsigned open_count;  /* the first so many have not ended yet */
	uint64_t event_count; /* of the caller's snapshot */
} Watch;

static void note_end(Watch *watch, uint64_t entry_rank, uint64_t return_rank)
{
	if (watch->open_count &&
	    g_array_index(watch->calls, Call, watch->open_count - 1).entry_rank == entry_rank)
		g_array_index(watch->calls, Call, --watch->open_count).return_rank =
		        return_rank < watch->event_count ? return_rank : RANK_NONE;
}

static void note_watched_call(G_GNUC_UNUSED State *state, const Frame *frame, const Event *end, void *watch)
{
	note_end(watch, frame->entry_rank, end ? end->rank : RANK_NONE);
}

static void find_long_returns(const Model *model, int64_t from_ns, Watch *watch)
{
	const Chronicle *chronicle = model_chronicle(model);
	TrackReader reader;
	track_reader_init(&reader, &chronicle->long_calls, chronicle->heap);
	uint64_t index = from_ns == TIME_NONE ? 0 : track_count_until(&reader, from_ns - 1);
	for (; watch->open_count && index < chronicle->long_calls.count; index++) {
		Change end = track_change(&reader, index);
		note_end(watch, end.value / 2, end.value % 2 ? end.rank : RANK_NONE);
	}
}

/* Follows the open calls to the end of their stretch; the track of long calls has the rest. */
static void find_returns(const Model *model, Replay *replay, const Event *event, Watch *watch)
{
	replay->state->listener = (Listener){ .call_ended = note_watched_call, .data = watch };
	uint64_t end_rank = rewind_stretch_end(model, model_stretch_of(model, event->rank));
	while (watch->open_count && replay->rank < end_rank)
		advance(model, replay, MIN(replay->rank + EVENTS_AT_A_TIME, end_rank));
	find_long_returns(model, event->time_ns, watch);
}

GArray *model_calls_at(const Store *store, uint64_t rank, Context *context)
{
	g_autoptr(Model) model = model_open_past(store, rank);
	g_auto(Replay) replay = seek(model, rank);
	State *state = replay.state;
	Event event = store_event(store, rank);
	const CallRule *rule = &model_rules(model)[event.class->index];
	*context = calls_context(state, rule, &event);
	uint32_t task = scheduling_note_runner(state, &event);
	const uint32_t *stack = calls_stack(state, *context, task, event.cpu);
	uint32_t entry = stack && rule->step == CALL_STEP_LEAVE
	                         ? calls_find_entry(state, *stack, rule, &event)
	                         : INDEX_NONE;
	Call own = rule->step == CALL_STEP_LEAVE
	                   ? (Call){ rule->kind,
		                     entry == INDEX_NONE ? RANK_NONE : state_frame(state, entry)->entry_rank,
		                     rank }
	                   : (Call){ rule->kind, rank, RANK_NONE };

	advance(model, &replay, rank + 1);
	stack = calls_stack(state, *context, task, event.cpu);
	GArray *calls = g_array_new(false, false, sizeof(Call));
	for (uint32_t i = stack ? *stack : INDEX_NONE; i != INDEX_NONE; i = state_frame(state, i)->caller)
		g_array_prepend_vals(
		        calls,
		        &(Call){ state_frame(state, i)->kind, state_frame(state, i)->entry_rank, RANK_NONE },
		        1);
	Watch watch = { calls, calls->len, store_event_count(store) };
	if (rule->step != CALL_STEP_NONE && !(stack && rule->step == CALL_STEP_ENTER))
		g_array_append_val(calls, own);
	find_returns(model, &replay, &event, &watch);
	return calls;
}
