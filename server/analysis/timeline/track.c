/*
 * Every 32 changes make a leaf, and every 8 nodes of one level a node of the next. So the nodes that have no
 * parent yet, the roots, follow from the digits of the number of leaves. After them comes the tail: the leaf
 * that is still being filled.
 */
#include "analysis/timeline/track.h"

#include "analysis/timeline/leaf.h"
#include "base/memory.h"

#include <math.h>

#define FANOUT_BITS 3
#define FANOUT (1U << FANOUT_BITS)

/* Enough for a thread's usual turn on a CPU. */
#define PREFETCHED_TAIL_BYTES 64
#define USUAL_LEAF_BYTES 192

typedef struct {
	int64_t begin_ns;
	uint64_t offset; /* of its children, or of a leaf */
	Summary summary;
} Node;

/* The summary of a leaf of states, in the making. */
typedef struct {
	uint64_t ns;
	uint64_t longest; /* the bits of a duration as a float, above the value that lasted so long */
} GroupTally;

/* Each change is packed and tallied as it comes, so that thousands of these fit the processor's caches. */
struct TrackEnd {
	GroupTally tallies[TRACK_GROUPS];
	LeafHistory history;
	Node *roots;
	uint32_t root_count;
	Leaf tail;
};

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

static Summary sum_up_counter(const Leaf *leaf)
{
	Change changes[TRACK_LEAF_CHANGES];
	leaf_unpack(leaf, 0, TRACK_LEAF_CHANGES, changes);
	Summary summary = { .least = NAN, .greatest = NAN };
	for (unsigned i = 0; i < TRACK_LEAF_CHANGES; i++) {
		summary.least = fmin(summary.least, track_number_of(changes[i].value));
		summary.greatest = fmax(summary.greatest, track_number_of(changes[i].value));
	}
	return summary;
}

static inline void tally(TrackEnd *end, uint64_t value, uint64_t ns)
{
	union {
		float ns;
		uint32_t bits; /* in the same order as the floats */
	} duration = { (float)(int64_t)ns };
	GroupTally *group = &end->tallies[value % TRACK_GROUPS];
	group->ns += ns;
	group->longest = MAX(group->longest, (uint64_t)duration.bits << 32 | (uint32_t)value);
}

static void sum_up_states(const GroupTally *tallies, Summary *summary)
{
	for (unsigned group = 0; group < TRACK_GROUPS; group++) {
		summary->ns[group] = (float)tallies[group].ns;
		summary->values[group] = (uint32_t)tallies[group].longest;
	}
}

static void seal_leaf(Track *track, Heap *heap)
{
	TrackEnd *end = track->end;
	if (end->root_count % FANOUT == 0)
		end->roots = g_renew(Node, end->roots, end->root_count + FANOUT);
	Node *node = &end->roots[end->root_count++];
	node->begin_ns = track->tail_begin_ns;
	node->offset = heap_add(heap, &end->tail, leaf_size(track->tail_bytes));
	if (track->is_counter)
		node->summary = sum_up_counter(&end->tail);
	else
		sum_up_states(end->tallies, &node->summary);
	for (uint64_t leaves = track->count / TRACK_LEAF_CHANGES; leaves % FANOUT == 0; leaves /= FANOUT) {
		Node *first = &end->roots[end->root_count - FANOUT];
		*first = (Node){ first->begin_ns, heap_add(heap, first, FANOUT * sizeof *first),
			         merge(track, first) };
		end->root_count -= FANOUT - 1;
	}
}

static G_NO_INLINE void begin_leaf(Track *track, Heap *heap, int64_t begin_ns)
{
	if (track->count) {
		tally(track->end, track->last_value, (uint64_t)begin_ns - track->end->history.time_ns);
		seal_leaf(track, heap);
	} else {
		track->end = g_new0(TrackEnd, 1);
	}
	memset(track->end->tallies, 0, sizeof track->end->tallies);
	track->end->history = (LeafHistory){ .time_ns = begin_ns };
	track->tail_begin_ns = begin_ns;
	track->tail_bytes = 0;
}

void track_add(Track *track, Heap *heap, int64_t time_ns, uint64_t rank, uint64_t value)
{
	unsigned index = track->count % TRACK_LEAF_CHANGES;
	if (G_UNLIKELY(index == 0))
		begin_leaf(track, heap, time_ns);
	TrackEnd *end = track->end;
	tally(end, track->last_value, (uint64_t)time_ns - end->history.time_ns);
	track->count++;
	track->last_value = value;
	track->tail_bytes = leaf_add(&end->tail, index, track->tail_bytes, &end->history,
	                             (Change){ time_ns, rank, value });
}

void track_prefetch(const Track *track)
{
	if (!track->end)
		return;
	prefetch(track->end, offsetof(TrackEnd, tail.bytes));
	prefetch(track->end->tail.bytes + track->tail_bytes, PREFETCHED_TAIL_BYTES);
}

Change track_last(const Track *track)
{
	return (Change){ track->end->history.time_ns, track->end->history.rank, track->last_value };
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
	pack_bytes(bytes, &end->tail, leaf_size(track->tail_bytes));
	track->end_offset = heap_add(heap, bytes->str, bytes->len);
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
	const Leaf *tail = track->end ? &track->end->tail : (const Leaf *)(top->roots + top->count);
	leaf_unpack(tail, track->tail_begin_ns, tail_count(track), changes);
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
		if (top.levels[i] > 0 && (leaf + 1) % FANOUT)
			prefetch(heap_at(reader->heap, node[1].offset), USUAL_LEAF_BYTES);
		reader->count = TRACK_LEAF_CHANGES;
		leaf_unpack(heap_at(reader->heap, node->offset), node->begin_ns, reader->count,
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

/* What lies below the nodes is scattered over the heap, so it pays to ask for it all at once. Were it not
 * inlined, GCC would find it without effect and drop the call. */
__attribute__((always_inline)) static inline void prefetch_below(const Heap *heap, const Node *nodes,
                                                                 unsigned level, const TrackWalk *walk)
{
	for (const Node *node = nodes; node + 1 < nodes + FANOUT && node->begin_ns < walk->end_ns; node++) {
		if (node[1].begin_ns < walk->begin_ns ||
		    (uint64_t)node[1].begin_ns - node->begin_ns <= walk->grain_ns)
			continue;
		if (level == 0)
			prefetch(heap_at(heap, node->offset), USUAL_LEAF_BYTES);
		else
			prefetch(heap_at(heap, node->offset), FANOUT * sizeof(Node));
	}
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
		leaf_unpack(heap_at(heap, node->offset), node->begin_ns, TRACK_LEAF_CHANGES, changes);
		walk->changes(changes, TRACK_LEAF_CHANGES, until_ns, walk->data);
	} else {
		const Node *children = heap_at(heap, node->offset);
		prefetch_below(heap, children, level - 1, walk);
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
