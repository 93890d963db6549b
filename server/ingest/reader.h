/*
 * The one interface between CTF and the index: a stream in; event classes, events and losses out, as batches
 * of packed records (store/packing.h). A reader decodes ahead, in parallel, by a bounded amount.
 */
#pragma once

#include "ingest/trace_files.h"

/* A record is its kind as a count, then what is listed. A stream's first record is BATCH_STREAM. */
typedef enum {
	BATCH_STREAM,   /* its path below the trace folder; its trace's environment as JSON */
	BATCH_CLASS,    /* JSON for event_class_new(); the stream's classes are numbered from 0 */
	BATCH_CPU,      /* an integer, for the events that follow */
	BATCH_LOSS,     /* events and packets as counts; begin and end as integers */
	BATCH_PROGRESS, /* roughly how many more bytes of the stream were read */
	BATCH_FAILURE,  /* why the stream can be read no further, as a phrase */
	BATCH_END,      /* also follows a failure */
	BATCH_EVENT, /* plus its class's number: the change of time as an integer; the payload as a string */
} BatchKind;

typedef enum {
	READER_AUTO, /* the direct reader, and libbabeltrace2 for the CTF traces that it declines */
	READER_DIRECT,
	READER_BABELTRACE,
} ReaderChoice;

typedef struct {
	ReaderChoice reader;
	bool follow;               /* the trace is still being written */
	const int64_t *offsets_ns; /* added to the times of each of TraceFiles.traces; or NULL */
} ReadOptions;

typedef struct Reader Reader;

struct Reader {
	uint32_t stream_count;
	GPtrArray *warnings; /* sentences about the CTF traces that it had to leave out */

	/*
	 * The stream's next batch; never called after BATCH_END. An error is a phrase, and ends the stream;
	 * but a TD_ERROR_SYSTEM is a sentence, and abandons the index.
	 */
	GBytes *(*next_batch)(Reader *reader, uint32_t stream, GError **error);
	void (*free)(Reader *reader);
};

static inline void reader_free(Reader *reader)
{
	reader->free(reader);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

/* libbabeltrace2, in child processes. Fails if it can open none of the CTF traces. */
Reader *babeltrace_reader_open(const TraceFiles *files, GError **error);

/* The body of those child processes. */
int babeltrace_worker_main(void);
