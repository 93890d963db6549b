#include "analysis/timeline/scope.h"

#define MAX_ORIGINS (1 << 22)

static const StreamCount *streams_in(const Model *model, uint32_t block, uint32_t *count)
{
	return chronicle_streams(model_chronicle(model), block, count);
}

static bool block_has_scope(const Model *model, const Block *block, uint32_t index, Scope scope)
{
	uint32_t count = 0;
	const StreamCount *streams = scope.kind == SCOPE_STREAM ? streams_in(model, index, &count) : NULL;
	for (uint32_t i = 0; i < count; i++)
		if (streams[i].stream == scope.number)
			return true;
	for (uint32_t i = 0; scope.kind == SCOPE_NAME && i < block->class_count; i++)
		if (g_str_equal(store_class(block->store, block->class_counts[i].class_index)->name,
		                scope.name))
			return true;
	return scope.kind == SCOPE_ALL;
}

bool scope_find_event(const Model *model, Scope scope, int64_t rank, int64_t stop_rank, int direction,
                      Event *event)
{
	const Store *store = model_store(model);
	while (rank >= 0 && (uint64_t)rank < model_chronicle(model)->event_count &&
	       (stop_rank - rank) * direction > 0) {
		uint32_t index = store_block_of(store, rank);
		Block block = store_block(store, index);
		int64_t past = direction > 0 ? MIN((int64_t)(block.first_rank + block.event_count), stop_rank)
		                             : MAX((int64_t)block.first_rank - 1, stop_rank);
		for (rank = block_has_scope(model, &block, index, scope) ? rank : past; rank != past;
		     rank += direction) {
			*event = block_event(&block, rank - block.first_rank);
			if (scope.kind == SCOPE_STREAM
			            ? event->stream == scope.number
			            : scope.kind == SCOPE_ALL || g_str_equal(event->class->name, scope.name))
				return true;
		}
	}
	return false;
}

typedef struct {
	Tally tally;
	Scope scope;
} Entry;

/* The entries that the events of one origin belong to, by index. */
typedef struct {
	bool is_known;
	uint8_t of_stream, of_cpu;
} OriginEntries;

/* Entry 0 takes whatever nobody asked for. */
struct Tallies {
	const Model *model;
	const Store *store;
	const Grid *grid;
	const Hits *hits;
	Entry entries[UINT8_MAX + 1];
	unsigned count;
	bool counts_streams, counts_names;
	uint8_t of_all, *by_class, *by_stream, *by_thread;
	GArray *by_origin;
	uint64_t *ranks; /* where each bucket begins, and the last ends */
};

Tallies *tallies_new(const Model *model, const Grid *grid, const Hits *hits)
{
	const Store *store = model_store(model);
	Tallies *tallies = g_new0(Tallies, 1);
	tallies->model = model;
	tallies->store = store;
	tallies->grid = grid;
	tallies->hits = hits;
	tallies->count = 1;
	tallies->by_class = g_new0(uint8_t, store_class_count(store));
	tallies->by_stream = g_new0(uint8_t, store_stream_count(store));
	tallies->by_thread = g_new0(uint8_t, store_thread_count(store));
	tallies->by_origin = g_array_new(false, true, sizeof(OriginEntries));
	return tallies;
}

void tallies_free(Tallies *tallies)
{
	for (unsigned i = 0; i < tallies->count; i++) {
		g_free(tallies->entries[i].tally.counts);
		g_free(tallies->entries[i].tally.matches);
	}
	g_free(tallies->by_class);
	g_free(tallies->by_stream);
	g_free(tallies->by_thread);
	g_array_unref(tallies->by_origin);
	g_free(tallies->ranks);
	g_free(tallies);
}

static uint8_t find_entry(const Tallies *tallies, Scope scope)
{
	for (unsigned i = 1; i < tallies->count; i++) {
		Scope known = tallies->entries[i].scope;
		if (known.kind == scope.kind && known.number == scope.number &&
		    g_strcmp0(known.name, scope.name) == 0)
			return i;
	}
	return 0;
}

