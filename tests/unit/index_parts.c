/* The index's compact and quick structures against plain arrays, on numbers of every size. */
#include "analysis/timeline/track.h"
#include "ingest/tournament.h"
#include "store/payloads.h"
#include "store/rising.h"

static uint32_t below(GRand *random, uint32_t bound)
{
	return g_rand_int(random) % bound;
}

/* Of any length up to so many bits, and often at a limit of that length. */
static uint64_t any_number(GRand *random, unsigned max_bits)
{
	unsigned bits = below(random, max_bits + 1);
	uint64_t ones = bits ? UINT64_MAX >> (64 - bits) : 0;
	uint64_t choices[] = { ones, ones - ones / 2,
		               ((uint64_t)g_rand_int(random) << 32 | g_rand_int(random)) & ones };
	return choices[below(random, G_N_ELEMENTS(choices))];
}

static void test_counts(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (int round = 0; round < 10000; round++) {
		uint64_t number = any_number(random, 64), rest = number;
		uint8_t packed[PACKED_NUMBER_MAX_BYTES], expected[PACKED_NUMBER_MAX_BYTES];
		size_t size = 0;
		do
			expected[size++] = rest % 128 + (rest >= 128) * 128;
		while (rest /= 128);
		Cursor bytes = { packed, pack_count_at(packed, number) };
		g_assert_cmpmem(packed, (size_t)(bytes.end - packed), expected, size);
		g_assert_cmpuint(unpack_count(&bytes), ==, number);
		g_assert_true(bytes.at == bytes.end);
	}
}

static void test_rising(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (int round = 0; round < 2000; round++) {
		int64_t numbers[8 * RISING_GROUP] = { INT64_MIN };
		uint32_t count = 1 + below(random, G_N_ELEMENTS(numbers)), step_bits = below(random, 65);
		for (uint32_t i = 1; i < count; i++)
			if (__builtin_add_overflow(numbers[i - 1], any_number(random, step_bits),
			                           &numbers[i]))
				numbers[i] = INT64_MAX;
		g_autoptr(GString) out = g_string_new(NULL);
		RisingShape shape = rising_pack(out, numbers, count);
		g_assert_true(rising_is_valid(shape));
		g_assert_cmpuint(out->len, ==, rising_size(shape, count));
		g_autofree uint8_t *exact = g_memdup2(out->str, out->len);
		for (uint32_t i = 0; i < count; i++)
			g_assert_cmpuint(rising_at(rising_column(exact, shape, count), i), ==,
			                 (uint64_t)numbers[i] - numbers[0]);
	}
}

static void test_payloads(void)
{
	enum {
		COUNT = 2000,
		ROOM = 200
	};
	static uint8_t texts[COUNT][ROOM];
	uint32_t sizes[COUNT], offsets[COUNT];
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autoptr(GString) bytes = g_string_new(NULL);
	Payloads payloads = { .bytes = bytes };
	for (int block = 0; block < 20; block++, payloads_reset(&payloads)) {
		for (uint32_t i = 0; i < COUNT; i++) {
			sizes[i] = below(random, below(random, 20) ? PAYLOADS_SHORT_BYTES + 2 : ROOM);
			memset(texts[i], 0, ROOM);
			texts[i][below(random, PAYLOADS_SHORT_BYTES + 2)] = any_number(random, 8);
			Cursor payload = { texts[i], texts[i] + sizes[i] };
			offsets[i] = payloads_add(&payloads, payload, texts[i] + ROOM);
			if (sizes[i] <= PAYLOADS_SHORT_BYTES)
				g_assert_cmpuint(payloads_add(&payloads, payload, texts[i] + ROOM), ==,
				                 offsets[i]);
		}
		for (uint32_t i = 0; i < COUNT; i++) {
			Cursor rest = { (uint8_t *)bytes->str + offsets[i],
				        (uint8_t *)bytes->str + bytes->len };
			size_t size;
			const char *found = unpack_string(&rest, &size);
			g_assert_cmpmem(found, size, texts[i], sizes[i]);
		}
	}
}

static uint32_t earliest_by_scan(const int64_t *times_ns, const bool *is_in, uint32_t count)
{
	uint32_t earliest = TOURNAMENT_NOBODY;
	for (uint32_t i = 0; i < count; i++)
		if (is_in[i] && (earliest == TOURNAMENT_NOBODY || times_ns[i] < times_ns[earliest]))
			earliest = i;
	return earliest;
}

static void test_tournament(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (unsigned bits = 0; bits <= 64; bits++) {
		g_auto(Tournament) tournament = { 0 };
		int64_t times_ns[20];
		bool is_in[20] = { false };
		for (uint32_t count = 1; count <= G_N_ELEMENTS(is_in); count++) {
			tournament_grow(&tournament, count);
			g_assert_cmpuint(tournament_winner(&tournament), ==,
			                 earliest_by_scan(times_ns, is_in, count));
			for (int move = 0; move < 50; move++) {
				uint32_t i = below(random, count);
				times_ns[i] = (int64_t)any_number(random, bits);
				is_in[i] = below(random, 3);
				uint32_t winner = is_in[i] ? tournament_enter(&tournament, i, times_ns[i])
				                           : tournament_withdraw(&tournament, i);
				g_assert_cmpuint(winner, ==, earliest_by_scan(times_ns, is_in, count));
			}
		}
	}
}

static void check_changes(const Track *track, const Heap *heap, const Change *expected)
{
	TrackReader reader;
	track_reader_init(&reader, track, heap);
	for (uint64_t i = 0; i < track->count; i++) {
		Change change = track_change(&reader, i);
		g_assert_cmpmem(&change, sizeof change, &expected[i], sizeof change);
	}
}

/* Enough changes that the heap writes several pieces to its file. */
static void test_track(void)
{
	enum {
		COUNT = 100001
	};
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autofree Change *changes = g_new(Change, COUNT);
	Heap *heap = heap_new_unnamed(g_get_tmp_dir());
	Track track = { 0 };
	Change change = { .time_ns = INT64_MIN + 1 };
	for (uint32_t i = 0; i < COUNT; i++) {
		change.time_ns += (int64_t)any_number(random, i % 10000 ? 44 : 59);
		change.rank += any_number(random, 30);
		change.value = i > 1 && below(random, 3) == 0 ? changes[i - 2].value : any_number(random, 64);
		changes[i] = change;
		track_add(&track, heap, change.time_ns, change.rank, change.value);
	}
	check_changes(&track, heap, changes);
	track_close(&track, heap);
	check_changes(&track, heap, changes);
	heap_free(heap);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/index/counts", test_counts);
	g_test_add_func("/index/rising", test_rising);
	g_test_add_func("/index/payloads", test_payloads);
	g_test_add_func("/index/tournament", test_tournament);
	g_test_add_func("/index/track", test_track);
	return g_test_run();
}
