/*
 * The payloads of the block that is being written, each as a string. Most of a kernel trace's are the same as
 * one shortly before, so a short one that the block already holds is not added again.
 */
#pragma once

#include "store/packing.h"

#define PAYLOADS_SHORT_BYTES 32
#define PAYLOADS_HASH_BITS 12

typedef struct {
	GString *bytes;
	uint16_t recent[1 << PAYLOADS_HASH_BITS]; /* by hash: the offset of the last such payload */
} Payloads;

static inline void payloads_reset(Payloads *payloads)
{
	g_string_truncate(payloads->bytes, 0);
	memset(payloads->recent, 0, sizeof payloads->recent);
}

/* Half of a short payload, as two words that the processor handles at once. */
typedef uint64_t PayloadHalf __attribute__((vector_size(PAYLOADS_SHORT_BYTES / 2), aligned(1), may_alias));

static inline uint32_t payloads_add_short(Payloads *payloads, const uint8_t *payload, size_t size)
{
	static const uint8_t ones_then_zeros[2 * PAYLOADS_SHORT_BYTES] = { [0 ... PAYLOADS_SHORT_BYTES - 1] =
		                                                                   0xff };
	const PayloadHalf *masks = (const PayloadHalf *)(ones_then_zeros + PAYLOADS_SHORT_BYTES - size);
	const PayloadHalf *own = (const PayloadHalf *)payload;
	PayloadHalf low = own[0] & masks[0], high = own[1] & masks[1], mixed = low + high * 2;
	uint64_t hash = (mixed[0] + size) * 0x9e3779b97f4a7c15 + mixed[1] * 0xc2b2ae3d27d4eb4f;
	uint16_t *recent = &payloads->recent[hash >> (64 - PAYLOADS_HASH_BITS)];

	/* It is written in any case and then kept or not, since no processor could foresee that. */
	uint8_t *out = pack_reserve(payloads->bytes, 1 + PAYLOADS_SHORT_BYTES);
	size_t end = payloads->bytes->len, earlier = *recent;
	const uint8_t *rival = out - end + earlier;
	const PayloadHalf *theirs = (const PayloadHalf *)(rival + 1);
	PayloadHalf difference = ((theirs[0] & masks[0]) ^ low) | ((theirs[1] & masks[1]) ^ high);
	size_t is_new = (difference[0] | difference[1] | (*rival ^ size) | !end) != 0;
	*out = size;
	((PayloadHalf *)(out + 1))[0] = low;
	((PayloadHalf *)(out + 1))[1] = high;
	payloads->bytes->len = end + ((1 + size) & -is_new);
	return *recent = earlier + ((end - earlier) & -is_new);
}

/*
 * Returns its offset. There must be at most UINT16_MAX bytes so far. The bytes up to readable_end may be
 * read.
 */
static inline uint32_t payloads_add(Payloads *payloads, Cursor payload, const uint8_t *readable_end)
{
	size_t size = payload.end - payload.at, offset = payloads->bytes->len;
	if (G_LIKELY(size <= PAYLOADS_SHORT_BYTES && readable_end - payload.at >= PAYLOADS_SHORT_BYTES))
		return payloads_add_short(payloads, payload.at, size);
	pack_string(payloads->bytes, (const char *)payload.at, size);
	return offset;
}
