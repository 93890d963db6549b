#include "analysis/timeline/scope.h"

#include "base/parallel.h"

#define NO_BUCKET UINT32_MAX
#define MAX_SHARES 64
#define MIN_SHARE_EVENTS (16 * BLOCK_MAX_EVENTS)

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
	for (uint32_t i = 0; scope.kind == SCOPE_NAME && i < block->class_count; i++) {
		uint32_t class = block->class_counts[i].class_index;
		if (class < store_class_count(block->store) &&
		    g_str_equal(store_class(block->store, class)->name, scope.name))
			return true;
	}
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

/* Entry 0 takes whatever nobody asked for. */
struct Tallies {
	const Model *model;
	const Store *store;
	const Grid *grid;
	const Hits *hits;
	Entry entries[UINT8_MAX + 1];
	unsigned count;
	bool counts_streams, counts_names;
	bool has_kind[SCOPE_NAME + 1];
	uint8_t of_all, *by_class, *by_stream, *by_thread, *stream_by_origin, *cpu_by_origin;
	uint32_t origin_count;
	uint64_t *ranks;      /* where each bucket begins, and the last ends */
	uint32_t share_count; /* runs of buckets that the cores take */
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
	tallies->by_class = g_new0(uint8_t, store_class_count(store) + UINT8_MAX + 1);
	tallies->by_stream = g_new0(uint8_t, store_stream_count(store));
	tallies->by_thread = g_new0(uint8_t, store_thread_count(store));
	tallies->origin_count = store_origin_count(store);
	tallies->stream_by_origin = g_new0(uint8_t, tallies->origin_count + UINT8_MAX + 1);
	tallies->cpu_by_origin = g_new0(uint8_t, tallies->origin_count);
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
	g_free(tallies->stream_by_origin);
	g_free(tallies->cpu_by_origin);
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
	tallies->has_kind[scope.kind] = true;
	tallies->entries[index] =
	        (Entry){ { NULL, tallies->hits ? g_new0(MatchCell, tallies->grid->count) : NULL }, scope };
	for (uint32_t i = 0; scope.kind == SCOPE_NAME && i < store_class_count(store); i++)
		if (g_str_equal(store_class(store, i)->name, scope.name))
			tallies->by_class[i] = index;
	for (uint32_t i = 0; scope.kind == SCOPE_THREAD && tallies->hits && i < store_thread_count(store);
	     i++)
		if (store_thread(store, i)->tid == scope.number)
			tallies->by_thread[i] = index;
	for (uint32_t i = 0; i < tallies->origin_count; i++) {
		EventOrigin origin = *store_origin(store, i);
		if (scope.kind == SCOPE_STREAM && origin.stream == scope.number)
			tallies->stream_by_origin[i] = index;
		if (scope.kind == SCOPE_CPU && origin.cpu == scope.number)
			tallies->cpu_by_origin[i] = index;
	}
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

static inline uint32_t origin_at(const Tallies *tallies, const Block *block, uint32_t i)
{
	uint64_t origin = column_at(block->origins, i);
	return origin < tallies->origin_count ? origin : 0;
}

static inline uint8_t entry_in(const uint8_t *table, uint32_t size, Column column, uint32_t i)
{
	uint64_t index = column_at(column, i);
	return index < size ? table[index] : 0;
}

/* The part of a block that lies in one bucket. */
typedef struct {
	uint32_t from, to, x;
} Part;

typedef struct {
	uint32_t by_entry[UINT8_MAX + 1];
} Counts;

static Counts count_block(const Tallies *tallies, const Block *block, uint32_t index)
{
	Counts counts = { 0 };
	for (uint32_t i = 0; tallies->counts_names && i < block->class_count; i++)
		if (block->class_counts[i].class_index < store_class_count(tallies->store))
			counts.by_entry[tallies->by_class[block->class_counts[i].class_index]] +=
			        block->class_counts[i].event_count;
	uint32_t count = 0;
	const StreamCount *streams =
	        tallies->counts_streams ? streams_in(tallies->model, index, &count) : NULL;
	for (uint32_t i = 0; i < count; i++)
		counts.by_entry[tallies->by_stream[streams[i].stream]] += streams[i].event_count;
	return counts;
}

/* Counts a column of bytes through a table. Four sums keep equal neighbours from waiting for each other. */
static void count_bytes(const Tallies *tallies, const uint8_t *items, const uint8_t *entries, Part part,
                        Counts *counts)
{
	uint16_t sums[UINT8_MAX + 1][4];
	memset(sums, 0, tallies->count * sizeof *sums);
	uint32_t i = part.from;
	for (; i + 4 <= part.to; i += 4) {
		sums[entries[items[i]]][0]++;
		sums[entries[items[i + 1]]][1]++;
		sums[entries[items[i + 2]]][2]++;
		sums[entries[items[i + 3]]][3]++;
	}
	for (; i < part.to; i++)
		sums[entries[items[i]]][0]++;
	for (unsigned entry = 0; entry < tallies->count; entry++)
		counts->by_entry[entry] += sums[entry][0] + sums[entry][1] + sums[entry][2] + sums[entry][3];
}

static Counts count_part(const Tallies *tallies, const Block *block, Part part)
{
	Counts counts = { 0 };
	uint32_t class_count = store_class_count(tallies->store);
	if (tallies->counts_names && block->classes.width == 1)
		count_bytes(tallies, block->classes.items, tallies->by_class, part, &counts);
	for (uint32_t i = part.from; tallies->counts_names && block->classes.width > 1 && i < part.to; i++)
		counts.by_entry[entry_in(tallies->by_class, class_count, block->classes, i)]++;
	if (tallies->counts_streams && block->origins.width == 1)
		count_bytes(tallies, block->origins.items, tallies->stream_by_origin, part, &counts);
	for (uint32_t i = part.from; tallies->counts_streams && block->origins.width > 1 && i < part.to; i++)
		counts.by_entry[tallies->stream_by_origin[origin_at(tallies, block, i)]]++;
	return counts;
}

static void add_counts(const Tallies *tallies, const Counts *counts, uint32_t x)
{
	for (unsigned i = 1; i < tallies->count; i++)
		if (counts->by_entry[i] && tallies->entries[i].tally.counts)
			tallies->entries[i].tally.counts[x] += counts->by_entry[i];
}

/* The largest part is not read: it has what the others leave of the block's own counts. */
static void count_parts(const Tallies *tallies, const Block *block, uint32_t index, const Part *parts,
                        uint32_t count)
{
	const Part *largest = parts;
	for (const Part *part = parts; part < parts + count; part++)
		largest = part->to - part->from > largest->to - largest->from ? part : largest;
	Counts rest = count_block(tallies, block, index);
	for (const Part *part = parts; part < parts + count; part++) {
		if (part == largest)
			continue;
		Counts counts = count_part(tallies, block, *part);
		for (unsigned i = 1; i < tallies->count; i++)
			rest.by_entry[i] -= counts.by_entry[i];
		if (part->x != NO_BUCKET)
			add_counts(tallies, &counts, part->x);
	}
	if (largest->x != NO_BUCKET)
		add_counts(tallies, &rest, largest->x);
}

/* A block's matches within one bucket. */
typedef struct {
	const Block *block;
	uint32_t x, count;
	uint16_t positions[BLOCK_MAX_EVENTS];
} Found;

/* Those of them that belong to one entry. */
typedef struct {
	uint16_t count, first, last;
} Portion;

static void find_in_part(Found *found, const uint64_t *bits, Part part)
{
	uint32_t count = 0;
	for (uint32_t word = part.from / 64; word * 64 < part.to; word++) {
		uint64_t rest = bits[word];
		if (word == part.from / 64)
			rest &= UINT64_MAX << part.from % 64;
		if (word == part.to / 64)
			rest &= ~(UINT64_MAX << part.to % 64);
		for (; rest; rest &= rest - 1)
			found->positions[count++] = word * 64 + __builtin_ctzll(rest);
	}
	found->x = part.x;
	found->count = count;
}

static int64_t place_of(const Tallies *tallies, const Block *block, uint32_t i)
{
	const CallRule *rule = &model_rules(tallies->model)[block_class_index(block, i)];
	return (int64_t)(block->first_rank + i) * 2 - (rule->step == CALL_STEP_LEAVE);
}

static void note_matches(const Tallies *tallies, const Found *found, uint8_t entry, Portion portion)
{
	if (!entry || !portion.count)
		return;
	MatchCell *cell = &tallies->entries[entry].tally.matches[found->x];
	if (!cell->count)
		cell->first = place_of(tallies, found->block, portion.first);
	cell->last = place_of(tallies, found->block, portion.last);
	cell->count += portion.count;
}

/* Gives each match to the entry that the table has for its number in the column. */
static void deal_matches(const Tallies *tallies, const Found *found, Column column, const uint8_t *table,
                         uint32_t size)
{
	Portion portions[UINT8_MAX + 1];
	memset(portions, 0, tallies->count * sizeof *portions);
	for (uint32_t i = 0; i < found->count; i++) {
		uint16_t position = found->positions[i];
		uint8_t entry = entry_in(table, size, column, position);
		if (!entry)
			continue;
		if (!portions[entry].count++)
			portions[entry].first = position;
		portions[entry].last = position;
	}
	for (unsigned entry = 1; entry < tallies->count; entry++)
		note_matches(tallies, found, entry, portions[entry]);
}

static void match_part(const Tallies *tallies, const Block *block, const uint64_t *bits, Part part)
{
	Found found;
	found.block = block;
	find_in_part(&found, bits, part);
	if (!found.count)
		return;
	const Store *store = tallies->store;
	note_matches(tallies, &found, tallies->of_all,
	             (Portion){ found.count, found.positions[0], found.positions[found.count - 1] });
	if (tallies->has_kind[SCOPE_NAME])
		deal_matches(tallies, &found, block->classes, tallies->by_class, store_class_count(store));
	if (tallies->has_kind[SCOPE_STREAM])
		deal_matches(tallies, &found, block->origins, tallies->stream_by_origin,
		             tallies->origin_count);
	if (tallies->has_kind[SCOPE_CPU])
		deal_matches(tallies, &found, block->origins, tallies->cpu_by_origin, tallies->origin_count);
	if (tallies->has_kind[SCOPE_THREAD])
		deal_matches(tallies, &found, block->threads, tallies->by_thread, store_thread_count(store));
}

/* The buckets from x up to end_x, of which x moves on with the blocks. */
typedef struct {
	uint32_t x, end_x;
} Share;

/* Cuts a block where the share's buckets begin. */
static uint32_t cut_block(const Tallies *tallies, const Block *block, Share *share, Part *parts)
{
	const uint64_t *ranks = tallies->ranks;
	uint32_t count = 0;
	for (uint32_t from = 0; from < block->event_count; from = parts[count++].to) {
		uint64_t rank = block->first_rank + from;
		while (share->x < share->end_x && ranks[share->x + 1] <= rank)
			share->x++;
		bool is_before = rank < ranks[share->x], is_after = share->x == share->end_x;
		uint64_t end_rank = is_after ? UINT64_MAX : ranks[share->x + !is_before];
		parts[count] = (Part){ from, MIN(end_rank - block->first_rank, block->event_count),
			               is_before || is_after ? NO_BUCKET : share->x };
	}
	return count;
}

static void tally_share(uint32_t piece, G_GNUC_UNUSED uint32_t worker, void *data)
{
	const Tallies *tallies = data;
	Share share = { piece * tallies->grid->count / tallies->share_count,
		        (piece + 1) * tallies->grid->count / tallies->share_count };
	uint64_t first_rank = tallies->ranks[share.x], end_rank = tallies->ranks[share.end_x];
	if (first_rank == end_rank)
		return;
	g_autofree Part *parts = g_new0(Part, BLOCK_MAX_EVENTS);
	uint32_t last = store_block_of(tallies->store, end_rank - 1);
	for (uint32_t index = store_block_of(tallies->store, first_rank); index <= last; index++) {
		Block block = store_block(tallies->store, index);
		uint32_t count = cut_block(tallies, &block, &share, parts);
		if (tallies->counts_names || tallies->counts_streams)
			count_parts(tallies, &block, index, parts, count);
		const uint64_t *bits = tallies->hits ? hits_in_block(tallies->hits, index) : NULL;
		for (uint32_t i = 0; bits && i < count; i++)
			if (parts[i].x != NO_BUCKET)
				match_part(tallies, &block, bits, parts[i]);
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
	for (uint32_t x = 0; of_all && x < grid->count; x++)
		of_all[x] = MIN(tallies->ranks[x + 1] - tallies->ranks[x], UINT32_MAX);
	uint64_t event_count = tallies->ranks[grid->count] - tallies->ranks[0];
	tallies->share_count = MIN(event_count / MIN_SHARE_EVENTS + 1, MAX_SHARES);
	if (reads_blocks)
		parallel_for(tallies->share_count, tally_share, tallies);
}
