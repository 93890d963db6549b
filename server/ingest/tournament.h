/*
 * Finds the earliest of a row of times, and finds it again in O(log n) when one changes. Of equal times, the
 * one with the lower index wins. Unlike a heap it has no branch that depends on the times, which in a trace
 * of many CPUs no processor can foresee.
 *
 * To make each match one comparison, a key holds the time since a base above the index. Times too far from
 * the base all get the same; before one of those would win, the base is moved.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define TOURNAMENT_INDEX_BITS 20
#define TOURNAMENT_NOBODY ((1U << TOURNAMENT_INDEX_BITS) - 1)
#define TOURNAMENT_FAR_NS (UINT64_MAX >> TOURNAMENT_INDEX_BITS)

/* All zeros is one without places. */
typedef struct {
	uint64_t *keys; /* key n is the least of keys 2n and 2n + 1; those of the entrants start at places */
	int64_t *times_ns;
	size_t places;
	int64_t base_ns;
} Tournament;

/* Makes places for the indexes below count, at most TOURNAMENT_NOBODY. Nobody is in a new one. */
void tournament_grow(Tournament *tournament, size_t count);
void tournament_clear(Tournament *tournament);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tournament, tournament_clear)

/* The index of the earliest, or TOURNAMENT_NOBODY. The three functions below return it too. */
static inline uint32_t tournament_winner(const Tournament *tournament)
{
	return tournament->places ? tournament->keys[1] & TOURNAMENT_NOBODY : TOURNAMENT_NOBODY;
}

uint32_t tournament_move_base(Tournament *tournament);
uint32_t tournament_withdraw(Tournament *tournament, uint32_t index);

static inline uint64_t tournament_key(const Tournament *tournament, uint32_t index, int64_t ns)
{
	return MIN((uint64_t)ns - tournament->base_ns, TOURNAMENT_FAR_NS) << TOURNAMENT_INDEX_BITS | index;
}

/* Plays the matches on the way from a place to the top, and returns the winner's key. */
static inline uint64_t tournament_play(const Tournament *tournament, uint32_t index, uint64_t key)
{
	uint64_t *keys = tournament->keys;
	for (size_t at = tournament->places + index; at > 1; at /= 2) {
		keys[at] = key;
		key = MIN(key, keys[at ^ 1]);
	}
	return keys[1] = key;
}

/* Also gives an entrant another time. */
static inline uint32_t tournament_enter(Tournament *tournament, uint32_t index, int64_t ns)
{
	tournament->times_ns[index] = ns;
	uint64_t winner = tournament_play(tournament, index, tournament_key(tournament, index, ns));
	return G_UNLIKELY(ns < tournament->base_ns || winner >> TOURNAMENT_INDEX_BITS == TOURNAMENT_FAR_NS)
	               ? tournament_move_base(tournament)
	               : winner & TOURNAMENT_NOBODY;
}
