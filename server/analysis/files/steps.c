#include "analysis/files/steps.h"

#include "analysis/walk.h"
#include "base/conveyor.h"

#define RECENT_THREADS 256

G_STATIC_ASSERT(WALK_PIECE_EVENTS <= 1 << 14 && STEP_COUNT <= 1 << 2);

typedef struct {
	uint64_t rank;
	uint32_t step_count;
	FileStep steps[WALK_PIECE_EVENTS];
	uint32_t arrivals[WALK_PIECE_EVENTS + FILE_ARRIVALS_AHEAD];
	Event events[WALK_PIECE_EVENTS]; /* of the steps that are not system calls' */
} Piece;

struct StepSource {
	const Store *store;
	const FileRules *rules;
	uint64_t rank, end_rank;
	Piece *pieces[CONVEYOR_SLOTS];
	Conveyor *conveyor;
};

/*
 * Which sort of event comes next cannot be foreseen, so the events of a batch are first sorted without a
 * branch, and each sort is then read in a loop of its own.
 */
typedef struct {
	const OperationRule *rules;
	uint64_t piece_rank;
	FileStep *next_step;
	Event *next_event;
	uint32_t *next_arrival;
	uint32_t recent[RECENT_THREADS];
	struct {
		const Event *event;
		FileStep *step;
	} sorted[STEP_COUNT][WALK_BATCH_EVENTS];
	uint32_t counts[STEP_COUNT];
} Decoder;

static void sort_batch(Decoder *restrict decoder, const Event *event, const Event *end)
{
	FileStep *restrict step = decoder->next_step;
	uint32_t *restrict arrival = decoder->next_arrival;
	memset(decoder->counts, 0, sizeof decoder->counts);
	for (; event < end; event++) {
		Step sort = decoder->rules[event->class->index].step;
		if (G_UNLIKELY(event->thread->tid <= 0) && sort != STEP_NONE)
			continue;
		uint32_t thread = *arrival = event->thread->index, place = decoder->counts[sort]++;
		bool is_arrival = decoder->recent[thread % RECENT_THREADS] != thread;
		decoder->recent[thread % RECENT_THREADS] = thread;
		arrival += is_arrival;
		*step = (FileStep){ event->time_ns, .thread_index = thread,
			            .place = event->rank - decoder->piece_rank, .step = sort,
			            .is_arrival = is_arrival };
		decoder->sorted[sort][place].event = event;
		decoder->sorted[sort][place].step = step++;
	}
	decoder->next_step = step;
	decoder->next_arrival = arrival;
}

/* NOLINTBEGIN(clang-analyzer-core.NullDereference): the analyzer does not see memset() clear the counts. */
G_ALWAYS_INLINE static inline void read_calls(const Decoder *decoder, Step sort)
{
	for (uint32_t i = 0, count = decoder->counts[sort]; i < count; i++) {
		const Event *event = decoder->sorted[sort][i].event;
		FileStep *step = decoder->sorted[sort][i].step;
		const OperationRule *rule = &decoder->rules[event->class->index];
		unsigned given;
		step->operation = operation_read(rule, event, step->arguments, &given);
		step->given = given;
		if (sort == STEP_LEAVE)
			step->result = (int64_t)walk_integer(event, rule->result_member);
	}
}

static void read_others(Decoder *decoder)
{
	for (uint32_t i = 0; i < decoder->counts[STEP_NONE]; i++) {
		const Event *event = decoder->sorted[STEP_NONE][i].event;
		FileStep *step = decoder->sorted[STEP_NONE][i].step;
		const Meaning *meaning = &event->class->meaning;
		int32_t woken = meaning->role == ROLE_WAKEUP ? meaning->role_slots.members[SLOT_TID] : -1;
		step->woken_tid = woken < 0 ? 0 : (int64_t)walk_integer(event, woken);
		step->role = meaning->role;
		step->event = decoder->next_event;
		*decoder->next_event++ = *event;
	}
}
/* NOLINTEND(clang-analyzer-core.NullDereference) */

static void decode_piece(uint32_t number, uint32_t slot, void *data)
{
	StepSource *source = data;
	Piece *piece = source->pieces[slot] = source->pieces[slot] ?: g_new(Piece, 1);
	Walk walk;
	walk_start_piece(&walk, source->store, source->rules->wanted, source->rank, source->end_rank, number);
	piece->rank = walk.rank;
	Decoder decoder = { source->rules->rules, piece->rank, piece->steps, piece->events,
		            .next_arrival = piece->arrivals };
	while (walk_read_batch(&walk)) {
		sort_batch(&decoder, walk.batch, walk.batch_end);
		read_calls(&decoder, STEP_ENTER);
		read_calls(&decoder, STEP_LEAVE);
		read_others(&decoder);
	}
	memset(decoder.next_arrival, 0, FILE_ARRIVALS_AHEAD * sizeof *piece->arrivals);
	piece->step_count = decoder.next_step - piece->steps;
}

FileSteps file_steps_open(const Store *store, const FileRules *rules, uint64_t rank, uint64_t end_rank)
{
	StepSource *source =
	        g_memdup2(&(StepSource){ store, rules, rank, .end_rank = end_rank }, sizeof *source);
	source->conveyor = conveyor_new(walk_piece_count(rank, end_rank), decode_piece, source);
	return (FileSteps){ .source = source };
}

void file_steps_clear(FileSteps *steps)
{
	StepSource *source = steps->source;
	if (!source)
		return;
	conveyor_free(source->conveyor);
	for (uint32_t slot = 0; slot < CONVEYOR_SLOTS; slot++)
		g_free(source->pieces[slot]);
	g_free(source);
	*steps = (FileSteps){ 0 };
}

bool file_steps_refill(FileSteps *steps)
{
	for (uint32_t slot; steps->next == steps->end && conveyor_next(steps->source->conveyor, &slot);) {
		const Piece *piece = steps->source->pieces[slot];
		*steps = (FileSteps){ piece->steps, piece->steps + piece->step_count, piece->rank,
			              piece->arrivals, steps->source };
	}
	return steps->next != steps->end;
}
