/*
 * Every 32 changes make a leaf, and every 16 nodes of one level a node of the next. So the nodes that have no
 * parent yet, the roots, follow from the digits of the number of leaves. After them comes the tail: the leaf
 * that is still being filled.
 *
 * A leaf is its first rank, then three columns: times and ranks as differences, and values. Each column
 * starts with the number of bits that its items take.
 */
#include "analysis/timeline/track.h"

#include <math.h>

#define FANOUT_BITS 4
#define FANOUT (1U << FANOUT_BITS)
#define RANK_BYTES 6
#define LEAF_MAX_BYTES (TRACK_LEAF_CHANGES * sizeof(Change) + 32)

/* Wider items might not lie within one load of 8 bytes, so they take all 64 bits. */
#define MAX_PACKED_BITS 56

struct TrackNode {
	int64_t begin_ns;
	uint64_t offset; /* of its children, or of a leaf's changes */
	Summary summary;
};

typedef TrackNode Node;

static inline void store_word(uint8_t *at, uint64_t word)
{
	word = GUINT64_TO_LE(word);
	memcpy(at, &word, sizeof word);
}

static inline uint64_t load_word(const uint8_t *at)
{
	uint64_t word;
	memcpy(&word, at, sizeof word);
	return GUINT64_FROM_LE(word);
}

/* all_bits is the items ORed together. Returns the column's end. */
static inline uint8_t *pack_column(uint8_t *at, const uint64_t *items, unsigned count, uint64_t all_bits)
{
	unsigned width = *at++ = all_bits >> MAX_PACKED_BITS ? 64 : g_bit_storage(all_bits);
	for (unsigned i = 0; width == 64 && i < count; i++, at += sizeof *items)
		store_word(at, items[i]);
	uint64_t word = 0;
	unsigned used = 0;
	for (unsigned i = 0; width < 64 && i < count; i++) {
		word |= items[i] << used;
		used += width;
		store_word(at, word);
		at += used / 8;
		word >>= used & ~7U;
		used %= 8;
	}
	return at + (used > 0);
}

static size_t pack_leaf(const Change *changes, unsigned count, uint8_t *bytes)
{
	uint64_t times[TRACK_LEAF_CHANGES], ranks[TRACK_LEAF_CHANGES], values[TRACK_LEAF_CHANGES];
	uint64_t time_ns = changes->time_ns, rank = changes->rank, time_bits = 0, rank_bits = 0,
	         value_bits = 0;
	for (unsigned i = 0; i < count; i++) {
		time_bits |= times[i] = changes[i].time_ns - time_ns;
		rank_bits |= ranks[i] = changes[i].rank - rank;
		value_bits |= values[i] = changes[i].value;
		time_ns = changes[i].time_ns;
		rank = changes[i].rank;
	}
	store_word(bytes, changes->rank);
	uint8_t *at = pack_column(bytes + RANK_BYTES, times, count, time_bits);
	return pack_column(pack_column(at, ranks, count, rank_bits), values, count, value_bits) - bytes;
}

typedef struct {
	const uint8_t *items;
	unsigned width;
	uint64_t mask;
} PackedColumn;

static inline PackedColumn column_from(const uint8_t **at, unsigned count)
{
	PackedColumn column = { *at + 1, **at, UINT64_MAX >> (64 - **at) };
	*at += 1 + (count * column.width + 7) / 8;
	return column;
}

static inline uint64_t item_of(PackedColumn column, unsigned i)
{
	return load_word(column.items + i * column.width / 8) >> i * column.width % 8 & column.mask;
}

static void unpack_leaf(const uint8_t *at, int64_t begin_ns, unsigned count, Change *restrict changes)
{
	uint64_t time_ns = begin_ns, rank = load_word(at) & (UINT64_MAX >> (64 - 8 * RANK_BYTES));
	at += RANK_BYTES;
	PackedColumn times = column_from(&at, count);
	PackedColumn ranks = column_from(&at, count);
	PackedColumn values = column_from(&at, count);
	for (unsigned i = 0; i < count; i++) {
		changes[i].time_ns = (int64_t)(time_ns += item_of(times, i));
		changes[i].rank = rank += item_of(ranks, i);
		changes[i].value = item_of(values, i);
	}
}

static uint64_t leaf_count(const Track *track)
{
	return track->count ? (track->count - 1) / TRACK_LEAF_CHANGES : 0;
}

static unsigned tail_count(const Track *track)
{
	return track->count - leaf_count(track) * TRACK_LEAF_CHANGES;
}

