/*
 * Every 32 changes make a leaf, and every 16 nodes of one level a node of the next. So the nodes that have no
 * parent yet, the roots, follow from the digits of the number of leaves. After them comes the tail: the leaf
 * that is still being filled.
 *
 * A change is a byte that gives three sizes, then in those sizes its time and rank as differences, and its
 * value.
 */
#include "analysis/timeline/track.h"

#include <math.h>

#define FANOUT_BITS 4
#define FANOUT (1U << FANOUT_BITS)
#define CHANGE_MAX_BYTES 25

typedef struct {
	int64_t begin_ns;
	uint64_t offset; /* of its children, or of a leaf's changes */
	Summary summary;
} Node;

struct TrackEnd {
	uint32_t tail_bytes, root_count;
	uint64_t total_ns[TRACK_GROUPS], longest_ns[TRACK_GROUPS];
	Summary summary;
	Node *roots;
	uint8_t tail[TRACK_LEAF_CHANGES * CHANGE_MAX_BYTES + HEAP_SLACK];
};

static const uint8_t wide_sizes[8] = { 0, 1, 2, 3, 4, 5, 6, 8 }, rank_sizes[4] = { 1, 2, 3, 8 };

static inline unsigned bytes_needed(uint64_t number)
{
	return (71 - __builtin_clzll(number | 1)) / 8 - !number;
}

static inline uint8_t *put(uint8_t *at, uint64_t number, unsigned size)
{
	number = GUINT64_TO_LE(number);
	memcpy(at, &number, sizeof number);
	return at + size;
}

static inline uint64_t get(const uint8_t **at, unsigned size)
{
	static const uint64_t masks[9] = { 0,          0xff,         0xffff,         0xffffff,
		                           0xffffffff, 0xffffffffff, 0xffffffffffff, 0,
		                           UINT64_MAX };
	uint64_t number;
	memcpy(&number, *at, sizeof number);
	*at += size;
	return GUINT64_FROM_LE(number) & masks[size];
}

static inline uint8_t *pack_change(uint8_t *at, uint64_t ns, uint64_t ranks, uint64_t value)
{
	unsigned time_code = MIN(bytes_needed(ns), 7), value_code = MIN(bytes_needed(value), 7);
	unsigned rank_code = MIN(bytes_needed(ranks | 1) - 1, 3);
	*at = time_code | value_code << 3 | rank_code << 6;
	at = put(at + 1, ns, wide_sizes[time_code]);
	return put(put(at, ranks, rank_sizes[rank_code]), value, wide_sizes[value_code]);
}

