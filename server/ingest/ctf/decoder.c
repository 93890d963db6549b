#include "ingest/ctf/decoder.h"

#include "store/type.h"

#include <math.h>

#define REPLACEMENT_CHARACTER 0xfffd

static uint64_t reverse_bits(uint64_t value)
{
	uint64_t reversed = 0;
	for (unsigned i = 0; i < 64; i++, value >>= 1)
		reversed = reversed << 1 | (value & 1);
	return reversed;
}

/* The field that starts `skip` bits into bytes, moved to the top of a word. It may reach a ninth byte. */
static inline uint64_t load_high(const Step *step, const uint8_t *bytes, unsigned skip)
{
	uint64_t word;
	memcpy(&word, bytes, sizeof word);
	if (G_UNLIKELY(step->is_big_endian))
		return GUINT64_FROM_BE(word) << skip | bytes[8] >> (8 - skip);
	word = GUINT64_FROM_LE(word);
	if (G_UNLIKELY(skip))
		word = word >> skip | (uint64_t)bytes[8] << (64 - skip);
	return word << (64 - step->bits);
}

static inline uint64_t load(const Step *step, const uint8_t *bytes, uint64_t offset)
{
	unsigned spare = 64 - step->bits;
	uint64_t high = load_high(step, bytes + offset / 8, offset % 8);
	if (G_UNLIKELY(step->has_reversed_bits))
		high = reverse_bits(high >> spare);
	return step->is_signed ? (uint64_t)((int64_t)high >> spare) : high >> spare;
}

static double half_real(uint16_t bits)
{
	int exponent = bits >> 10 & 31, fraction = bits & 1023;
	double magnitude = exponent == 31
	                           ? (fraction ? NAN : INFINITY)
	                           : ldexp(exponent ? fraction + 1024 : fraction, MAX(exponent, 1) - 25);
	return bits >> 15 ? -magnitude : magnitude;
}

static uint8_t *pack_real_at(uint8_t *out, uint64_t value, unsigned bits)
{
	union {
		uint32_t bits;
		float real;
	} single = { (uint32_t)value };
	double real = bits == 16 ? half_real(value) : single.real;
	memcpy(out, bits == 64 ? (void *)&value : &real, sizeof real);
	return out + sizeof real;
}

static inline void save(Decoder *decoder, const Step *step, uint64_t value)
{
	/* Slot 0 and the role "none" take what nobody wants, which is cheaper than a test. */
	decoder->slots[step->slot] = value;
	decoder->slots[step->role] = value;
	decoder->role_bits[step->role] = step->bits;
}

static inline DecodeStatus read_run(Decoder *decoder, const Step *run)
{
	uint64_t at = decoder->at;
	if (G_UNLIKELY(run->amount > decoder->end - at))
		return DECODE_SHORT;
	decoder->at = at + run->amount;
	const uint8_t *bytes = decoder_bytes_at(decoder, at);
	GString *packed = decoder->out;
	uint8_t *out = pack_reserve(packed, (size_t)run->count * PACKED_NUMBER_MAX_BYTES);
	for (const Step *step = run + 1, *stop = step + run->count; step < stop; step++) {
		uint64_t value = load(step, bytes, at % 8 + step->amount);
		save(decoder, step, value);
		if (!step->is_shown)
			continue;
		if (G_LIKELY(step->kind == STEP_INTEGER))
			out = pack_integer_at(out, value);
		else
			out = step->kind == STEP_BOOL ? pack_integer_at(out, value != 0)
			                              : pack_real_at(out, value, step->bits);
	}
	packed->len = out - (uint8_t *)packed->str;
	return DECODE_OK;
}

static DecodeStatus read_varint(Decoder *decoder, const Step *step)
{
	uint64_t value = 0;
	unsigned shift = 0;
	for (uint8_t byte = 0x80; byte & 0x80; shift += 7, decoder->at += 8) {
		if (shift >= 64)
			return DECODE_LONG_NUMBER;
		if (decoder->end - decoder->at < 8)
			return DECODE_SHORT;
		byte = *decoder_bytes_at(decoder, decoder->at);
		value |= (uint64_t)(byte & 0x7f) << shift;
	}
	if (step->is_signed && shift < 64 && value >> (shift - 1))
		value |= UINT64_MAX << shift;
	save(decoder, step, value);
	decoder->role_bits[step->role] = MIN(shift, 64);
	if (step->is_shown)
		pack_integer(decoder->out, value);
	return DECODE_OK;
}

