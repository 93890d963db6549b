#include "store/rising.h"

typedef struct {
	uint8_t *at;
	uint64_t word;
	unsigned used_bits; /* of the word; below 8 */
} BitWriter;

static inline void put(BitWriter *writer, uint64_t item, unsigned bits)
{
	unsigned used = writer->used_bits + bits;
	writer->word |= item << writer->used_bits;
	word_store(writer->at, writer->word);
	writer->at += used / 8;
	writer->word = bits == 64 ? 0 : writer->word >> (used & ~7U);
	writer->used_bits = used % 8;
}

static uint8_t bits_for(uint64_t greatest)
{
	return greatest >> RISING_MAX_PACKED_BITS ? 64 : 64 - __builtin_clzll(greatest | 1);
}

static size_t group_count(uint32_t count)
{
	return (count + RISING_GROUP - 1) / RISING_GROUP;
}

/* With room to load a word at the last item. */
static size_t list_size(size_t count, unsigned bits)
{
	return ((count * bits + 63) / 64 + 1) * sizeof(uint64_t);
}

RisingShape rising_pack(GString *out, int64_t *numbers, uint32_t count)
{
	const uint64_t *items = (const uint64_t *)numbers, *end = items + group_count(count) * RISING_GROUP;
	for (uint32_t i = count; items + i < end; i++)
		numbers[i] = numbers[count - 1];
	uint64_t widest = 0;
	for (const uint64_t *group = items; group < end; group += RISING_GROUP)
		widest = MAX(widest, group[RISING_GROUP - 1] - *group);
	RisingShape shape = { bits_for(end[-RISING_GROUP] - *items), bits_for(widest) };

	size_t size = rising_size(shape, count);
	uint8_t *bytes = memset(pack_reserve(out, size), 0, size);
	BitWriter firsts = { .at = bytes };
	BitWriter distances = { .at = bytes + list_size(group_count(count), shape.first_bits) };
	for (const uint64_t *group = items; group < end; group += RISING_GROUP) {
		uint64_t first = *group;
		put(&firsts, first - *items, shape.first_bits);
		for (unsigned i = 0; i < RISING_GROUP; i++)
			put(&distances, group[i] - first, shape.distance_bits);
	}
	out->len += size;
	return shape;
}

static bool is_width(uint8_t bits)
{
	return bits == 64 || (bits > 0 && bits <= RISING_MAX_PACKED_BITS);
}

bool rising_is_valid(RisingShape shape)
{
	return is_width(shape.first_bits) && is_width(shape.distance_bits);
}

size_t rising_size(RisingShape shape, uint32_t count)
{
	return list_size(group_count(count), shape.first_bits) +
	       list_size(group_count(count) * RISING_GROUP, shape.distance_bits);
}

RisingColumn rising_column(const uint8_t *bytes, RisingShape shape, uint32_t count)
{
	return (RisingColumn){ bytes, bytes + list_size(group_count(count), shape.first_bits), shape };
}