static Summary merge(const Track *track, const Node *nodes)
{
	Summary merged = track->is_counter ? (Summary){ .least = NAN, .greatest = NAN } : (Summary){ 0 };
	float longest_ns[TRACK_GROUPS] = { 0 };
	for (const Node *node = nodes; node < nodes + FANOUT; node++) {
		const Summary *part = &node->summary;
		if (track->is_counter) {
			merged.least = fmin(merged.least, part->least);
			merged.greatest = fmax(merged.greatest, part->greatest);
			continue;
		}
		for (unsigned group = 0; group < TRACK_GROUPS; group++) {
			merged.ns[group] += part->ns[group];
			merged.values[group] = part->ns[group] > longest_ns[group] ? part->values[group]
			                                                           : merged.values[group];
			longest_ns[group] = MAX(longest_ns[group], part->ns[group]);
		}
	}
	return merged;
}

static Summary sum_up_counter(const Change *changes)
{
	Summary summary = { .least = NAN, .greatest = NAN };
	for (unsigned i = 0; i < TRACK_LEAF_CHANGES; i++) {
		summary.least = fmin(summary.least, track_number_of(changes[i].value));
		summary.greatest = fmax(summary.greatest, track_number_of(changes[i].value));
	}
	return summary;
}

/* The longest of a group is found as the greatest duration with its index in the low bits. */
static Summary sum_up_states(const Change *changes, int64_t until_ns)
{
	uint64_t total_ns[TRACK_GROUPS] = { 0 }, longest[TRACK_GROUPS] = { 0 };
	for (unsigned i = TRACK_LEAF_CHANGES; i-- > 0; until_ns = changes[i].time_ns) {
		uint64_t ns = (uint64_t)until_ns - changes[i].time_ns;
		unsigned group = changes[i].value % TRACK_GROUPS;
		total_ns[group] += ns;
		longest[group] = MAX(longest[group], ns * TRACK_LEAF_CHANGES + i);
	}
	Summary summary;
	for (unsigned group = 0; group < TRACK_GROUPS; group++) {
		summary.ns[group] = (float)total_ns[group];
		summary.values[group] = changes[longest[group] % TRACK_LEAF_CHANGES].value;
	}
	return summary;
}

static void seal_leaf(Track *track, Heap *heap, int64_t until_ns)
{
	TrackEnd *end = track->end;
	uint8_t bytes[LEAF_MAX_BYTES];
	if (end->root_count % FANOUT == 0)
		end->roots = g_renew(Node, end->roots, end->root_count + FANOUT);
	end->roots[end->root_count++] =
	        (Node){ track->tail_begin_ns,
		        heap_add(heap, bytes, pack_leaf(end->tail, TRACK_LEAF_CHANGES, bytes)),
		        track->is_counter ? sum_up_counter(end->tail) : sum_up_states(end->tail, until_ns) };
	for (uint64_t leaves = track->count / TRACK_LEAF_CHANGES; leaves % FANOUT == 0; leaves /= FANOUT) {
		Node *first = &end->roots[end->root_count - FANOUT];
		*first = (Node){ first->begin_ns, heap_add(heap, first, FANOUT * sizeof *first),
			         merge(track, first) };
		end->root_count -= FANOUT - 1;
	}
}

void track_begin_leaf(Track *track, Heap *heap, int64_t begin_ns)
{
	if (track->count)
		seal_leaf(track, heap, begin_ns);
	else
		track->end = g_new0(TrackEnd, 1);
	track->tail_begin_ns = begin_ns;
}

void track_clear(Track *track)
{
	if (track->end)
		g_free(track->end->roots);
	g_clear_pointer(&track->end, g_free);
}

void track_close(Track *track, Heap *heap)
{
	const TrackEnd *end = track->end;
	if (!end)
		return;
	g_autoptr(GString) bytes = g_string_new_len((const char *)end->roots, end->root_count * sizeof(Node));
	size_t tail_bytes = pack_leaf(end->tail, tail_count(track), pack_reserve(bytes, LEAF_MAX_BYTES));
	track->end_offset = heap_add(heap, bytes->str, bytes->len + tail_bytes);
	track_clear(track);
}

/* The top of a track's tree. */
typedef struct {
	const Node *roots;
	unsigned count;
	uint8_t levels[FANOUT * 64 / FANOUT_BITS]; /* a leaf is at level 0 */
} Top;

static void read_top(const Track *track, const Heap *heap, Top *top)
{
	uint64_t leaves = leaf_count(track);
	top->count = 0;
	for (int level = (63 - __builtin_clzll(leaves | 1)) / FANOUT_BITS; level >= 0; level--)
		for (unsigned left = (leaves >> level * FANOUT_BITS) % FANOUT; left > 0; left--)
			top->levels[top->count++] = level;
	top->roots = track->end ? track->end->roots : heap_at(heap, track->end_offset);
}