/* How many of size bytes come before the first zero character. */
static size_t text_length(const Step *step, const uint8_t *bytes, size_t size)
{
	if (G_LIKELY(step->bits == 8))
		return strnlen((const char *)bytes, size);
	size_t length = 0, unit = step->bits / 8;
	while (length + unit <= size && load(step, bytes + length, 0))
		length += unit;
	return length;
}

static void pack_wide_text(GString *out, const Step *step, const uint8_t *bytes, size_t length)
{
	size_t start = pack_begin_sized(out), unit = step->bits / 8;
	for (size_t at = 0; at < length; at += unit) {
		gunichar character = load(step, bytes + at, 0);
		gunichar next = at + unit < length ? load(step, bytes + at + unit, 0) : 0;
		if (unit == 2 && character >> 10 == 0x36 && next >> 10 == 0x37) {
			character = 0x10000 + ((character & 1023) << 10 | (next & 1023));
			at += unit;
		}
		g_string_append_unichar(out,
		                        g_unichar_validate(character) ? character : REPLACEMENT_CHARACTER);
	}
	pack_end_sized(out, start);
}

static uint64_t length_of(const Decoder *decoder, const Step *step)
{
	return step->slot ? decoder->slots[step->slot] : step->amount;
}

static DecodeStatus read_text(Decoder *decoder, const Step *step)
{
	const uint8_t *bytes = decoder_bytes_at(decoder, decoder->at);
	uint64_t room = (decoder->end - decoder->at) / 8;
	uint64_t size = step->kind == STEP_TEXT ? length_of(decoder, step) : room;
	size_t length = text_length(step, bytes, MIN(size, room));
	if (step->kind == STEP_STRING)
		size = length + step->bits / 8;
	if (size > room)
		return DECODE_SHORT;
	decoder->at += size * 8;
	if (step->is_shown && step->bits == 8)
		pack_string(decoder->out, (const char *)bytes, length);
	else if (step->is_shown)
		pack_wide_text(decoder->out, step, bytes, length);
	return DECODE_OK;
}

static DecodeStatus read_array(Decoder *decoder, const Step *step)
{
	uint64_t length = length_of(decoder, step);
	if (step->is_shown)
		pack_count(decoder->out, length);
	for (; length > 0; length--) {
		uint64_t start = decoder->at;
		DecodeStatus status = decoder_run(decoder, step + 1, step + 1 + step->count);
		if (status != DECODE_OK)
			return status;
		if (decoder->out->len > decoder->out_limit)
			return DECODE_TOO_LARGE;
		if (decoder->at == start && decoder->empty_items <= step->count)
			return DECODE_TOO_LARGE;
		decoder->empty_items -= decoder->at == start ? step->count + 1 : 0;
	}
	return DECODE_OK;
}

static inline const Choice *choose(const Decoder *decoder, const Step *step)
{
	uint64_t selector = decoder->slots[step->slot];
	for (const Choice *choice = step->choices; choice < step->choices + step->amount; choice++)
		if (range_holds(choice->low, choice->high, selector))
			return choice;
	return NULL;
}

static DecodeStatus read_other(Decoder *decoder, const Step *step)
{
	switch (step->kind) {
	case STEP_VARINT:
		return read_varint(decoder, step);
	case STEP_ARRAY:
		return read_array(decoder, step);
	case STEP_PLACE:
		save(decoder, step, decoder->at);
		decoder->role_bits[step->role] = 64;
		return DECODE_OK;
	default:
		return read_text(decoder, step);
	}
}

DecodeStatus decoder_run(Decoder *decoder, const Step *step, const Step *stop)
{
	while (step < stop) {
		decoder->at = (decoder->at + step->align_mask) & ~(uint64_t)step->align_mask;
		if (G_UNLIKELY(decoder->at > decoder->end))
			return DECODE_SHORT;
		const Step *next = step + 1 + step->count;
		DecodeStatus status = DECODE_OK;
		if (G_LIKELY(step->kind == STEP_RUN)) {
			status = read_run(decoder, step);
		} else if (step->kind == STEP_CHOICE) {
			const Choice *choice = choose(decoder, step);
			if (!choice)
				return DECODE_NO_CHOICE;
			if (step->is_shown)
				pack_count(decoder->out, choice->index);
			/* A variant often ends a header, and then needs no call. */
			if (next == stop) {
				next = step + choice->first;
				stop = step + choice->stop;
			} else {
				status = decoder_run(decoder, step + choice->first, step + choice->stop);
			}
		} else {
			status = read_other(decoder, step);
		}
		if (G_UNLIKELY(status != DECODE_OK))
			return status;
		step = next;
	}
	return DECODE_OK;
}
