/*
 * How values are packed, in a store's payloads and on their way from a reader.
 *
 *   count    LEB128
 *   integer  its 64 bits, zigzagged whatever its sign (kernel addresses are then short), as a count
 *   real     8 bytes
 *   string   a count and that many bytes
 *   array, option   a count and that many items
 *   variant  the chosen member's index as a count, then that member
 *   structure       its members in order
 */
#pragma once

#include "base/word.h"

#define PACKED_NUMBER_MAX_BYTES 10

/* Reading past the end yields zeros and leaves the cursor at the end. */
typedef struct {
	const uint8_t *at, *end;
} Cursor;

static inline Cursor cursor_of_bytes(GBytes *bytes)
{
	size_t size;
	const uint8_t *data = g_bytes_get_data(bytes, &size);
	return (Cursor){ data, data + size };
}

static inline uint64_t unpack_count(Cursor *cursor)
{
	const uint8_t *at = cursor->at;
	if (G_LIKELY(at < cursor->end && at[0] < 0x80))
		return *cursor->at++;
	if (G_LIKELY(cursor->end - at >= 2 && at[1] < 0x80)) {
		cursor->at += 2;
		return at[0] - 0x80U + (at[1] << 7);
	}
	uint64_t value = 0;
	for (unsigned shift = 0; cursor->at < cursor->end && shift < 64; shift += 7) {
		uint8_t byte = *cursor->at++;
		value |= (uint64_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			break;
	}
	return value;
}

static inline uint64_t unpack_integer(Cursor *cursor)
{
	uint64_t zigzag = unpack_count(cursor);
	return (zigzag >> 1) ^ -(zigzag & 1);
}

/* The next size bytes, or as many as are left. */
static inline Cursor unpack_bytes(Cursor *cursor, uint64_t size)
{
	const uint8_t *start = cursor->at;
	cursor->at += MIN(size, (uint64_t)(cursor->end - start));
	return (Cursor){ start, cursor->at };
}

static inline double unpack_real(Cursor *cursor)
{
	double value = 0;
	Cursor bytes = unpack_bytes(cursor, sizeof value);
	memcpy(&value, bytes.at, bytes.end - bytes.at);
	return value;
}

static inline const char *unpack_string(Cursor *cursor, size_t *length)
{
	Cursor bytes = unpack_bytes(cursor, unpack_count(cursor));
	*length = bytes.end - bytes.at;
	return (const char *)bytes.at;
}

/* A string as a NUL-terminated copy. */
static inline char *unpack_text(Cursor *cursor)
{
	size_t length;
	const char *text = unpack_string(cursor, &length);
	return g_strndup(text, length);
}

/* Room for size more bytes at the end of out. The caller adds what it wrote to out->len. */
static inline uint8_t *pack_reserve(GString *out, size_t size)
{
	if (G_UNLIKELY(out->len + size >= out->allocated_len)) {
		size_t length = out->len;
		g_string_set_size(out, length + size);
		out->len = length;
	}
	return (uint8_t *)out->str + out->len;
}

static inline void pack_bytes(GString *out, const void *bytes, size_t size)
{
	memcpy(pack_reserve(out, size), bytes, size);
	out->len += size;
}

/* These two write where PACKED_NUMBER_MAX_BYTES were reserved, and return the new end. */
static inline uint8_t *pack_count_at(uint8_t *at, uint64_t value)
{
	if (value < 0x80) {
		*at = value;
		return at + 1;
	}
	if (value < 0x4000) {
		word_store(at, value + (value & 0x3f80) + 0x80);
		return at + 2;
	}
	if (G_LIKELY(value >> 56 == 0)) {
		/* Spreads the bits seven to a byte all at once, which spares a loop of unforeseeable length.
		 */
		size_t last = (63U ^ __builtin_clzll(value)) * 37 >> 8;
		value += (value & 0x00fffffff0000000) * 15;
		value += (value & 0x0fffc0000fffc000) * 3;
		value += value & 0x3f803f803f803f80;
		word_store(at, value | 0x8080808080808080);
		at[last] &= 0x7f;
		return at + last + 1;
	}
	for (; value >= 0x80; value >>= 7)
		*at++ = value | 0x80;
	*at++ = value;
	return at;
}

static inline uint8_t *pack_integer_at(uint8_t *at, uint64_t bits)
{
	return pack_count_at(at, (bits << 1) ^ -(bits >> 63));
}

static inline void pack_count(GString *out, uint64_t value)
{
	uint8_t *at = pack_reserve(out, PACKED_NUMBER_MAX_BYTES);
	out->len += pack_count_at(at, value) - at;
}

static inline void pack_integer(GString *out, uint64_t bits)
{
	uint8_t *at = pack_reserve(out, PACKED_NUMBER_MAX_BYTES);
	out->len += pack_integer_at(at, bits) - at;
}

/* Makes a string of whatever is packed between these two calls. */
static inline size_t pack_begin_sized(GString *out)
{
	pack_reserve(out, 1);
	return ++out->len;
}

static inline void pack_end_sized(GString *out, size_t start)
{
	size_t size = out->len - start;
	if (G_LIKELY(size < 0x80)) {
		out->str[start - 1] = (char)size;
		return;
	}
	uint8_t count[PACKED_NUMBER_MAX_BYTES];
	size_t extra = pack_count_at(count, size) - count - 1;
	pack_reserve(out, extra);
	memmove(out->str + start + extra, out->str + start, size);
	memcpy(out->str + start - 1, count, extra + 1);
	out->len += extra;
}

static inline void pack_real(GString *out, double value)
{
	pack_bytes(out, &value, sizeof value);
}

static inline void pack_string(GString *out, const char *text, size_t length)
{
	pack_count(out, length);
	pack_bytes(out, text, length);
}

static inline void pack_text(GString *out, const char *text)
{
	pack_string(out, text, strlen(text));
}
