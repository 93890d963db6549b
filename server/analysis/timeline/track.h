/*
 * One value over time: its changes in order, packed in leaves under a tree of summaries, so that drawing it
 * costs by the pixel. It can be read while it grows, between additions.
 */
#pragma once

#include "analysis/timeline/heap.h"

#define TRACK_LEAF_CHANGES 32

/* The low bits of a state's value. Group 0 is quiet; time in each group is summed apart. */
#define TRACK_GROUPS 4

typedef struct {
	int64_t time_ns;
	uint64_t rank, value;
} Change;

typedef union {
	struct {
		float ns[TRACK_GROUPS];
		uint32_t values[TRACK_GROUPS]; /* the one that lasted longest */
	};
	struct {
		double least, greatest; /* of a counter; NaN if it was never known */
	};
} Summary;

/* What is not in the heap yet. */
typedef struct TrackEnd TrackEnd;

/* All zeros is an empty track of states. */
typedef struct {
	uint64_t count, last_value;
	TrackEnd *end;       /* NULL once the track is closed */
	uint32_t tail_bytes; /* of the changes after the last full leaf */
	bool is_counter;
	int64_t tail_begin_ns;
	uint64_t end_offset;
} Track;

/* Times and ranks must not decrease. */
void track_add(Track *track, Heap *heap, int64_t time_ns, uint64_t rank, uint64_t value);

/* Has the processor fetch the memory that the next few additions will touch. */
void track_prefetch(const Track *track);

/* Adds the change unless the value is the same as before. */
static inline void track_set(Track *track, Heap *heap, int64_t time_ns, uint64_t rank, uint64_t value)
{
	if (track->last_value != value)
		track_add(track, heap, time_ns, rank, value);
}

/* Of a track that is open and not empty. */
Change track_last(const Track *track);

/* Moves all of it to the heap. Nothing may be added after. */
void track_close(Track *track, Heap *heap);
void track_clear(Track *track);

/* A counter's number as a value; NaN stands for unknown. Round numbers pack short. */
static inline uint64_t track_value_of(double number)
{
	uint64_t bits;
	memcpy(&bits, &number, sizeof bits);
	return GUINT64_SWAP_LE_BE(bits);
}

static inline double track_number_of(uint64_t value)
{
	double number;
	value = GUINT64_SWAP_LE_BE(value);
	memcpy(&number, &value, sizeof number);
	return number;
}

/* Reads changes by their number. Neighbours cost O(1), others O(log n). */
typedef struct {
	const Track *track;
	const Heap *heap;
	uint64_t first, count; /* the changes at hand */
	Change changes[TRACK_LEAF_CHANGES];
} TrackReader;

void track_reader_init(TrackReader *reader, const Track *track, const Heap *heap);
void track_reader_load(TrackReader *reader, uint64_t index);

/* index must be below the track's count. */
static inline Change track_change(TrackReader *reader, uint64_t index)
{
	if (G_UNLIKELY(index - reader->first >= reader->count))
		track_reader_load(reader, index);
	return reader->changes[index - reader->first];
}

/* How many changes come at or before the time; the last of them is in force then. O(log n). */
uint64_t track_count_until(TrackReader *reader, int64_t time_ns);

/* A pass over what overlaps [begin_ns, end_ns), in order. Each value lasts until the next, or until_ns. */
typedef struct {
	int64_t begin_ns, end_ns;
	uint64_t grain_ns; /* a stretch this short is given as its summary */
	void (*changes)(const Change *changes, unsigned count, int64_t until_ns, void *data);
	void (*summary)(const Summary *summary, int64_t begin_ns, int64_t until_ns, void *data);
	void *data;
} TrackWalk;

/* The last value lasts until last_ns, which is not before it begins. */
void track_walk(const Track *track, const Heap *heap, int64_t last_ns, const TrackWalk *walk);
