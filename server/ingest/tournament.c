#include "ingest/tournament.h"

#define VACANT UINT64_MAX
#define ROOM_NS ((int64_t)(TOURNAMENT_FAR_NS / 2))

void tournament_grow(Tournament *tournament, size_t count)
{
	g_assert(count <= TOURNAMENT_NOBODY);
	if (count <= tournament->places)
		return;
	/* With a power of two, every way to the top is as long. */
	size_t places = count > 1 ? (size_t)1 << g_bit_storage(count - 1) : 1;
	uint64_t *keys = g_new(uint64_t, 2 * places);
	for (size_t i = 0; i < places; i++)
		keys[places + i] = i < tournament->places ? tournament->keys[tournament->places + i] : VACANT;
	g_free(tournament->keys);
	*tournament = (Tournament){ keys, g_renew(int64_t, tournament->times_ns, places), places, 0 };
	tournament_move_base(tournament);
}

void tournament_clear(Tournament *tournament)
{
	g_free(tournament->keys);
	g_free(tournament->times_ns);
}

uint32_t tournament_move_base(Tournament *tournament)
{
	uint64_t *keys = tournament->keys, *entrants = keys + tournament->places;
	tournament->base_ns = INT64_MAX;
	for (size_t i = 0; i < tournament->places; i++)
		if (entrants[i] != VACANT)
			tournament->base_ns = MIN(tournament->base_ns, tournament->times_ns[i]);
	/* Room before the earliest, so that many entrants in falling order do not each move it. */
	tournament->base_ns = MAX(tournament->base_ns, INT64_MIN + ROOM_NS) - ROOM_NS;
	for (size_t i = 0; i < tournament->places; i++)
		if (entrants[i] != VACANT)
			entrants[i] = tournament_key(tournament, i, tournament->times_ns[i]);
	for (size_t i = tournament->places; i-- > 1;)
		keys[i] = MIN(keys[2 * i], keys[2 * i + 1]);
	return tournament_winner(tournament);
}

uint32_t tournament_withdraw(Tournament *tournament, uint32_t index)
{
	uint64_t winner = tournament_play(tournament, index, VACANT);
	return winner >> TOURNAMENT_INDEX_BITS == TOURNAMENT_FAR_NS ? tournament_move_base(tournament)
	                                                            : tournament_winner(tournament);
}
