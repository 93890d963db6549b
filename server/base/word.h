/* Little-endian words of 8 bytes, at any alignment. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t word_load(const void *at)
{
	uint64_t word;
	memcpy(&word, at, sizeof word);
	return GUINT64_FROM_LE(word);
}

static inline void word_store(void *at, uint64_t word)
{
	word = GUINT64_TO_LE(word);
	memcpy(at, &word, sizeof word);
}
