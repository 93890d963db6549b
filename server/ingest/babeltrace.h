/*
 * The parts of the libbabeltrace2 worker, and what it says to its parent.
 *
 * The parent sends the trace's folder and then each CTF trace's, as strings. The worker answers with the
 * number of streams as a count, then a sentence for each trace that it cannot open. From then on the parent
 * sends BatchRequests, and the worker answers each with a batch, in order.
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

/* Runs a graph with an iterator for each stream of the folders, and calls serve with them from inside it. */
typedef void (*ServeStreams)(bt_message_iterator **streams, uint32_t count, const GPtrArray *problems,
                             void *data);
bool babeltrace_graph_run(const GPtrArray *folders, ServeStreams serve, void *data);

/* Takes the library's pending error, which would abort its next call, and returns the root cause. */
char *babeltrace_take_error(void);