static uint8_t add_entry(Tallies *tallies, Scope scope)
{
	g_assert(tallies->count < G_N_ELEMENTS(tallies->entries));
	const Store *store = tallies->store;
	uint8_t index = tallies->count++;
	tallies->entries[index] =
	        (Entry){ { NULL, tallies->hits ? g_new0(MatchCell, tallies->grid->count) : NULL }, scope };
	for (uint32_t i = 0; scope.kind == SCOPE_NAME && i < store_class_count(store); i++)
		if (g_str_equal(store_class(store, i)->name, scope.name))
			tallies->by_class[i] = index;
	for (uint32_t i = 0; scope.kind == SCOPE_THREAD && tallies->hits && i < store_thread_count(store);
	     i++)
		if (store_thread(store, i)->tid == scope.number)
			tallies->by_thread[i] = index;
	if (scope.kind == SCOPE_STREAM)
		tallies->by_stream[scope.number] = index;
	if (scope.kind == SCOPE_ALL)
		tallies->of_all = index;
	return index;
}

const Tally *tallies_add(Tallies *tallies, Scope scope, bool wants_counts)
{
	uint8_t index = find_entry(tallies, scope);
	Tally *tally = &tallies->entries[index ? index : add_entry(tallies, scope)].tally;
	if (wants_counts && !tally->counts)
		tally->counts = g_new0(uint32_t, tallies->grid->count);
	tallies->counts_streams |= wants_counts && scope.kind == SCOPE_STREAM;
	tallies->counts_names |= wants_counts && scope.kind == SCOPE_NAME;
	return tally;
}

static OriginEntries learn_origin(const Tallies *tallies, const Block *block, uint32_t i, uint32_t origin)
{
	if (origin >= tallies->by_origin->len)
		g_array_set_size(tallies->by_origin, origin + 1);
	Event event = block_event(block, i);
	return g_array_index(tallies->by_origin, OriginEntries, origin) =
	               (OriginEntries){ true, tallies->by_stream[event.stream],
		                        find_entry(tallies, (Scope){ SCOPE_CPU, event.cpu, NULL }) };
}

static inline OriginEntries entries_of_origin(const Tallies *tallies, const Block *block, uint32_t i)
{
	uint32_t origin = column_at(block->origins, i) % MAX_ORIGINS;
	const OriginEntries *known = origin < tallies->by_origin->len
	                                     ? &g_array_index(tallies->by_origin, OriginEntries, origin)
	                                     : NULL;
	return G_LIKELY(known && known->is_known) ? *known : learn_origin(tallies, block, i, origin);
}

static inline uint8_t entry_in(const uint8_t *table, uint32_t size, Column column, uint32_t i)
{
	uint64_t index = column_at(column, i);
	return index < size ? table[index] : 0;
}

/* The part of a block that lies in one bucket. */
typedef struct {
	const Block *block;
	uint32_t index, from, to, x;
} Part;

static void count_whole_block(const Tallies *tallies, const Part *part, uint32_t *counts)
{
	const Block *block = part->block;
	for (uint32_t i = 0; tallies->counts_names && i < block->class_count; i++)
		if (block->class_counts[i].class_index < store_class_count(tallies->store))
			counts[tallies->by_class[block->class_counts[i].class_index]] +=
			        block->class_counts[i].event_count;
	uint32_t count = 0;
	const StreamCount *streams =
	        tallies->counts_streams ? streams_in(tallies->model, part->index, &count) : NULL;
	for (uint32_t i = 0; i < count; i++)
		counts[tallies->by_stream[streams[i].stream]] += streams[i].event_count;
}

static void count_events(const Tallies *tallies, const Block *block, uint32_t from, uint32_t to,
                         uint32_t *restrict counts)
{
	uint32_t class_count = store_class_count(tallies->store);
	for (uint32_t i = from; tallies->counts_names && i < to; i++)
		counts[entry_in(tallies->by_class, class_count, block->classes, i)]++;
	for (uint32_t i = from; tallies->counts_streams && i < to; i++)
		counts[entries_of_origin(tallies, block, i).of_stream]++;
}

