#include "ingest/ctf/plain.h"

#include "base/word.h"
#include "ingest/reader.h"

#define MAX_FIELDS 128
#define MAX_GAP_BYTES 4096
#define SHORT_TEXT_BYTES 16
#define MAX_COUNT_IN_A_BYTE 0x7f
#define MAX_CYCLES_AT_A_TIME ((uint64_t)1 << 36)

typedef enum {
	PLAIN_INTEGER,
	PLAIN_SHORT_TEXT, /* of SHORT_TEXT_BYTES, as the names of threads are */
	PLAIN_TEXT,
	PLAIN_STRING,
	PLAIN_GROUP, /* aligns, and makes sure of the bytes of the fixed fields that follow; also comes first
	              */
	PLAIN_CONTEXT,
	PLAIN_CONTEXT_END,
	PLAIN_END,
} PlainKind;

/* A fixed field is at `offset` in its group. A group starts `offset` bytes after the one before it. */
struct PlainField {
	PlainKind kind;
	uint32_t size, offset, align_mask;
	uint64_t mask, sign_bit; /* of an integer; the second is 0 if it has no sign */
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
	uint32_t passed;   /* the size of the last group, while its bytes are still ahead */
} Draft;

static bool add(Draft *draft, PlainField field)
{
	if (draft->count == MAX_FIELDS)
		return false;
	draft->fields[draft->count++] = field;
	return true;
}

/* Adds room for size bytes to the present group or a new one, and gives their offset in it. */
static bool add_bytes(Draft *draft, const Step *step, uint64_t size, uint32_t *offset)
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
	uint32_t start;
	if (run->amount % 8 || !add_bytes(draft, run, run->amount / 8, &start))
		return false;
	for (const Step *step = run + 1; step <= run + run->count; step++)
		if (!is_little(step) || step->amount % 8 ||
		    !add(draft, (PlainField){ PLAIN_INTEGER, .offset = start + step->amount / 8,
		                              .mask = UINT64_MAX >> (64 - step->bits),
		                              .sign_bit = (uint64_t)step->is_signed << (step->bits - 1) }))
			return false;
	return true;
}

static bool add_step(Draft *draft, const Step *step)
{
	uint32_t offset = draft->passed;
	if (step->kind == STEP_RUN)
		return add_run(draft, step);
	if (step->kind == STEP_TEXT && step->bits == 8 && !step->slot)
		return add_bytes(draft, step, step->amount, &offset) &&
		       add(draft,
		           (PlainField){ step->amount == SHORT_TEXT_BYTES ? PLAIN_SHORT_TEXT : PLAIN_TEXT,
		                         .size = step->amount, .offset = offset });
	draft->group = NULL;
	draft->passed = 0;
	return step->kind == STEP_STRING && step->bits == 8 &&
	       add(draft, (PlainField){ PLAIN_STRING, .offset = offset });
}

static bool add_steps(Draft *draft, const Steps *steps)
{
	for (const Step *step = steps->first; step < steps->stop; step += 1 + step->count)
		if (!add_step(draft, step))
			return false;
	return true;
}

static bool add_context(Draft *draft, const EventPlan *plan)
{
	const Steps *common = &plan->stream->common_context, *own = &plan->own_context;
	if (!plan->has_context)
		return common->first == common->stop && own->first == own->stop;
	return add(draft, (PlainField){ .kind = PLAIN_CONTEXT }) && add_steps(draft, common) &&
	       add_steps(draft, own) && add(draft, (PlainField){ .kind = PLAIN_CONTEXT_END });
}

