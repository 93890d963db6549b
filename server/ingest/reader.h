/*
 * The one interface between CTF and the index: a stream in; event classes, events and losses out, as batches
 * of packed records (store/packing.h). A reader decodes ahead, in parallel, by a bounded amount.
 */
#pragma once

#include "ingest/trace_files.h"
#include "store/store.h"

#define READER_MAX_STREAMS 20000
#define READER_PATIENCE_US 1000000 /* with a followed stream that has fallen silent */

/* A record is its kind as a count, then what is listed. A stream's first record is BATCH_STREAM. */
typedef enum {
	BATCH_STREAM, /* its path below the trace folder; its trace's environment as JSON */
	BATCH_CLASS, /* JSON for event_class_new(), just before its first event; numbered from 0 in the stream
	              */
	BATCH_CPU,   /* an integer, for the events that follow */
	BATCH_LOSS,  /* events and packets as counts; begin and end as integers */
	BATCH_PROGRESS, /* roughly how many more bytes of the stream were read */
	BATCH_PLACE,    /* the file and the offset of what follows; the next change of time counts from 0 */
	BATCH_DAMAGE,   /* a LossKind as a count; what is wrong at that place, as a phrase */
	BATCH_WAIT,    /* ends a batch: there is no more yet, and none will be before this time, an integer */
	BATCH_FAILURE, /* why the stream can be read no further, as a phrase */
	BATCH_END,     /* also follows a failure */
	BATCH_SHORT_EVENT, /* the first byte of a ShortEvent; the payload */
	BATCH_EVENT, /* plus its class's number: the change of time as an integer; the payload as a string */
} BatchKind;

/* The same as a BATCH_EVENT, for small numbers, and quicker to write and read. */
typedef struct __attribute__((packed, may_alias)) {
	uint8_t kind, payload_size;
	uint16_t class_number;
	uint32_t step_ns;
} ShortEvent;

void batch_add_stream(GString *batch, const char *name, const json_t *environment);
void batch_add_loss(GString *batch, uint64_t events, uint64_t packets, int64_t begin_ns, int64_t end_ns);

typedef enum {
	READER_AUTO, /* the direct reader, and libbabeltrace2 for the CTF traces that it declines */
	READER_DIRECT,
	READER_BABELTRACE,
} ReaderChoice;

typedef struct {
	ReaderChoice reader;
	bool follow;               /* the trace is still being written */
	const int64_t *offsets_ns; /* added to the times of each of TraceFiles.traces; or NULL */
	const int *other_threads;  /* atomic: how many besides the merge need a core just now; or NULL */
} ReadOptions;

typedef struct Reader Reader;

struct Reader {
	const char *name;
	uint32_t stream_count;
	GPtrArray *warnings; /* sentences about what it had to leave out; the merge empties both lists */
	GPtrArray *remarks;  /* sentences about what cost no event; may be NULL */

	/*
	 * The stream's next batch; never called after BATCH_END. An error is a phrase, and ends the stream;
	 * but a TD_ERROR_SYSTEM is a sentence, and abandons the index.
	 */
	GBytes *(*next_batch)(Reader *reader, uint32_t stream, GError **error);

	/* If set, all streams number their classes alike, and this gives the JSON in place of BATCH_CLASS. */
	char *(*describe_class)(Reader *reader, uint32_t number);

	/*
	 * If set, the trace is followed, and this may raise stream_count. False asks the merge to hold still
	 * for a stream that is about to appear. Once is_growing is false, every stream must come to its end.
	 */
	bool (*look_again)(Reader *reader, bool is_growing);

	void (*free)(Reader *reader);
};

static inline void reader_free(Reader *reader)
{
	reader->free(reader);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

/* The one or two Readers that together read the trace. Fails if they can open none of its CTF traces. */
GPtrArray *readers_open(const TraceFiles *files, const ReadOptions *options, GError **error);

/* A CTF trace that the direct reader leaves out, and a sentence that says why. */
typedef struct {
	const CtfTrace *trace;
	GError *error;
	bool is_declined; /* it found no fault, so it is for libbabeltrace2 to say what is wrong */
} Refusal;

/* tracedeck's own decoder (ingest/ctf). Appends to refusals. */
Reader *direct_reader_open(const TraceFiles *files, const ReadOptions *options, GArray *refusals);

/* libbabeltrace2, in child processes, for these CtfTraces. Fails if it can open none of them. */
Reader *babeltrace_reader_open(const TraceFiles *files, const GPtrArray *traces, GError **error);

/* The body of those child processes. */
int babeltrace_worker_main(void);
