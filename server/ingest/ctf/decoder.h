/* Runs steps over a packet's bytes and packs the fields for the store. The only code that reads fields. */
#pragma once

#include "ingest/ctf/plan.h"
#include "store/packing.h"

#define DECODER_SLACK_BYTES 16 /* that must be readable after the end */
#define CTF_MAX_EVENT_MIB 16

typedef enum {
	DECODE_OK,
	DECODE_SHORT, /* it goes on past the end */
	DECODE_TOO_LARGE,
	DECODE_NO_CHOICE,
	DECODE_LONG_NUMBER,
	DECODE_NO_CLASS, /* this and the rest come from the decoder's callers */
	DECODE_EMPTY,
	DECODE_ZEROS,
	DECODE_WILD_TIME,
} DecodeStatus;

/* Positions are in bits from the start of the packet. */
typedef struct {
	const uint8_t *bytes;
	uint64_t first_byte; /* the place of bytes[0] in the packet */
	uint64_t at, end;
	GString *out;
	size_t out_limit;
	uint32_t empty_items; /* that may still come */
	uint8_t role_bits[CTF_ROLE_COUNT];
	uint64_t slots[CTF_SLOT_COUNT];
} Decoder;

DecodeStatus decoder_run(Decoder *decoder, const Step *step, const Step *stop);

/* Starts a header or an event at this position, and packs its fields at the end of out. */
static inline void decoder_start(Decoder *decoder, uint64_t at, GString *out)
{
	decoder->at = at;
	decoder->out = out;
	decoder->out_limit = out->len + (2 * CTF_MAX_EVENT_MIB << 20);
	decoder->empty_items = 65536;
}

static inline DecodeStatus decode(Decoder *decoder, const Steps *steps)
{
	return steps->first == steps->stop ? DECODE_OK : decoder_run(decoder, steps->first, steps->stop);
}

static inline const uint8_t *decoder_bytes_at(const Decoder *decoder, uint64_t at)
{
	return decoder->bytes + (at / 8 - decoder->first_byte);
}
