#include "ingest/ctf/crew.h"

#include "base/parallel.h"

#include <errno.h>
#include <math.h>

#define AHEAD_BYTES (48 << 20)
#define MAX_SEGMENT_AHEAD_BYTES (2 << 20)
#define SEGMENT_BYTES (1 << 20)
#define MIN_READ_BYTES (1 << 10)
#define MAX_READ_BYTES (128 << 10)

typedef struct {
	Walk scout; /* at the start of the next segment */
	bool has_last_segment;
	GQueue segments;
	uint32_t segment_limit;
	size_t ahead_bytes; /* for each segment */
} Lane;

typedef struct {
	const Lane *lane;
	Walk walk;
	GQueue batches;
	size_t bytes;
	GList link; /* in Crew.ready */
	enum {
		SEGMENT_FULL,
		SEGMENT_READY,
		SEGMENT_BUSY,
		SEGMENT_DONE,
	} state;
} Segment;

typedef struct {
	Bench *bench;
	GString *batch;
} Hand;

struct Crew {
	GPtrArray *lanes, *threads;
	Hand own;
	const int *other_threads;
	unsigned cores;
	GMutex lock; /* over the segments' batches, bytes and states, and all that follows */
	GCond has_work, has_batch;
	GQueue ready;
	unsigned working; /* of the threads */
	bool is_dismissed;
	int shortage; /* an errno */
};

static Hand hand_new(void)
{
	return (Hand){ bench_new(), g_string_new(NULL) };
}

static void hand_clear(Hand *hand)
{
	bench_free(hand->bench);
	g_string_free(hand->batch, true);
}

/* The merge and the model are one thread each and set the pace, so no core is taken from them. */
static bool has_spare_core(const Crew *crew)
{
	unsigned others = crew->other_threads ? g_atomic_int_get(crew->other_threads) : 0;
	return 1 + others + crew->working < crew->cores;
}

static void offer(Crew *crew, Segment *segment)
{
	segment->state = segment->bytes < segment->lane->ahead_bytes ? SEGMENT_READY : SEGMENT_FULL;
	if (segment->state == SEGMENT_READY)
		g_queue_push_tail_link(&crew->ready, &segment->link);
	if (crew->ready.head && has_spare_core(crew))
		g_cond_signal(&crew->has_work);
}

/* Decodes one batch of a ready segment. The lock is held, and let go meanwhile. */
static void work_on(Crew *crew, Segment *segment, Hand *hand)
{
	g_queue_unlink(&crew->ready, &segment->link);
	segment->state = SEGMENT_BUSY;
	g_mutex_unlock(&crew->lock);

	size_t size = CLAMP(segment->lane->ahead_bytes / 2, MIN_READ_BYTES, MAX_READ_BYTES);
	WalkStatus status = walk_read(&segment->walk, hand->bench, size, g_string_truncate(hand->batch, 0));
	if (status == WALK_ENDED)
		pack_count(hand->batch, BATCH_END);
	GBytes *batch = g_bytes_new(hand->batch->str, hand->batch->len);
	int failure = hand->bench->window.failure;

	g_mutex_lock(&crew->lock);
	if (failure == EMFILE || failure == ENFILE || failure == ENOMEM)
		crew->shortage = failure;
	g_queue_push_tail(&segment->batches, batch);
	segment->bytes += hand->batch->len;
	if (status == WALK_PAUSED)
		offer(crew, segment);
	else
		segment->state = SEGMENT_DONE;
	g_cond_signal(&crew->has_batch);
}

static void *work(void *data)
{
	Crew *crew = data;
	Hand hand = hand_new();
	g_mutex_lock(&crew->lock);
	while (!crew->is_dismissed) {
		if (!crew->ready.head || !has_spare_core(crew)) {
			g_cond_wait(&crew->has_work, &crew->lock);
			continue;
		}
		crew->working++;
		work_on(crew, crew->ready.head->data, &hand);
		crew->working--;
	}
	g_mutex_unlock(&crew->lock);
	hand_clear(&hand);
	return NULL;
}

static void segment_free(void *data)
{
	Segment *segment = data;
	g_queue_clear_full(&segment->batches, (GDestroyNotify)g_bytes_unref);
	g_free(segment);
}

