#include "ingest/ctf/plain.h"

#include "ingest/reader.h"

#define MAX_FIELDS 64
#define MAX_GAP_BYTES 4096
#define SHORT_TEXT_BYTES 16
#define MAX_COUNT_IN_A_BYTE 0x7f

typedef enum {
	PLAIN_UNSIGNED,
	PLAIN_SIGNED,
	PLAIN_TEXT,
	PLAIN_STRING,
	PLAIN_GROUP, /* aligns, and makes sure of the bytes of the fixed fields that follow */
	PLAIN_END,
} PlainKind;

/* A fixed field is at `offset` in its group. A group starts `offset` bytes after the one before it. */
struct PlainField {
	uint8_t kind;
	uint8_t spare_bits;
	uint16_t size, offset, align_mask;
};

static bool is_little(const Step *step)
{
	return step->kind == STEP_INTEGER && !step->is_big_endian && !step->has_reversed_bits;
}

static bool add_header_run(PlainHeader *header, const Step *run)
{
	if (run->kind != STEP_RUN || (header->bits & run->align_mask) ||
	    run->align_mask / 8 > header->align_mask)
		return false;
	for (const Step *step = run + 1; step <= run + run->count; step++) {
		uint64_t at = header->bits + step->amount;
		PlainNumber *number = step->role == CTF_ROLE_CLOCK ? &header->clock : &header->id;
		if (step->role != CTF_ROLE_CLOCK && step->role != CTF_ROLE_EVENT_CLASS)
			continue;
		if (!is_little(step) || step->is_signed || at % 8 + step->bits > 64 || number->mask)
			return false;
		*number = (PlainNumber){ at / 8, at % 8, UINT64_MAX >> (64 - step->bits) };
	}
	header->bits += run->amount;
	return true;
}

/* LTTng's headers end in a variant that the id selects, whose first option is for the low ids. */
static bool add_header_choice(PlainHeader *header, const Step *run, const Step *choice)
{
	const Choice *first = choice->choices;
	if (run->count != 1 || run[1].role != CTF_ROLE_EVENT_CLASS || run[1].slot != choice->slot ||
	    choice->amount == 0 || first->low != 0 || first->stop == first->first ||
	    first->stop != first->first + 1 + choice[first->first].count)
		return false;
	header->id_limit = MIN(header->id_limit - 1, first->high) + 1;
	return add_header_run(header, choice + first->first);
}

void plain_plan_stream(StreamPlan *plan)
{
	const Step *run = plan->event_header.first, *stop = plan->event_header.stop;
	if (run == stop || !plan->class->clock)
		return;
	PlainHeader header = { .align_mask = run->align_mask / 8, .id_limit = plan->by_small_id->len };
	const Step *next = run + 1 + run->count;
	if (add_header_run(&header, run) &&
	    (next == stop || (next->kind == STEP_CHOICE && next + 1 + next->count == stop &&
	                      add_header_choice(&header, run, next))) &&
	    header.bits % 8 == 0 && header.id.mask && header.clock.mask)
		plan->plain_header = header;
}

typedef struct {
	PlainField fields[MAX_FIELDS];
	unsigned count;
	PlainField *group; /* that further fixed fields may join; or NULL */
	uint16_t passed;   /* the size of the last group, while its bytes are still ahead */
} Draft;

static bool add(Draft *draft, PlainField field)
{
	if (draft->count == MAX_FIELDS)
		return false;
	draft->fields[draft->count++] = field;
	return true;
}

/* Adds room for size bytes to the present group or a new one, and gives their offset in it. */
static bool add_bytes(Draft *draft, const Step *step, uint64_t size, uint16_t *offset)
{
	if (size > MAX_GAP_BYTES || step->align_mask / 8 > MAX_GAP_BYTES)
		return false;
	if (!draft->group || step->align_mask > 7 || draft->group->size > MAX_GAP_BYTES) {
		draft->group = &draft->fields[draft->count];
		if (!add(draft, (PlainField){ PLAIN_GROUP, .offset = draft->passed,
		                              .align_mask = step->align_mask / 8 }))
			return false;
	}
	*offset = draft->group->size;
	draft->passed = draft->group->size += size;
	return true;
}