/* Of a block's events, it reads those in the part or those outside it, whichever are fewer. */
static void count_part(const Tallies *tallies, const Part *part)
{
	uint32_t inside[G_N_ELEMENTS(tallies->entries)] = { 0 },
	         outside[G_N_ELEMENTS(tallies->entries)] = { 0 };
	if (part->to - part->from > part->block->event_count / 2) {
		count_whole_block(tallies, part, inside);
		count_events(tallies, part->block, 0, part->from, outside);
		count_events(tallies, part->block, part->to, part->block->event_count, outside);
	} else {
		count_events(tallies, part->block, part->from, part->to, inside);
	}
	for (unsigned i = 1; i < tallies->count; i++)
		if (tallies->entries[i].tally.counts)
			tallies->entries[i].tally.counts[part->x] += inside[i] - outside[i];
}

static inline void note_match(const Tallies *tallies, uint8_t entry, uint32_t x, int64_t place)
{
	if (!entry)
		return;
	MatchCell *cell = &tallies->entries[entry].tally.matches[x];
	cell->first = cell->count++ ? cell->first : place;
	cell->last = place;
}

static void match_part(const Tallies *tallies, const Part *part)
{
	const Block *block = part->block;
	const uint64_t *bits = hits_in_block(tallies->hits, part->index);
	const CallRule *rules = model_rules(tallies->model);
	uint32_t thread_count = store_thread_count(tallies->store);
	for (uint32_t i = part->from; bits && i < part->to; i++) {
		uint64_t rest = bits[i / 64] >> i % 64;
		i += rest ? (unsigned)__builtin_ctzll(rest) : 63 - i % 64;
		if (!rest || i >= part->to)
			continue;
		uint32_t class = block_class_index(block, i);
		int64_t place = (int64_t)(block->first_rank + i) * 2 - (rules[class].step == CALL_STEP_LEAVE);
		OriginEntries origin = entries_of_origin(tallies, block, i);
		note_match(tallies, tallies->of_all, part->x, place);
		note_match(tallies, tallies->by_class[class], part->x, place);
		note_match(tallies, origin.of_stream, part->x, place);
		note_match(tallies, origin.of_cpu, part->x, place);
		note_match(tallies, entry_in(tallies->by_thread, thread_count, block->threads, i), part->x,
		           place);
	}
}

static void tally_bucket(const Tallies *tallies, uint32_t x)
{
	uint64_t rank = tallies->ranks[x], end_rank = tallies->ranks[x + 1];
	for (uint32_t index = store_block_of(tallies->store, rank); rank < end_rank; index++) {
		Block block = store_block(tallies->store, index);
		Part part = { &block, index, rank - block.first_rank,
			      MIN(end_rank - block.first_rank, block.event_count), x };
		if (tallies->counts_names || tallies->counts_streams)
			count_part(tallies, &part);
		if (tallies->hits)
			match_part(tallies, &part);
		rank = block.first_rank + part.to;
	}
}

void tallies_fill(Tallies *tallies)
{
	uint32_t *of_all = tallies->entries[tallies->of_all].tally.counts;
	bool reads_blocks = tallies->hits || tallies->counts_names || tallies->counts_streams;
	if (!of_all && !reads_blocks)
		return;
	const Grid *grid = tallies->grid;
	tallies->ranks = g_new(uint64_t, grid->count + 1);
	for (uint32_t x = 0; x <= grid->count; x++) {
		uint64_t rank = store_rank_at(tallies->store, MAX(grid_time(grid, x), TIME_NONE + 1));
		tallies->ranks[x] = MIN(rank, model_chronicle(tallies->model)->event_count);
	}
	for (uint32_t x = 0; x < grid->count; x++) {
		if (of_all)
			of_all[x] = MIN(tallies->ranks[x + 1] - tallies->ranks[x], UINT32_MAX);
		if (reads_blocks && tallies->ranks[x] < tallies->ranks[x + 1])
			tally_bucket(tallies, x);
	}
}
