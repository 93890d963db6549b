#include "analysis/reports/spread.h"

#define RUN_VALUES 8192
#define COUNTED_BITS 16
#define DIGIT_BITS 11

typedef struct {
	const Heap *heap;
	uint64_t offset;
} Run;

void spread_init(Spread *spread, const char *folder)
{
	*spread = (Spread){ .folder = folder };
}

void spread_clear(Spread *spread)
{
	for (SpreadBucket *bucket = spread->buckets; bucket < spread->buckets + SPREAD_BUCKETS; bucket++) {
		g_free(bucket->counts);
		g_free(bucket->values);
		g_clear_pointer(&bucket->filed, g_array_unref);
	}
	g_clear_pointer(&spread->heaps, g_ptr_array_unref);
}

static uint64_t breadth_of(unsigned bits)
{
	return MAX(spread_least(bits), 1);
}

static void count_values(SpreadBucket *bucket, unsigned bits)
{
	uint64_t *counts = bucket->counts = bucket->counts ?: g_new0(uint64_t, breadth_of(bits));
	for (const uint64_t *value = bucket->values, *end = value + bucket->value_count; value != end;
	     value++)
		counts[*value - spread_least(bits)]++;
	bucket->value_count = 0;
}

static void add_runs(SpreadBucket *bucket, const void *runs, unsigned count)
{
	if (!bucket->filed)
		bucket->filed = g_array_new(false, false, sizeof(Run));
	g_array_append_vals(bucket->filed, runs, count);
}

static void file_values(Spread *spread, SpreadBucket *bucket)
{
	if (!spread->heaps) {
		spread->heaps = g_ptr_array_new_with_free_func((GDestroyNotify)heap_free);
		g_ptr_array_add(spread->heaps, heap_new_unnamed(spread->folder));
	}
	Heap *heap = spread->heaps->pdata[0];
	add_runs(bucket, &(Run){ heap, heap_add(heap, bucket->values, RUN_VALUES * sizeof *bucket->values) },
	         1);
	bucket->value_count = 0;
}

void spread_make_room(Spread *spread, unsigned bits)
{
	SpreadBucket *bucket = &spread->buckets[bits];
	if (bucket->room < RUN_VALUES)
		bucket->values = g_renew(uint64_t, bucket->values, bucket->room = MAX(2 * bucket->room, 16));
	else if (bits <= COUNTED_BITS)
		count_values(bucket, bits);
	else
		file_values(spread, bucket);
}

static void merge_bucket(Spread *spread, const SpreadBucket *from, unsigned bits)
{
	SpreadBucket *into = &spread->buckets[bits];
	for (uint32_t i = 0; i < from->value_count; i++)
		spread_add(spread, from->values[i]);
	into->count += from->count - from->value_count;
	spread->count += from->count - from->value_count;
	if (from->filed)
		add_runs(into, from->filed->data, from->filed->len);
	if (from->counts)
		count_values(into, bits);
	for (uint64_t i = 0; from->counts && i < breadth_of(bits); i++)
		into->counts[i] += from->counts[i];
}

void spread_merge(Spread *spread, Spread *other)
{
	if (!spread->heaps)
		spread->heaps = g_steal_pointer(&other->heaps);
	else if (other->heaps)
		g_ptr_array_extend_and_steal(spread->heaps, g_steal_pointer(&other->heaps));
	for (unsigned bits = 0; bits < SPREAD_BUCKETS; bits++)
		merge_bucket(spread, &other->buckets[bits], bits);
}

/* Of the values that equal the prefix above so many bits, counts each digit from the bit shift up. */
typedef struct {
	uint64_t prefix;
	unsigned bits, shift;
	uint64_t counts[1 << DIGIT_BITS];
} Digits;

static void count_digits(Digits *digits, const uint64_t *values, uint32_t count)
{
	uint64_t prefix = digits->prefix, limit = UINT64_C(1) << digits->bits;
	for (const uint64_t *value = values; value < values + count; value++)
		if ((*value ^ prefix) < limit)
			digits->counts[(*value ^ prefix) >> digits->shift]++;
}

/* The place among the counts that index falls in; index becomes relative to it. */
static uint64_t place_of(const uint64_t *counts, uint64_t *index)
{
	uint64_t place = 0;
	for (; *index >= counts[place]; place++)
		*index -= counts[place];
	return place;
}

/* Finds it a digit at a time from the top. */
static uint64_t select_value(const SpreadBucket *bucket, unsigned bits, uint64_t index)
{
	unsigned digit_bits = bucket->count < 1024 ? 5 : DIGIT_BITS;
	Digits digits;
	digits.prefix = spread_least(bits);
	for (digits.bits = MAX(bits, 1) - 1; digits.bits > 0; digits.bits = digits.shift) {
		digits.shift = digits.bits - MIN(digit_bits, digits.bits);
		memset(digits.counts, 0, sizeof *digits.counts << digit_bits);
		count_digits(&digits, bucket->values, bucket->value_count);
		for (unsigned i = 0; bucket->filed && i < bucket->filed->len; i++) {
			const Run *run = &g_array_index(bucket->filed, Run, i);
			count_digits(&digits, heap_at(run->heap, run->offset), RUN_VALUES);
		}
		digits.prefix |= place_of(digits.counts, &index) << digits.shift;
	}
	return digits.prefix;
}

uint64_t spread_select(Spread *spread, uint64_t index)
{
	unsigned bits = 0;
	for (; index >= spread->buckets[bits].count; bits++)
		index -= spread->buckets[bits].count;
	SpreadBucket *bucket = &spread->buckets[bits];
	if (!bucket->counts)
		return select_value(bucket, bits, index);
	count_values(bucket, bits);
	return spread_least(bits) + place_of(bucket->counts, &index);
}
