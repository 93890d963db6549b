/*
 * A trace's index, memory-mapped. A Store is an immutable snapshot, so any thread may use it. While a trace
 * is being indexed, opening it again gives a later snapshot, in which every rank, block, class and thread of
 * the earlier one keeps its number. Pointers that come from a Store live as long as it does.
 */
#pragma once

#include "store/class.h"

#define TIME_NONE INT64_MIN /* the time of an event whose stream has no clock */
#define ID_NONE (-1)        /* an unknown CPU, pid or tid */
#define CPU_LIMIT 65536     /* a higher CPU number counts as unknown */

typedef struct Store Store;

/* Who ran. A thread that changes its name gets a second entry. */
typedef struct {
	uint32_t index;
	int64_t pid, tid;
	char *comm; /* NULL if unknown; not necessarily UTF-8 */
} Thread;

typedef struct {
	uint64_t rank;
	int64_t time_ns;
	const EventClass *class;
	const Thread *thread; /* never NULL */
	int32_t cpu;
	uint32_t stream;
	bool time_clamped; /* its own time was before its stream's previous event's */
	Value context, fields;
} Event;

typedef enum {
	LOSS_TRACER, /* the tracer could not record some events */
	LOSS_DAMAGE, /* some bytes of the stream cannot be read */
	LOSS_TIME,   /* time steps back at begin_ns; no event is missing */
} LossKind;

/* A gap or a flaw in a stream. A time is TIME_NONE where it has no known bound. */
typedef struct {
	uint64_t rank; /* the first event after the loss became known */
	uint32_t stream;
	int32_t cpu;
	int64_t begin_ns, end_ns;
	uint64_t events, packets; /* 0 if not known */
	LossKind kind;
	const char *cause; /* a sentence with the file and the offset; NULL for LOSS_TRACER */
} Loss;

/* A trace's number for a CPU, as the store can hold it. */
static inline int32_t store_cpu_number(int64_t number)
{
	return number >= 0 && number < CPU_LIMIT ? (int32_t)number : ID_NONE;
}

/* Opens the index in index_folder, finished or not, of the trace in trace_folder. */
Store *store_open(const char *index_folder, const char *trace_folder, GError **error);
Store *store_ref(const Store *store);
void store_unref(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_unref)

bool store_is_complete(const Store *store);
const char *store_trace_folder(const Store *store); /* absolute; never write there */
const char *store_trace_id(const Store *store);
const char *store_fingerprint(const Store *store); /* of the trace's files when they were indexed */

/* The same in every snapshot of one index and different after a rebuild: the key for anything derived. */
const char *store_generation(const Store *store);

/* A cache folder for files derived from this index. A rebuild empties it. */
const char *store_derived_folder(const Store *store);

uint64_t store_event_count(const Store *store);
int64_t store_begin_ns(const Store *store); /* of the first event with a time; TIME_NONE if there is none */
int64_t store_end_ns(const Store *store);

/* Only classes that have events are listed. */
uint32_t store_class_count(const Store *store);
const EventClass *store_class(const Store *store, uint32_t index);
uint32_t store_thread_count(const Store *store);
const Thread *store_thread(const Store *store, uint32_t index);
uint32_t store_stream_count(const Store *store);
const char *store_stream_name(const Store *store, uint32_t index); /* its path below the trace folder */
int32_t store_cpu_count(const Store *store);                       /* the highest CPU number seen, plus one */

/* The times of a stream's first and last events; TIME_NONE if it has none, and until the index is complete.
 */
void store_stream_span(const Store *store, uint32_t index, int64_t *first_ns, int64_t *last_ns);

const char *store_reader(const Store *store);                /* "direct", "babeltrace" or "both" */
const json_t *store_environments(const Store *store);        /* an array: the env block of each CTF trace */
const char *const *store_warnings(const Store *store);       /* sentences, NULL-terminated */
const Loss *store_losses(const Store *store, size_t *count); /* by rank */
uint64_t store_lost_event_count(const Store *store);

/* rank must be below the event count. O(log n). To read many events in a row, use store/block.h. */
Event store_event(const Store *store, uint64_t rank);

/* Rank of the first event at or after time_ns; the event count if there is none. O(log n). */
uint64_t store_rank_at(const Store *store, int64_t time_ns);
