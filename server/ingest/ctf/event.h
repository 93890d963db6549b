/* Reads one event of a packet; and finds where events start again after bytes that cannot be read. */
#pragma once

#include "ingest/ctf/packet.h"

#define NO_END UINT64_MAX
#define ZERO_TAIL_BYTES 512

/* A place among a packet's events. */
typedef struct {
	uint64_t at; /* in bits */
	uint64_t clock;
	uint64_t begin_clock, end_clock; /* the packet's; NO_END if it has no end that can be believed */
} Spot;

/* A clock's full value after a field that holds its low bits, going forward. */
static inline uint64_t clock_extend(uint64_t clock, uint64_t value, unsigned bits)
{
	return bits == 64 ? value : clock + ((value - clock) & ~(UINT64_MAX << bits));
}

/* Whether such a field, which would take the clock almost a whole turn on, more likely steps back. */
bool clock_steps_back(const StreamPlan *plan, Spot spot, uint64_t forward, unsigned bits);

/* Reads the header at spot, which is moved to the event's time. The decoder must show that place. */
static inline DecodeStatus event_read_header(Decoder *decoder, const StreamPlan *plan, Spot *spot,
                                             GString *out, const EventPlan **event)
{
	decoder_start(decoder, spot->at, out);
	decoder->role_bits[CTF_ROLE_CLOCK] = decoder->role_bits[CTF_ROLE_EVENT_CLASS] = 0;
	DecodeStatus status = decode(decoder, &plan->event_header);
	if (G_UNLIKELY(status != DECODE_OK))
		return status;
	unsigned bits = decoder->role_bits[CTF_ROLE_CLOCK];
	if (G_LIKELY(bits)) {
		uint64_t clock = clock_extend(spot->clock, decoder->slots[CTF_ROLE_CLOCK], bits);
		if (G_UNLIKELY(bits < 64 && (clock - spot->clock) >> (bits - 1)) &&
		    clock_steps_back(plan, *spot, clock, bits))
			clock -= (uint64_t)1 << bits;
		spot->clock = clock;
	}
	*event = decoder->role_bits[CTF_ROLE_EVENT_CLASS]
	                 ? stream_plan_event(plan, decoder->slots[CTF_ROLE_EVENT_CLASS])
	                 : plan->only_event;
	return *event ? DECODE_OK : DECODE_NO_CLASS;
}

/* Reads the rest, and packs it as a payload (store/layout.h) that starts with the packet's context. */
static inline DecodeStatus event_read_body(Bench *bench, const EventPlan *event)
{
	Decoder *decoder = &bench->decoder;
	size_t context = 0;
	if (event->has_context) {
		context = pack_begin_sized(decoder->out);
		pack_bytes(decoder->out, bench->context->str, bench->context->len);
	}
	DecodeStatus status = decode(decoder, &event->stream->common_context);
	if (G_LIKELY(status == DECODE_OK))
		status = decode(decoder, &event->own_context);
	if (event->has_context)
		pack_end_sized(decoder->out, context);
	return G_LIKELY(status == DECODE_OK) ? decode(decoder, &event->payload) : status;
}

/* Whether the bits from `at` up to the decoder's position are all zero. */
bool event_is_zeros(const Decoder *decoder, uint64_t at);

/*
 * The first place after damage where they do; the end of the content if there is none. Corrupt bytes may
 * have decoded as events and led the clock astray, so doubts lists where the damage may begin, latest first.
 * *chosen is the one that the events after it bear out.
 */
uint64_t events_resume(Bench *bench, const Packet *packet, const Spot *doubts, unsigned count,
                       unsigned *chosen);

/*
 * Where the events of a file without packets begin, given that `text` bytes at its start could be a
 * console's output. The last few of those may belong to the first event.
 */
uint64_t events_after_text(Bench *bench, const Packet *packet, uint64_t text);
