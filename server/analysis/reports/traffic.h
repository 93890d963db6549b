/* Who has sent what to whom: the edges of the ipc report. */
#pragma once

#include "analysis/reports/rows.h"

/* A thread. The main thread also stands for its process. */
typedef struct Party Party;
struct Party {
	int64_t tid, pid;
	char comm[TASK_COMM_BYTES];
	Party *process;
};

/* One or more calls of one thread. */
typedef struct {
	const Party *party;
	int64_t bytes, count;
	uint64_t rank, last_rank;
	bool is_wanted; /* it lies in the request's span */
} Message;

typedef struct Traffic Traffic;

Traffic *traffic_new(const ReportRequest *request);
void traffic_free(Traffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traffic, traffic_free)

/* kind is a static string, the same one for each kind. */
void traffic_deliver(Traffic *traffic, const char *kind, Message message, const Party *receiver);

/*
 * A channel, which any id names, passes bytes on in order. A write may end after the read that takes its
 * bytes, so each waits for the other.
 */
void traffic_write(Traffic *traffic, uint64_t id, const char *kind, Message message);
void traffic_read(Traffic *traffic, uint64_t id, const char *kind, Message message);

/* For a channel whose reads cannot be told: all that is written to it goes to this thread. */
void traffic_connect(Traffic *traffic, uint64_t id, const char *kind, const Party *receiver);

/* After lost events, what waits in the channels is not known. */
void traffic_forget(Traffic *traffic);

extern const TableColumn traffic_columns[];
void traffic_finish(const Traffic *traffic, Table *table);