/* Returns the number of its changes. */
static unsigned read_tail(const Track *track, const Top *top, Change *changes)
{
	if (track->end)
		memcpy(changes, track->end->tail, tail_count(track) * sizeof *changes);
	else
		unpack_leaf((const uint8_t *)(top->roots + top->count), track->tail_begin_ns,
		            tail_count(track), changes);
	return tail_count(track);
}

static uint64_t leaves_below(unsigned level)
{
	return (uint64_t)1 << level * FANOUT_BITS;
}

void track_reader_init(TrackReader *reader, const Track *track, const Heap *heap)
{
	reader->track = track;
	reader->heap = heap;
	reader->first = reader->count = 0;
}

void track_reader_load(TrackReader *reader, uint64_t index)
{
	Top top;
	read_top(reader->track, reader->heap, &top);
	uint64_t leaf = index / TRACK_LEAF_CHANGES;
	reader->first = leaf * TRACK_LEAF_CHANGES;
	for (unsigned i = 0; i < top.count; leaf -= leaves_below(top.levels[i++])) {
		if (leaf >= leaves_below(top.levels[i]))
			continue;
		const Node *node = &top.roots[i];
		for (unsigned level = top.levels[i]; level-- > 0;)
			node = (const Node *)heap_at(reader->heap, node->offset) +
			       (leaf >> level * FANOUT_BITS) % FANOUT;
		reader->count = TRACK_LEAF_CHANGES;
		unpack_leaf(heap_at(reader->heap, node->offset), node->begin_ns, reader->count,
		            reader->changes);
		return;
	}
	reader->count = read_tail(reader->track, &top, reader->changes);
}

/* The last leaf that begins at or before the time, or else the first. */
static uint64_t leaf_at(const Track *track, const Heap *heap, int64_t time_ns)
{
	if (track->tail_begin_ns <= time_ns || leaf_count(track) == 0)
		return leaf_count(track);
	Top top;
	read_top(track, heap, &top);
	uint64_t leaf = 0;
	unsigned root = 0;
	for (; root + 1 < top.count && top.roots[root + 1].begin_ns <= time_ns; root++)
		leaf += leaves_below(top.levels[root]);
	const Node *node = &top.roots[root];
	for (unsigned level = top.levels[root]; level-- > 0;) {
		node = heap_at(heap, node->offset);
		for (unsigned child = 1; child < FANOUT && node[1].begin_ns <= time_ns; child++, node++)
			leaf += leaves_below(level);
	}
	return leaf;
}

uint64_t track_count_until(TrackReader *reader, int64_t time_ns)
{
	const Track *track = reader->track;
	uint64_t count = leaf_at(track, reader->heap, time_ns) * TRACK_LEAF_CHANGES;
	uint64_t stop = MIN(count + TRACK_LEAF_CHANGES, track->count);
	while (count < stop && track_change(reader, count).time_ns <= time_ns)
		count++;
	return count;
}

static void walk_node(const Heap *heap, const Node *node, unsigned level, int64_t until_ns,
                      const TrackWalk *walk)
{
	if (until_ns < walk->begin_ns || node->begin_ns >= walk->end_ns)
		return;
	if ((uint64_t)until_ns - node->begin_ns <= walk->grain_ns) {
		walk->summary(&node->summary, node->begin_ns, until_ns, walk->data);
	} else if (level == 0) {
		Change changes[TRACK_LEAF_CHANGES];
		unpack_leaf(heap_at(heap, node->offset), node->begin_ns, TRACK_LEAF_CHANGES, changes);
		walk->changes(changes, TRACK_LEAF_CHANGES, until_ns, walk->data);
	} else {
		const Node *children = heap_at(heap, node->offset);
		for (unsigned i = 0; i < FANOUT; i++)
			walk_node(heap, &children[i], level - 1,
			          i + 1 < FANOUT ? children[i + 1].begin_ns : until_ns, walk);
	}
}

void track_walk(const Track *track, const Heap *heap, int64_t last_ns, const TrackWalk *walk)
{
	if (!track->count)
		return;
	Top top;
	read_top(track, heap, &top);
	for (unsigned i = 0; i < top.count; i++)
		walk_node(heap, &top.roots[i], top.levels[i],
		          i + 1 < top.count ? top.roots[i + 1].begin_ns : track->tail_begin_ns, walk);
	Change changes[TRACK_LEAF_CHANGES];
	unsigned count = read_tail(track, &top, changes);
	walk->changes(changes, count, last_ns, walk->data);
}