static void unpack_leaf(const uint8_t *at, int64_t begin_ns, unsigned count, Change *changes)
{
	uint64_t time_ns = begin_ns, rank = 0;
	for (unsigned i = 0; i < count; i++) {
		unsigned codes = *at++;
		time_ns += get(&at, wide_sizes[codes & 7]);
		rank += get(&at, rank_sizes[codes >> 6]);
		changes[i] = (Change){ (int64_t)time_ns, rank, get(&at, wide_sizes[codes >> 3 & 7]) };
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

static Summary summary_of_nothing(const Track *track)
{
	return track->is_counter ? (Summary){ .least = NAN, .greatest = NAN } : (Summary){ 0 };
}

static Summary merge(const Track *track, const Node *nodes)
{
	Summary merged = summary_of_nothing(track);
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

static void seal_leaf(Track *track, Heap *heap)
{
	TrackEnd *end = track->end;
	for (unsigned group = 0; !track->is_counter && group < TRACK_GROUPS; group++)
		end->summary.ns[group] = (float)end->total_ns[group];
	if (end->root_count % FANOUT == 0)
		end->roots = g_renew(Node, end->roots, end->root_count + FANOUT);
	end->roots[end->root_count++] =
	        (Node){ track->tail_begin_ns, heap_add(heap, end->tail, end->tail_bytes), end->summary };
	for (uint64_t leaves = track->count / TRACK_LEAF_CHANGES; leaves % FANOUT == 0; leaves /= FANOUT) {
		Node *first = &end->roots[end->root_count - FANOUT];
		*first = (Node){ first->begin_ns, heap_add(heap, first, FANOUT * sizeof *first),
			         merge(track, first) };
		end->root_count -= FANOUT - 1;
	}
}

static void begin_leaf(Track *track, Heap *heap, int64_t begin_ns)
{
	if (track->count)
		seal_leaf(track, heap);
	else
		track->end = g_new0(TrackEnd, 1);
	TrackEnd *end = track->end;
	end->tail_bytes = 0;
	end->summary = summary_of_nothing(track);
	memset(end->total_ns, 0, sizeof end->total_ns);
	memset(end->longest_ns, 0, sizeof end->longest_ns);
	track->tail_begin_ns = track->last.time_ns = begin_ns;
	track->last.rank = 0;
}

/* Counts the last value, now that it is known how long it lasted. */
static inline void sum_up(const Track *track, uint64_t ns)
{
	TrackEnd *end = track->end;
	if (G_UNLIKELY(track->is_counter)) {
		end->summary.least = fmin(end->summary.least, track_number_of(track->last.value));
		end->summary.greatest = fmax(end->summary.greatest, track_number_of(track->last.value));
		return;
	}
	unsigned group = track->last.value % TRACK_GROUPS;
	uint32_t is_longest = -(uint32_t)(ns > end->longest_ns[group]);
	end->total_ns[group] += ns;
	end->summary.values[group] ^= (end->summary.values[group] ^ track->last.value) & is_longest;
	end->longest_ns[group] = MAX(end->longest_ns[group], ns);
}

void track_add(Track *track, Heap *heap, Change change)
{
	if (G_LIKELY(track->count)) {
		change.time_ns = MAX(change.time_ns, track->last.time_ns);
		change.rank = MAX(change.rank, track->last.rank);
		sum_up(track, (uint64_t)change.time_ns - track->last.time_ns);
	}
	if (G_UNLIKELY(track->count % TRACK_LEAF_CHANGES == 0))
		begin_leaf(track, heap, change.time_ns);
	TrackEnd *end = track->end;
	end->tail_bytes =
	        pack_change(end->tail + end->tail_bytes, (uint64_t)change.time_ns - track->last.time_ns,
	                    change.rank - track->last.rank, change.value) -
	        end->tail;
	track->last = change;
	track->count++;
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
	pack_bytes(bytes, end->tail, end->tail_bytes);
	track->end_offset = heap_add(heap, bytes->str, bytes->len);
	track_clear(track);
}

/* The top of a track's tree. */
typedef struct {
	const Node *roots;
	unsigned count;
	uint8_t levels[FANOUT * 64 / FANOUT_BITS]; /* a leaf is at level 0 */
	const uint8_t *tail;
} Top;

static void read_top(const Track *track, const Heap *heap, Top *top)
{
	uint64_t leaves = leaf_count(track);
	top->count = 0;
	for (int level = (63 - __builtin_clzll(leaves | 1)) / FANOUT_BITS; level >= 0; level--)
		for (unsigned left = (leaves >> level * FANOUT_BITS) % FANOUT; left > 0; left--)
			top->levels[top->count++] = level;
	top->roots = track->end ? track->end->roots : heap_at(heap, track->end_offset);
	top->tail = track->end ? track->end->tail : (const uint8_t *)(top->roots + top->count);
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
	reader->count = tail_count(reader->track);
	unpack_leaf(top.tail, reader->track->tail_begin_ns, reader->count, reader->changes);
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

static void walk_leaf(const uint8_t *bytes, unsigned count, int64_t begin_ns, int64_t until_ns,
                      const TrackWalk *walk)
{
	Change changes[TRACK_LEAF_CHANGES];
	unpack_leaf(bytes, begin_ns, count, changes);
	walk->changes(changes, count, until_ns, walk->data);
}

static void walk_node(const Heap *heap, const Node *node, unsigned level, int64_t until_ns,
                      const TrackWalk *walk)
{
	if (until_ns < walk->begin_ns || node->begin_ns >= walk->end_ns)
		return;
	if ((uint64_t)until_ns - node->begin_ns <= walk->grain_ns) {
		walk->summary(&node->summary, node->begin_ns, until_ns, walk->data);
	} else if (level == 0) {
		walk_leaf(heap_at(heap, node->offset), TRACK_LEAF_CHANGES, node->begin_ns, until_ns, walk);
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
	walk_leaf(top.tail, tail_count(track), track->tail_begin_ns, MAX(last_ns, track->last.time_ns), walk);
}
