#include "analysis/reports/distribution.h"

#include "analysis/reports/spread.h"
#include "base/text.h"

#define WORST_KEPT 10

struct Distribution {
	json_t *row;
	int64_t total_ns;
	Case worst[WORST_KEPT]; /* longest first, then earliest */
	size_t worst_count;
	Spread spread;
};

Distribution *distribution_new(const Store *store, json_t *row, char *filter)
{
	Distribution *distribution = g_new0(Distribution, 1);
	distribution->row = row;
	spread_init(&distribution->spread, store_derived_folder(store));
	json_object_set_new(row, "filter", text_to_json(filter));
	g_free(filter);
	return distribution;
}

void distribution_free(Distribution *distribution)
{
	if (!distribution)
		return;
	json_decref(distribution->row);
	spread_clear(&distribution->spread);
	g_free(distribution);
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

void distribution_add(Distribution *distribution, const Case *measured)
{
	if (measured->duration_ns < 0)
		return;
	spread_add(&distribution->spread, measured->duration_ns);
	rows_add(&distribution->total_ns, measured->duration_ns);
	if (measured->duration_ns >= distribution->worst[WORST_KEPT - 1].duration_ns)
		offer_worst(distribution, measured);
}

void distribution_merge(Distribution *distribution, Distribution *other)
{
	spread_merge(&distribution->spread, &other->spread);
	rows_add(&distribution->total_ns, other->total_ns);
	for (size_t i = 0; i < other->worst_count; i++)
		offer_worst(distribution, &other->worst[i]);
}

/* By nearest rank: the least duration that at least so many hundredths of them do not exceed. */
static json_int_t percentile(Distribution *distribution, unsigned hundredths)
{
	return (json_int_t)spread_select(&distribution->spread,
	                                 MAX((distribution->spread.count * hundredths + 99) / 100, 1) - 1);
}

static json_t *describe_histogram(const Distribution *distribution)
{
	json_t *histogram = json_array();
	for (unsigned bits = 0; bits < SPREAD_BUCKETS; bits++) {
		uint64_t count = distribution->spread.buckets[bits].count;
		if (count)
			json_array_append_new(histogram, json_pack("{sI sI sI}", "min_ns",
			                                           (json_int_t)spread_least(bits), "max_ns",
			                                           (json_int_t)((UINT64_C(1) << bits) - 1),
			                                           "count", (json_int_t)count));
	}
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
	if (distribution->spread.count == 0)
		return;
	json_object_update_new(
	        distribution->row,
	        json_pack("{sI sI sI sI sI sI sI sI so so}", "count", (json_int_t)distribution->spread.count,
	                  "total_ns", (json_int_t)distribution->total_ns, "min_ns",
	                  percentile(distribution, 0), "p50_ns", percentile(distribution, 50), "p90_ns",
	                  percentile(distribution, 90), "p99_ns", percentile(distribution, 99), "max_ns",
	                  (json_int_t)distribution->worst[0].duration_ns, "worst_rank",
	                  (json_int_t)distribution->worst[0].rank, "histogram",
	                  describe_histogram(distribution), "worst", describe_worst(distribution)));
	table_add_json(table, g_steal_pointer(&distribution->row));
}
