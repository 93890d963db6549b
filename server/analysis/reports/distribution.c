#include "analysis/reports/distribution.h"

#define WORST_KEPT 10
#define BUCKETS 64 /* bucket b holds the durations of b bits */

struct Distribution {
	json_t *row;
	GArray *buckets[BUCKETS]; /* of int64_t; NULL while empty */
	uint64_t count;
	int64_t total_ns;
	Case worst[WORST_KEPT]; /* longest first */
};

Distribution *distribution_new(json_t *row)
{
	Distribution *distribution = g_new0(Distribution, 1);
	distribution->row = row;
	return distribution;
}

void distribution_free(Distribution *distribution)
{
	if (!distribution)
		return;
	json_decref(distribution->row);
	for (int i = 0; i < BUCKETS; i++)
		g_clear_pointer(&distribution->buckets[i], g_array_unref);
	g_free(distribution);
}

void distribution_add(Distribution *distribution, Case measured)
{
	if (measured.duration_ns < 0)
		return;
	GArray **bucket =
	        &distribution->buckets[measured.duration_ns ? 64 - __builtin_clzll(measured.duration_ns) : 0];
	if (!*bucket)
		*bucket = g_array_new(false, false, sizeof(int64_t));
	g_array_append_val(*bucket, measured.duration_ns);
	if (__builtin_add_overflow(distribution->total_ns, measured.duration_ns, &distribution->total_ns))
		distribution->total_ns = INT64_MAX;

	size_t place = MIN(distribution->count, WORST_KEPT);
	distribution->count++;
	for (; place > 0 && distribution->worst[place - 1].duration_ns < measured.duration_ns; place--)
		if (place < WORST_KEPT)
			distribution->worst[place] = distribution->worst[place - 1];
	if (place < WORST_KEPT)
		distribution->worst[place] = measured;
}

/* The value that would be at index if the values, all below 2^bits, were sorted: found bit by bit from the
 * top. */
static int64_t select_value(const GArray *values, int bits, uint64_t index)
{
	enum {
		DIGIT_BITS = 11
	};
	int64_t prefix = 0;
	while (bits > 0) {
		int shift = MAX(bits - DIGIT_BITS, 0);
		uint32_t counts[1 << DIGIT_BITS] = { 0 };
		for (unsigned i = 0; i < values->len; i++) {
			uint64_t rest = g_array_index(values, int64_t, i) ^ prefix;
			if (rest >> bits == 0)
				counts[rest >> shift]++;
		}
		int64_t digit = 0;
		for (; index >= counts[digit]; digit++)
			index -= counts[digit];
		prefix |= digit << shift;
		bits = shift;
	}
	return prefix;
}

/* By nearest rank: the least duration that at least so many hundredths of them do not exceed. */
static json_int_t percentile(const Distribution *distribution, unsigned hundredths)
{
	uint64_t index = MAX((distribution->count * hundredths + 99) / 100, 1) - 1;
	for (int bits = 0;; bits++) {
		const GArray *bucket = distribution->buckets[bits];
		if (bucket && index < bucket->len)
			return select_value(bucket, bits, index);
		index -= bucket ? bucket->len : 0;
	}
}

void distribution_finish(Distribution *distribution, json_t *rows)
{
	if (distribution->count == 0)
		return;
	json_t *histogram = json_array(), *worst = json_array();
	for (int bits = 0; bits < BUCKETS; bits++)
		if (distribution->buckets[bits])
			json_array_append_new(histogram,
			                      json_pack("{sI sI sI}", "min_ns",
			                                (json_int_t)((1ULL << bits) >> 1), "max_ns",
			                                (json_int_t)((1ULL << bits) - 1), "count",
			                                (json_int_t)distribution->buckets[bits]->len));
	for (size_t i = 0; i < MIN(distribution->count, WORST_KEPT); i++) {
		const Case *one = &distribution->worst[i];
		json_array_append_new(worst,
		                      json_pack("{sI sI sI so}", "duration_ns", (json_int_t)one->duration_ns,
		                                "rank", (json_int_t)one->rank, "end_rank",
		                                (json_int_t)one->end_rank, "tid", rows_id(one->tid)));
	}
	json_object_update_new(
	        distribution->row,
	        json_pack("{sI sI sI sI sI sI sI sI so so}", "count", (json_int_t)distribution->count,
	                  "total_ns", (json_int_t)distribution->total_ns, "min_ns",
	                  percentile(distribution, 0), "p50_ns", percentile(distribution, 50), "p90_ns",
	                  percentile(distribution, 90), "p99_ns", percentile(distribution, 99), "max_ns",
	                  (json_int_t)distribution->worst[0].duration_ns, "worst_rank",
	                  (json_int_t)distribution->worst[0].rank, "histogram", histogram, "worst", worst));
	json_array_append(rows, distribution->row);
}