void plain_plan_event(EventPlan *plan, CtfDescription *description)
{
	Draft draft = { .fields = { { .kind = PLAIN_GROUP } }, .count = 1, .group = draft.fields };
	if (add_context(&draft, plan) && add_steps(&draft, &plan->payload) &&
	    add(&draft, (PlainField){ PLAIN_END, .offset = draft.passed }))
		plan->plain_fields = ctf_keep(description, draft.fields, draft.count * sizeof *draft.fields);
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

/* Marks the high bit of the first zero byte, and maybe of later bytes. */
static inline uint64_t find_zero_byte(uint64_t word)
{
	return (word - 0x0101010101010101) & ~word & 0x8080808080808080;
}

static inline uint8_t *pack_short_text_at(uint8_t *out, const uint8_t *text)
{
	uint64_t low = find_zero_byte(word_load(text)), high = find_zero_byte(word_load(text + 8));
	size_t length = low    ? (unsigned)__builtin_ctzll(low) / 8
	                : high ? 8 + (unsigned)__builtin_ctzll(high) / 8
	                       : SHORT_TEXT_BYTES;
	*out++ = length;
	memcpy(out, text, SHORT_TEXT_BYTES);
	return out + length;
}

/* NULL if it is long, or fills the room although it must end within that. */
static G_NO_INLINE uint8_t *pack_text_at(uint8_t *out, const uint8_t *text, size_t room, bool must_end)
{
	size_t length = strnlen((const char *)text, room);
	if (length > MAX_COUNT_IN_A_BYTE || (must_end && length == room))
		return NULL;
	*out++ = length;
	return mempcpy(out, text, length);
}

/* The same as one step of pack_fields(). The context is at the start of the payload. */
G_ALWAYS_INLINE static inline uint8_t *pack_rare_field(const PlainField *field, const GString *packet_context,
                                                       Input *input, uint8_t *payload, uint8_t *out)
{
	const uint8_t *at = input->at + field->offset;
	if (field->kind == PLAIN_GROUP)
		return make_sure_of(input, field->offset, field->align_mask, field->size) ? out : NULL;
	if (field->kind == PLAIN_CONTEXT)
		return packet_context->len ? mempcpy(out + 1, packet_context->str, packet_context->len)
		                           : out + 1;
	if (field->kind == PLAIN_CONTEXT_END) {
		*payload = out - payload - 1;
		return out - payload - 1 > MAX_COUNT_IN_A_BYTE ? NULL : out;
	}
	if (field->kind == PLAIN_TEXT)
		return pack_text_at(out, at, field->size, false);
	uint8_t *end = pack_text_at(out, at, input->end - at, true);
	input->at = end ? at + (end - out) : at;
	return end;
}

/* The end of what it packed; NULL if the fields are not all there, or a text or the context is long. */
G_ALWAYS_INLINE static inline uint8_t *pack_fields(const PlainField *field, const GString *packet_context,
                                                   Input *input, uint8_t *payload)
{
	uint8_t *out = payload;
	if (G_UNLIKELY(field->size > (size_t)(input->end - input->at)))
		return NULL;
	for (field++;; field++) {
		const uint8_t *at = input->at + field->offset;
		if (G_LIKELY(field->kind == PLAIN_INTEGER)) {
			out = pack_integer_at(out, ((word_load(at) & field->mask) ^ field->sign_bit) -
			                                   field->sign_bit);
		} else if (G_LIKELY(field->kind == PLAIN_END)) {
			input->at = at;
			return out;
		} else if (G_LIKELY(field->kind == PLAIN_SHORT_TEXT)) {
			out = pack_short_text_at(out, at);
		} else if (!(out = pack_rare_field(field, packet_context, input, payload, out))) {
			return NULL;
		}
	}
}

static inline uint64_t number_at(const uint8_t *header, PlainNumber number)
{
	return word_load(header + number.offset) >> number.shift & number.mask;
}

static G_NO_INLINE uint64_t ns_between(const CtfClock *clock, uint64_t from_cycles, uint64_t to_cycles)
{
	return (uint64_t)ctf_clock_ns(clock, to_cycles) - (uint64_t)ctf_clock_ns(clock, from_cycles);
}

/* How far the clock may go on here: to the packet's end, and not to a time that does not fit. */
static uint64_t cycles_left(const CtfClock *clock, const Spot *spot)
{
	uint64_t left = MIN(spot->end_clock - spot->clock, MAX_CYCLES_AT_A_TIME);
	return ctf_clock_ns(clock, spot->clock + left) == CTF_LATEST_NS ? 0 : left;
}

void plain_read(const Bench *bench, const StreamPlan *plan, uint32_t first_class_number, Spot *spot,
                int64_t *time_ns, GString *batch, size_t length)
{
	const PlainHeader header = plan->plain_header;
	const Decoder *decoder = &bench->decoder;
	const CtfClock *clock_class = plan->class->clock;
	if (header.bits == 0 || spot->at % 8 || spot->clock > spot->end_clock ||
	    bench->context->len > MAX_COUNT_IN_A_BYTE || ctf_clock_ns(clock_class, spot->clock) != *time_ns)
		return;
	const EventPlan *const *events = (const EventPlan *const *)plan->by_small_id->pdata;
	const uint8_t *first = decoder_bytes_at(decoder, spot->at), *done = first;
	Input input = { first, decoder_bytes_at(decoder, decoder->end), (uintptr_t)first - spot->at / 8 };
	uint8_t *out =
	        pack_reserve(batch, length - batch->len + (size_t)2 * MAX_FIELDS * (MAX_COUNT_IN_A_BYTE + 1));
	const uint8_t *out_end = (uint8_t *)batch->str + length;
	uint64_t clock = spot->clock, end_clock = clock + cycles_left(clock_class, spot);
	bool counts_ns = clock_class->frequency == NS_PER_SECOND;

	while (out < out_end && make_sure_of(&input, 0, header.align_mask, header.bits / 8)) {
		uint64_t id = number_at(input.at, header.id), low_clock = number_at(input.at, header.clock);
		uint64_t step = (low_clock - clock) & header.clock.mask;
		const EventPlan *event = id < header.id_limit ? events[id] : NULL;
		if (G_UNLIKELY(!event || !event->plain_fields || !low_clock || step > header.clock.mask / 2 ||
		               step > end_clock - clock))
			break;
		uint64_t step_ns = G_LIKELY(counts_ns) ? step : ns_between(clock_class, clock, clock + step);
		uint64_t number = (uint64_t)first_class_number + event->number;
		if (G_UNLIKELY(step_ns > UINT32_MAX || number > UINT16_MAX))
			break;
		ShortEvent *head = (ShortEvent *)out;
		head->kind = BATCH_SHORT_EVENT;
		head->class_number = number;
		head->step_ns = step_ns;
		input.at += header.bits / 8;
		uint8_t *payload = out + sizeof *head,
		        *end = pack_fields(event->plain_fields, bench->context, &input, payload);
		if (G_UNLIKELY(!end || end - payload > UINT8_MAX))
			break;
		head->payload_size = end - payload;
		out = end;
		done = input.at;
		clock += step;
	}
	batch->len = out - (uint8_t *)batch->str;
	spot->at += 8 * (uint64_t)(done - first);
	spot->clock = clock;
	*time_ns = ctf_clock_ns(clock_class, clock);
}