static bool add_run(Draft *draft, const Step *run)
{
	uint16_t start;
	if (run->amount % 8 || !add_bytes(draft, run, run->amount / 8, &start))
		return false;
	for (const Step *step = run + 1; step <= run + run->count; step++)
		if (!is_little(step) || step->amount % 8 ||
		    !add(draft, (PlainField){ step->is_signed ? PLAIN_SIGNED : PLAIN_UNSIGNED,
		                              64 - step->bits, .offset = start + step->amount / 8 }))
			return false;
	return true;
}

static bool add_step(Draft *draft, const Step *step)
{
	uint16_t offset = draft->passed;
	if (step->kind == STEP_RUN)
		return add_run(draft, step);
	if (step->kind == STEP_TEXT && step->bits == 8 && !step->slot)
		return add_bytes(draft, step, step->amount, &offset) &&
		       add(draft, (PlainField){ PLAIN_TEXT, .size = step->amount, .offset = offset });
	draft->group = NULL;
	draft->passed = 0;
	return step->kind == STEP_STRING && step->bits == 8 &&
	       add(draft, (PlainField){ PLAIN_STRING, .offset = offset });
}

static const PlainField *plan_fields(CtfDescription *description, const Steps *first, const Steps *second)
{
	Draft draft = { .count = 0 };
	for (const Steps *steps = first; steps; steps = steps == first ? second : NULL)
		for (const Step *step = steps->first; step < steps->stop; step += 1 + step->count)
			if (!add_step(&draft, step))
				return NULL;
	if (!add(&draft, (PlainField){ PLAIN_END, .offset = draft.passed }))
		return NULL;
	return ctf_keep(description, draft.fields, draft.count * sizeof *draft.fields);
}

void plain_plan_event(EventPlan *plan, CtfDescription *description)
{
	plan->plain_context = plan_fields(description, &plan->stream->common_context, &plan->own_context);
	plan->plain_payload = plan->plain_context ? plan_fields(description, &plan->payload, NULL) : NULL;
}

static inline uint64_t word_at(const uint8_t *bytes)
{
	uint64_t word;
	memcpy(&word, bytes, sizeof word);
	return GUINT64_FROM_LE(word);
}

/* The bytes in the window, which alignment counts from `origin`, as the packet starts there. */
typedef struct {
	const uint8_t *at, *end;
	uintptr_t origin;
} Input;

static inline bool make_sure_of(Input *input, size_t skip, size_t align_mask, size_t size)
{
	skip += (input->origin - (uintptr_t)input->at - skip) & align_mask;
	if (G_UNLIKELY(skip + size > (size_t)(input->end - input->at)))
		return false;
	input->at += skip;
	return true;
}

static inline uint8_t *pack_text_at(uint8_t *out, const uint8_t *text, size_t length)
{
	*out++ = length;
	if (length <= SHORT_TEXT_BYTES)
		memcpy(out, text, SHORT_TEXT_BYTES);
	else
		memcpy(out, text, length);
	return out + length;
}

/* The end of what it packed; NULL if the fields are not all there, or a text is long. */
G_ALWAYS_INLINE static inline uint8_t *pack_fields(const PlainField *field, Input *input, uint8_t *out)
{
	for (;; field++) {
		const uint8_t *at = input->at + field->offset;
		if (G_LIKELY(field->kind <= PLAIN_SIGNED)) {
			uint64_t high = word_at(at) << field->spare_bits;
			out = pack_integer_at(out, field->kind == PLAIN_SIGNED
			                                   ? (uint64_t)((int64_t)high >> field->spare_bits)
			                                   : high >> field->spare_bits);
		} else if (field->kind == PLAIN_END) {
			input->at = at;
			return out;
		} else if (field->kind == PLAIN_GROUP) {
			if (!make_sure_of(input, field->offset, field->align_mask, field->size))
				return NULL;
		} else {
			size_t room = field->kind == PLAIN_TEXT ? field->size : (size_t)(input->end - at);
			size_t length = strnlen((const char *)at, room);
			if (length > MAX_COUNT_IN_A_BYTE || (field->kind == PLAIN_STRING && length == room))
				return NULL;
			out = pack_text_at(out, at, length);
			input->at = field->kind == PLAIN_STRING ? at + length + 1 : input->at;
		}
	}
}

