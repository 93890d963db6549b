#include "analysis/timeline/leaf.h"

static inline uint64_t take(const uint8_t **at, unsigned size)
{
	static const uint64_t masks[] = { 0,          0xff,         0xffff,         0xffffff,
		                          0xffffffff, 0xffffffffff, 0xffffffffffff, 0xffffffffffffff,
		                          UINT64_MAX };
	uint64_t number = word_load(*at) & masks[size];
	*at += size;
	return number;
}

void leaf_unpack(const Leaf *leaf, int64_t begin_ns, unsigned count, Change *restrict changes)
{
	const uint8_t *at = leaf->bytes;
	uint64_t time_ns = begin_ns, rank = 0, last_value = 0, earlier_value = 0;
	for (unsigned i = 0; i < count; i++) {
		unsigned code = leaf->codes[i], value = code >> LEAF_VALUE_SHIFT & LEAF_VALUE_MASK;
		unsigned rank_field = code >> LEAF_RANK_SHIFT;
		changes[i].time_ns = (int64_t)(time_ns += take(&at, (code & LEAF_TIME_MASK) + 1));
		changes[i].rank = rank += take(&at, leaf_rank_bytes(rank_field)) + !rank_field;
		changes[i].value = take(&at, leaf_value_bytes(value)) | (earlier_value & -(uint64_t)!value);
		earlier_value = last_value;
		last_value = changes[i].value;
	}
}
