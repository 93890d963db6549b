/* Who has sent how much to whom: the rows of the ipc report. One thread at a time. */
#pragma once

#include "analysis/reports/rows.h"

/* A thread. The main thread also stands for its process. */
typedef struct Party Party;
struct Party {
	Party *process;
	int64_t tid, pid;
	char comm[TASK_COMM_BYTES];
};

/* One or more calls of one thread. */
typedef struct {
	const Party *party;
	int64_t bytes, count;
	uint64_t rank, last_rank;
	bool is_wanted; /* it lies in the request's span */
} Message;

typedef struct Links Links;

Links *links_new(const ReportRequest *request);

/* kind is a static string, the same one for each kind. */
void links_deliver(Links *links, const char *kind, const Message *message, const Party *receiver);

extern const TableColumn links_columns[];

/* Adds the rows, and frees it. */
void links_finish(Links *links, Table *table);