static uint8_t *pack_context(const EventPlan *event, const GString *of_packet, Input *input, uint8_t *start)
{
	uint8_t *out = start + 1;
	if (of_packet->len > MAX_COUNT_IN_A_BYTE)
		return NULL;
	if (of_packet->len > 0)
		out = mempcpy(out, of_packet->str, of_packet->len);
	out = pack_fields(event->plain_context, input, out);
	if (!out || out - start - 1 > MAX_COUNT_IN_A_BYTE)
		return NULL;
	*start = out - start - 1;
	return event->has_context ? out : start;
}

static inline uint64_t number_at(const uint8_t *header, PlainNumber number)
{
	return word_at(header + number.offset) >> number.shift & number.mask;
}

void plain_read(const Bench *bench, const StreamPlan *plan, uint32_t first_class_number, Spot *spot,
                int64_t *time_ns, GString *batch, size_t length)
{
	const PlainHeader header = plan->plain_header;
	const Decoder *decoder = &bench->decoder;
	if (header.bits == 0 || spot->at % 8 || spot->clock > spot->end_clock)
		return;
	const CtfClock clock_class = *plan->class->clock;
	const EventPlan *const *events = (const EventPlan *const *)plan->by_small_id->pdata;
	const uint8_t *first = decoder_bytes_at(decoder, spot->at), *done = first;
	Input input = { first, decoder_bytes_at(decoder, decoder->end), (uintptr_t)first - spot->at / 8 };
	uint8_t *out =
	        pack_reserve(batch, length - batch->len + (size_t)3 * MAX_FIELDS * (MAX_COUNT_IN_A_BYTE + 1));
	const uint8_t *out_end = (uint8_t *)batch->str + length;
	uint64_t clock = spot->clock, end_clock = spot->end_clock;
	int64_t last_ns = *time_ns;

	while (out < out_end && make_sure_of(&input, 0, header.align_mask, header.bits / 8)) {
		uint64_t id = number_at(input.at, header.id), low_clock = number_at(input.at, header.clock);
		uint64_t step = (low_clock - clock) & header.clock.mask;
		const EventPlan *event = id < header.id_limit ? events[id] : NULL;
		if (G_UNLIKELY(!event || !event->plain_payload || !low_clock ||
		               step > header.clock.mask / 2 || step > end_clock - clock))
			break;
		int64_t own_ns = ctf_clock_ns(&clock_class, clock + step);
		uint64_t step_ns = (uint64_t)own_ns - (uint64_t)last_ns,
		         number = first_class_number + event->number;
		input.at += header.bits / 8;
		uint8_t *payload = out + sizeof(ShortEvent), *end = payload;
		if (event->plain_context->kind != PLAIN_END || event->has_context)
			end = pack_context(event, bench->context, &input, end);
		end = G_LIKELY(end) ? pack_fields(event->plain_payload, &input, end) : NULL;
		if (G_UNLIKELY(!end || end - payload > UINT8_MAX || step_ns > UINT32_MAX ||
		               number > UINT16_MAX || own_ns == CTF_LATEST_NS))
			break;
		memcpy(out, &(ShortEvent){ BATCH_SHORT_EVENT, end - payload, number, step_ns },
		       sizeof(ShortEvent));
		out = end;
		done = input.at;
		clock += step;
		last_ns = own_ns;
	}
	batch->len = out - (uint8_t *)batch->str;
	spot->at += 8 * (uint64_t)(done - first);
	spot->clock = clock;
	*time_ns = last_ns;
}
