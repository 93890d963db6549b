#include "analysis/plain.h"

#define WORDS_PER_MASK 8

static inline uint32_t word_at(const char *bytes, size_t index)
{
	uint32_t word;
	memcpy(&word, bytes + index * sizeof word, sizeof word);
	return word;
}

/*
 * Neighbouring items are much alike, so each 32-bit word is packed as its difference from the item before. A
 * mask for every few words tells which differ at all.
 */
void pack_array(GString *out, GArray *array)
{
	size_t item_words = g_array_get_element_size(array) / sizeof(uint32_t),
	       count = array->len * item_words;
	pack_count(out, array->len);
	const char *data = array->data;
	for (size_t first = 0; first < count; first += WORDS_PER_MASK) {
		uint8_t *mask = pack_reserve(out, 1 + WORDS_PER_MASK * PACKED_NUMBER_MAX_BYTES),
		        *at = mask + 1;
		unsigned bits = 0;
		for (size_t i = first; i < MIN(first + WORDS_PER_MASK, count); i++) {
			int32_t difference = (int32_t)(word_at(data, i) -
			                               (i < item_words ? 0 : word_at(data, i - item_words)));
			if (!difference)
				continue;
			bits |= 1U << (i - first);
			at = pack_integer_at(at, difference);
		}
		*mask = bits;
		out->len += at - mask;
	}
}

void unpack_array(Cursor *bytes, GArray *array)
{
	g_array_set_size(array, unpack_count(bytes));
	size_t item_words = g_array_get_element_size(array) / sizeof(uint32_t),
	       count = array->len * item_words;
	Cursor rest = *bytes;
	char *data = array->data;
	unsigned bits = 0;
	for (size_t i = 0; i < count; i++, bits >>= 1) {
		if (i % WORDS_PER_MASK == 0)
			bits = rest.at < rest.end ? *rest.at++ : 0;
		uint32_t word = (i < item_words ? 0 : word_at(data, i - item_words)) +
		                (bits & 1 ? unpack_integer(&rest) : 0);
		memcpy(data + i * sizeof word, &word, sizeof word);
	}
	*bytes = rest;
}
