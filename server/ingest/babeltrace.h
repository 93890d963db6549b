/*
 * The parts of the libbabeltrace2 worker, and what it says to its parent.
 *
 * The parent sends the trace's folder and then each CTF trace's, as strings. The worker answers with the
 * number of streams as a count, then a sentence for each trace that it cannot open. From then on the parent
 * sends BatchRequests, and the worker answers each with a batch, in order.
 *
 * The worker for a live session answers each message, the session's address, with a round: whether that was
 * the last as a count; why, as a sentence that is empty if nothing went wrong; the time of the latest event
 * as an integer; then for each stream that has something new, its number as a count and its batch as a
 * string.
 */
#pragma once

#include "ingest/babeltrace_version.h"
#include "ingest/reader.h"
#include "store/packing.h"

#include <babeltrace2/babeltrace.h>
#include <jansson.h>

/* From 2.1 on, the library reads CTF 2, given a graph that speaks version 1 of its message protocol. */
#define BABELTRACE_READS_CTF2 (BABELTRACE_MINOR >= 1)

typedef struct {
	uint32_t stream;
	uint32_t bytes; /* the batch ends with the first message that passes this size */
} BatchRequest;

/* How to pack the fields of one field class, worked out once. */
typedef struct FieldPlan FieldPlan;

/* Plans a structure's members other than the one named left_out, and appends their descriptions to members.
 */
FieldPlan *field_plan_new(const bt_field_class *structure, const char *left_out, json_t *members);
void field_plan_free(FieldPlan *plan);

/* Packs the field, and returns about how many bits it took in the trace. A NULL plan packs nothing. */
uint64_t field_plan_pack(const FieldPlan *plan, const bt_field *field, GString *out);

/* Turns one stream's messages into the records of a batch. */
typedef struct StreamPacker StreamPacker;

/* The folder is left out of the stream's name, and outlives the packer. */
StreamPacker *stream_packer_new(const char *trace_folder);
void stream_packer_free(StreamPacker *stream);

/* Returns about how many bits the message took in the trace. */
uint64_t stream_packer_add(StreamPacker *stream, const bt_message *message, GString *batch);

/* Of the last event. */
int64_t stream_packer_time_ns(const StreamPacker *stream);

/* Runs a graph with an iterator for each stream of the folders, and calls serve with them from inside it. */
typedef void (*ServeStreams)(bt_message_iterator **streams, uint32_t count, const GPtrArray *problems,
                             void *data);
bool babeltrace_graph_run(const GPtrArray *folders, ServeStreams serve, void *data);

/* The same with one iterator for all streams of a live session. serve is not called if that fails. */
void babeltrace_graph_run_live(const char *address, ServeStreams serve, void *data);

/* The addresses of a relay's live sessions; or NULL and *cause. */
char **babeltrace_graph_list_sessions(const char *relay, char **cause);

/* Takes the library's pending error, which would abort its next call, and returns the root cause. */
char *babeltrace_take_error(void);
