/* All that the model has recorded of a trace: a few tables, and the heap that their tracks lie in. */
#pragma once

#include "analysis/state.h"
#include "analysis/timeline/activity.h"

/* A thread from its fork to its exit, by its Task's serial. A tid that is used again gets another. */
typedef struct {
	int64_t tid, pid, parent_pid; /* the tid of an idle task is 0 */
	uint32_t creator;             /* the serial of the thread that forked it, or INDEX_NONE */
	uint32_t top_row;             /* of its calls */
	int32_t cpu;                  /* whose track shows it last, or ID_NONE */
	uint32_t turn,
	        previous_owner; /* which owner of its tid it is, from 1, and the serial of the one before */
	bool has_run;
	char comm[TASK_COMM_BYTES];
	Track states;
} Lifetime;

typedef struct {
	Track states;
	uint32_t top_rows[CONTEXT_COUNT]; /* in the task context, the idle task's calls */
} CpuRecord;

/* The calls at one depth of a stack. Row 0 stands for none. */
typedef struct {
	Track calls;
	uint32_t deeper;
} StackRow;

/* A function, system call or interrupt. Callee 0 stands for none. */
typedef struct {
	uint64_t rank;    /* of an entry to it, which tells its name */
	uint64_t address; /* of a user-space function, else 0 */
	uint32_t class_index;
	CallKind kind;
	bool is_sleep;
	bool may_send;      /* a packet */
	bool never_returns; /* it is back in user mode at once, with no event */
	Cause cause;        /* what a wake-up from within this interrupt is put down to */
} Callee;

/* The state before the event at rank, and before the losses there. */
typedef struct {
	uint64_t rank, next_loss;
	uint64_t offset, bytes;
} Checkpoint;

typedef struct {
	uint32_t stream, event_count;
} StreamCount;

/* Where a block's StreamCounts are. A stream has one for each of its origins. */
typedef struct {
	uint64_t offset : 48, count : 16;
} BlockStreams;

typedef enum {
	TABLE_LIFETIMES,
	TABLE_CPUS,
	TABLE_ROWS,
	TABLE_CALLEES,
	TABLE_CHECKPOINTS,
	TABLE_BLOCKS,
	TABLE_COUNT,
} ChronicleTable;

typedef struct {
	Heap *heap;
	GArray *tables[TABLE_COUNT];
	GHashTable *owners;    /* by tid: its latest owner's serial, plus 1 */
	uint32_t owners_known; /* of the lifetimes */
	uint64_t event_count;  /* how far it goes */
	int64_t end_ns;
	Track long_calls; /* the ends of calls that outlast a checkpoint: twice the entry's rank, plus 1 if it
	                     returned */
} Chronicle;

Chronicle *chronicle_new(const Store *store);
void chronicle_free(Chronicle *chronicle);

/* Closes every track, and keeps the whole in the index's derived folder. */
void chronicle_save(Chronicle *chronicle, const Store *store);

/* NULL unless one was saved, by this version, for this index. */
Chronicle *chronicle_load(const Store *store);

/* Tells the lifetimes that were added since apart from their tids' other owners. */
void chronicle_note_owners(Chronicle *chronicle);

/* The serial of the last thread with that tid, or INDEX_NONE. */
static inline uint32_t chronicle_latest_owner(const Chronicle *chronicle, int64_t tid)
{
	return GPOINTER_TO_UINT(g_hash_table_lookup(chronicle->owners, GSIZE_TO_POINTER(tid))) - 1;
}

static inline uint32_t chronicle_count(const Chronicle *chronicle, ChronicleTable table)
{
	return chronicle->tables[table]->len;
}

static inline Lifetime *chronicle_lifetime(const Chronicle *chronicle, uint32_t serial)
{
	return &g_array_index(chronicle->tables[TABLE_LIFETIMES], Lifetime, serial);
}

static inline CpuRecord *chronicle_cpu(const Chronicle *chronicle, uint32_t number)
{
	return &g_array_index(chronicle->tables[TABLE_CPUS], CpuRecord, number);
}

static inline StackRow *chronicle_row(const Chronicle *chronicle, uint32_t index)
{
	return &g_array_index(chronicle->tables[TABLE_ROWS], StackRow, index);
}

static inline Callee *chronicle_callee(const Chronicle *chronicle, uint32_t index)
{
	return &g_array_index(chronicle->tables[TABLE_CALLEES], Callee, index);
}

static inline Checkpoint *chronicle_checkpoint(const Chronicle *chronicle, uint32_t index)
{
	return &g_array_index(chronicle->tables[TABLE_CHECKPOINTS], Checkpoint, index);
}

static inline const StreamCount *chronicle_streams(const Chronicle *chronicle, uint32_t block,
                                                   uint32_t *count)
{
	BlockStreams streams = g_array_index(chronicle->tables[TABLE_BLOCKS], BlockStreams, block);
	*count = streams.count;
	return heap_at(chronicle->heap, streams.offset);
}
