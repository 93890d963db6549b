#include "analysis/reports/distribution.h"

#include "base/text.h"

#define WORST_KEPT 10
#define BUCKETS 64

/* The durations of so many bits. */
typedef struct {
	uint64_t count;
	GArray *values;   /* of int64_t, while there are fewer than could differ */
	uint64_t *counts; /* after that, of each value from the least on */
} Bucket;

struct Distribution {
	json_t *row;
	Bucket buckets[BUCKETS];
	int64_t total_ns;
	uint64_t count;
	Case worst[WORST_KEPT]; /* longest first, then earliest */
	size_t worst_count;
};

Distribution *distribution_new(json_t *row, char *filter)
{
	Distribution *distribution = g_new0(Distribution, 1);
	distribution->row = row;
	json_object_set_new(row, "filter", text_to_json(filter));
	g_free(filter);
	return distribution;
}

void distribution_free(Distribution *distribution)
{
	if (!distribution)
		return;
	json_decref(distribution->row);
	for (int i = 0; i < BUCKETS; i++) {
		g_clear_pointer(&distribution->buckets[i].values, g_array_unref);
		g_free(distribution->buckets[i].counts);
	}
	g_free(distribution);
}

static uint64_t least_of(int bits)
{
	return (UINT64_C(1) << bits) >> 1;
}

static uint64_t breadth_of(int bits)
{
	return MAX(least_of(bits), 1);
}

static void start_counting(Bucket *bucket, int bits)
{
	bucket->counts = g_new0(uint64_t, breadth_of(bits));
	for (unsigned i = 0; bucket->values && i < bucket->values->len; i++)
		bucket->counts[g_array_index(bucket->values, int64_t, i) - least_of(bits)]++;
	g_clear_pointer(&bucket->values, g_array_unref);
}

static void bucket_add(Bucket *bucket, int bits, int64_t value, uint64_t count)
{
	bucket->count += count;
	if (!bucket->counts && bucket->count >= breadth_of(bits))
		start_counting(bucket, bits);
	if (bucket->counts) {
		bucket->counts[value - least_of(bits)] += count;
		return;
	}
	if (!bucket->values)
		bucket->values = g_array_new(false, false, sizeof(int64_t));
	while (count--)
		g_array_append_val(bucket->values, value);
}

static bool is_worse(const Case *a, const Case *b)
{
	return a->duration_ns != b->duration_ns ? a->duration_ns > b->duration_ns : a->rank < b->rank;
}

static void offer_worst(Distribution *distribution, const Case *measured)
{
	size_t place = distribution->worst_count;
	distribution->worst_count = MIN(place + 1, WORST_KEPT);
	for (; place > 0 && is_worse(measured, &distribution->worst[place - 1]); place--)
		if (place < WORST_KEPT)
			distribution->worst[place] = distribution->worst[place - 1];
	if (place < WORST_KEPT)
		distribution->worst[place] = *measured;
}

void distribution_add(Distribution *distribution, Case measured)
{
	if (measured.duration_ns < 0)
		return;
	int bits = measured.duration_ns ? 64 - __builtin_clzll(measured.duration_ns) : 0;
	bucket_add(&distribution->buckets[bits], bits, measured.duration_ns, 1);
	rows_add(&distribution->total_ns, measured.duration_ns);
	distribution->count++;
	offer_worst(distribution, &measured);
}

void distribution_merge(Distribution *distribution, const Distribution *other)
{
	for (int bits = 0; bits < BUCKETS; bits++) {
		const Bucket *from = &other->buckets[bits];
		Bucket *into = &distribution->buckets[bits];
		for (unsigned i = 0; from->values && i < from->values->len; i++)
			bucket_add(into, bits, g_array_index(from->values, int64_t, i), 1);
		for (uint64_t i = 0; from->counts && i < breadth_of(bits); i++)
			bucket_add(into, bits, (int64_t)(least_of(bits) + i), from->counts[i]);
	}
	rows_add(&distribution->total_ns, other->total_ns);
	distribution->count += other->count;
	for (size_t i = 0; i < other->worst_count; i++)
		offer_worst(distribution, &other->worst[i]);
}

/* The value that would be at index if the values, all below 2^bits, were sorted: found bit by bit from the
 * top. */
static int64_t select_value(const GArray *values, int bits, uint64_t index)
{
	int digit_bits = values->len < 1024 ? 5 : 11;
	uint32_t counts[1 << 11];
	int64_t prefix = 0;
	while (bits > 0) {
		int shift = MAX(bits - digit_bits, 0);
		memset(counts, 0, sizeof *counts << digit_bits);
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

static int64_t bucket_select(const Bucket *bucket, int bits, uint64_t index)
{
	if (!bucket->counts)
		return select_value(bucket->values, bits, index);
	uint64_t offset = 0;
	for (; index >= bucket->counts[offset]; offset++)
		index -= bucket->counts[offset];
	return (int64_t)(least_of(bits) + offset);
}

/* By nearest rank: the least duration that at least so many hundredths of them do not exceed. */
static json_int_t percentile(const Distribution *distribution, unsigned hundredths)
{
	uint64_t index = MAX((distribution->count * hundredths + 99) / 100, 1) - 1;
	int bits = 0;
	for (; index >= distribution->buckets[bits].count; bits++)
		index -= distribution->buckets[bits].count;
	return bucket_select(&distribution->buckets[bits], bits, index);
}

static json_t *describe_histogram(const Distribution *distribution)
{
	json_t *histogram = json_array();
	for (int bits = 0; bits < BUCKETS; bits++)
		if (distribution->buckets[bits].count)
			json_array_append_new(
			        histogram, json_pack("{sI sI sI}", "min_ns", (json_int_t)least_of(bits),
			                             "max_ns", (json_int_t)((UINT64_C(1) << bits) - 1),
			                             "count", (json_int_t)distribution->buckets[bits].count));
	return histogram;
}

static json_t *describe_worst(const Distribution *distribution)
{
	json_t *worst = json_array();
	for (size_t i = 0; i < distribution->worst_count; i++) {
		const Case *one = &distribution->worst[i];
		json_array_append_new(
		        worst,
		        json_pack("{sI sI sI so so}", "duration_ns", (json_int_t)one->duration_ns, "rank",
		                  (json_int_t)one->rank, "end_rank", (json_int_t)one->end_rank, "tid",
		                  rows_id(one->tid), "begin", json_sprintf("%jd", (intmax_t)one->begin_ns)));
	}
	return worst;
}

void distribution_finish(Distribution *distribution, Table *table)
{
	if (distribution->count == 0)
		return;
	json_object_update_new(
	        distribution->row,
	        json_pack("{sI sI sI sI sI sI sI sI so so}", "count", (json_int_t)distribution->count,
	                  "total_ns", (json_int_t)distribution->total_ns, "min_ns",
	                  percentile(distribution, 0), "p50_ns", percentile(distribution, 50), "p90_ns",
	                  percentile(distribution, 90), "p99_ns", percentile(distribution, 99), "max_ns",
	                  (json_int_t)distribution->worst[0].duration_ns, "worst_rank",
	                  (json_int_t)distribution->worst[0].rank, "histogram",
	                  describe_histogram(distribution), "worst", describe_worst(distribution)));
	table_add_json(table, g_steal_pointer(&distribution->row));
}