static void lane_free(void *data)
{
	g_queue_clear_full(&((Lane *)data)->segments, segment_free);
	g_free(data);
}

Crew *crew_new(const int *other_threads)
{
	Crew *crew = g_new0(Crew, 1);
	crew->lanes = g_ptr_array_new_with_free_func(lane_free);
	crew->threads = g_ptr_array_new_with_free_func((GDestroyNotify)(void *)g_thread_join);
	crew->own = hand_new();
	crew->other_threads = other_threads;
	crew->cores = parallel_workers();
	g_mutex_init(&crew->lock);
	g_cond_init(&crew->has_work);
	g_cond_init(&crew->has_batch);
	for (GThread *thread;
	     crew->threads->len + 1 < crew->cores && (thread = g_thread_try_new("decode", work, crew, NULL));)
		g_ptr_array_add(crew->threads, thread);
	return crew;
}

void crew_free(Crew *crew)
{
	g_mutex_lock(&crew->lock);
	crew->is_dismissed = true;
	g_cond_broadcast(&crew->has_work);
	g_mutex_unlock(&crew->lock);
	g_ptr_array_unref(crew->threads);
	g_ptr_array_unref(crew->lanes);
	hand_clear(&crew->own);
	g_mutex_clear(&crew->lock);
	g_cond_clear(&crew->has_work);
	g_cond_clear(&crew->has_batch);
	g_free(crew);
}

static void add_segments(Crew *crew, Lane *lane)
{
	while (!lane->has_last_segment && lane->segments.length < lane->segment_limit) {
		Segment *segment = g_new(Segment, 1);
		*segment = (Segment){ .lane = lane, .walk = lane->scout, .link.data = segment };
		lane->has_last_segment = lane->segment_limit == 1;
		if (!lane->has_last_segment)
			segment->walk.packets_left = walk_skip(&lane->scout, crew->own.bench, SEGMENT_BYTES,
			                                       &lane->has_last_segment);
		if (lane->has_last_segment)
			segment->walk.packets_left = UINT64_MAX;
		g_queue_push_tail(&lane->segments, segment);
		g_mutex_lock(&crew->lock);
		offer(crew, segment);
		g_mutex_unlock(&crew->lock);
	}
}

void crew_add_stream(Crew *crew, const Walk *walk, bool can_split, double share)
{
	Lane *lane = g_new0(Lane, 1);
	lane->scout = *walk;
	lane->segment_limit = can_split ? MAX(ceil(2 * parallel_workers() * share), 1) : 1;
	lane->ahead_bytes = CLAMP(AHEAD_BYTES * share / lane->segment_limit, 1, MAX_SEGMENT_AHEAD_BYTES);
	g_ptr_array_add(crew->lanes, lane);
	add_segments(crew, lane);
}

/* NULL once the segment has given all that it had. */
static GBytes *take_batch(Crew *crew, Segment *segment)
{
	while (segment->batches.length == 0 && segment->state != SEGMENT_DONE) {
		if (crew->ready.head)
			work_on(crew, segment->state == SEGMENT_READY ? segment : crew->ready.head->data,
			        &crew->own);
		else
			g_cond_wait(&crew->has_batch, &crew->lock);
	}
	GBytes *batch = g_queue_pop_head(&segment->batches);
	segment->bytes -= batch ? g_bytes_get_size(batch) : 0;
	if (segment->state == SEGMENT_FULL)
		offer(crew, segment);
	return batch;
}

GBytes *crew_next_batch(Crew *crew, uint32_t stream, GError **error)
{
	Lane *lane = crew->lanes->pdata[stream];
	g_autoptr(GBytes) batch = NULL;
	int shortage = 0;
	while (!batch) {
		add_segments(crew, lane);
		g_mutex_lock(&crew->lock);
		batch = take_batch(crew, g_queue_peek_head(&lane->segments));
		shortage = crew->shortage;
		g_mutex_unlock(&crew->lock);
		if (!batch)
			segment_free(g_queue_pop_head(&lane->segments));
	}
	if (shortage) {
		td_fail(error, TD_ERROR_SYSTEM,
		        "cannot read the trace's streams (%s); close other programs, and try again",
		        g_strerror(shortage));
		return NULL;
	}
	return g_steal_pointer(&batch);
}
