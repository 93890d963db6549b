#include "analysis/files/steps.h"

#include "analysis/walk.h"
#include "base/conveyor.h"

G_STATIC_ASSERT(WALK_PIECE_EVENTS <= UINT16_MAX);

typedef struct {
	uint64_t rank;
	uint32_t step_count;
	FileStep steps[WALK_PIECE_EVENTS + FILE_STEPS_SLACK];
	Event events[WALK_PIECE_EVENTS]; /* of the steps that are not system calls' */
} Piece;

struct StepSource {
	const Store *store;
	const FileRules *rules;
	uint64_t rank, end_rank;
	Piece *pieces[CONVEYOR_SLOTS];
	Conveyor *conveyor;
};

static inline void read_call(FileStep *step, const OperationRule *rule, const Event *event)
{
	unsigned given = 0;
	step->operation = operation_number(operation_read(rule, event, step->arguments, &given));
	if (rule->step == STEP_LEAVE)
		step->result = (int64_t)walk_integer(event, rule->result_member);
	step->step = rule->step;
	step->given = given;
}

static inline void read_other(FileStep *step, const Event *event)
{
	const Meaning *meaning = &event->class->meaning;
	int32_t woken = meaning->role == ROLE_WAKEUP ? meaning->role_slots.members[SLOT_TID] : -1;
	step->event = event;
	step->woken_tid = woken < 0 ? 0 : (int64_t)walk_integer(event, woken);
	step->role = meaning->role;
	step->step = STEP_NONE;
	step->given = 0;
}

static void decode_piece(uint32_t number, uint32_t slot, void *data)
{
	StepSource *source = data;
	Piece *piece = source->pieces[slot] = source->pieces[slot] ?: g_new(Piece, 1);
	const OperationRule *rules = source->rules->rules;
	Walk walk;
	walk_start_piece(&walk, source->store, source->rules->wanted, source->rank, source->end_rank, number);
	uint64_t rank = piece->rank = walk.rank;
	FileStep *step = piece->steps;
	Event *kept = piece->events;
	for (const Event *event; (event = walk_next(&walk));) {
		const OperationRule *rule = &rules[event->class->index];
		if (rule->step == STEP_NONE) {
			*kept = *event;
			read_other(step, kept++);
		} else if (G_LIKELY(event->thread->tid > 0)) {
			read_call(step, rule, event);
		} else {
			continue;
		}
		step->time_ns = event->time_ns;
		step->thread_index = event->thread->index;
		step++->place = event->rank - rank;
	}
	memset(step, 0, FILE_STEPS_SLACK * sizeof *step);
	piece->step_count = step - piece->steps;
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
			              steps->source };
	}
	return steps->next != steps->end;
}
