/* One stream on its way into the store: takes its batches apart, and records all in them but the events. */
#pragma once

#include "ingest/attribution.h"
#include "ingest/reader.h"

#define INFLOW_PREFETCH_BYTES 256

/* What all the inflows of a merge share. */
typedef struct {
	StoreWriter *writer;
	Attribution *attribution;
	uint64_t bytes_read;
	uint64_t lost_events, lost_packets, uncounted_losses;
	uint64_t warning_count, mark_count;
	char *first_remark;   /* a warning that came before the first failure, and may be its cause */
	char *first_failure;  /* the first warning about something that could not be read */
	GError *interruption; /* a reader's failure that is not the trace's fault */
} Ledger;

typedef enum {
	INFLOW_EVENT,
	INFLOW_WAITS,
	INFLOW_ENDED,
} InflowState;

/* An event class, with what the merge needs of it at hand. */
typedef struct {
	const EventClass *class; /* NULL if it was not met yet */
	uint32_t index;
	bool is_mute; /* see attribution_ignores() */
} InflowClass;

typedef struct {
	/* The next event; or while the inflow waits, the time before which there will be none. */
	int64_t next_ns;
	uint32_t index; /* in the store */
	InflowState state;
	int64_t own_ns; /* next_ns is own_ns, but never less than last_ns */
	uint64_t class_number;
	Cursor payload;

	Cursor unread;
	uint64_t packed_ns; /* what changes of time add up to */
	int64_t offset_ns;
	int64_t first_ns, last_ns; /* of the events that were written */
	GArray *classes;           /* of InflowClass, by the reader's numbers */
	int32_t cpu;
	bool carries_switches;
	struct {
		int32_t cpu;
		bool clamped;
		uint32_t index;
	} origin; /* the last event's */
	const uint32_t *const
	        *runner; /* attribution_runner() of cpu; NULL unless origin is cpu's, and not clamped */
	uint64_t event_count, clamped_count;

	Reader *reader;
	uint32_t source; /* the reader's number for it */
	char *name;
	uint32_t environment;
	GBytes *batch;
	char *new_class; /* the description of the next event's class, if that is new */
	char *file;      /* with offset, the last place that the reader named; or NULL */
	uint64_t offset;
	GArray *damage;      /* Losses that end at the next event */
	char *first_clamped; /* where time first stepped back */
	int64_t heard_us;    /* when it last got on, while it waits */
} Inflow;

GArray *inflow_classes_new(void);

/* Takes a reference to classes. The caller then sets index and offset_ns, and advances it. */
Inflow *inflow_new(Ledger *ledger, Reader *reader, uint32_t source, GArray *classes);
void inflow_free(Inflow *inflow);

/* Reads up to the next event, and sets the state. */
void inflow_advance(Ledger *ledger, Inflow *inflow);

static inline int64_t inflow_shifted(const Inflow *inflow, int64_t time_ns)
{
	int64_t shifted;
	if (G_UNLIKELY(time_ns == TIME_NONE))
		return TIME_NONE;
	if (G_UNLIKELY(__builtin_add_overflow(time_ns, inflow->offset_ns, &shifted)))
		return inflow->offset_ns < 0 ? TIME_NONE + 1 : INT64_MAX - 1;
	return shifted;
}

static inline void inflow_set_event(Inflow *inflow, uint64_t class_number, uint64_t step_ns, Cursor payload)
{
	inflow->class_number = class_number;
	inflow->packed_ns += step_ns;
	inflow->own_ns = inflow_shifted(inflow, (int64_t)inflow->packed_ns);
	inflow->next_ns = MAX(inflow->last_ns, inflow->own_ns);
	inflow->payload = payload;
	inflow->unread.at = payload.end;
}

/* False if the next record is something else. */
static inline bool inflow_take_short_event(Inflow *inflow)
{
	const uint8_t *at = inflow->unread.at;
	if (G_UNLIKELY(at == inflow->unread.end || *at != BATCH_SHORT_EVENT))
		return false;
	__builtin_prefetch(at + INFLOW_PREFETCH_BYTES);
	const ShortEvent *event = (const ShortEvent *)at;
	at += sizeof *event;
	inflow_set_event(inflow, event->class_number, event->step_ns,
	                 (Cursor){ at, at + event->payload_size });
	return true;
}

/* Of the next event; NULL until it is declared. */
static inline const InflowClass *inflow_class(const Inflow *inflow)
{
	const InflowClass *classes = (const InflowClass *)inflow->classes->data;
	uint64_t number = inflow->class_number;
	return number < inflow->classes->len && classes[number].class ? &classes[number] : NULL;
}

/* A class enters the store with its first event, so that every snapshot lists only classes that have events.
 */
bool inflow_declare_class(Ledger *ledger, Inflow *inflow, GError **error);

/* The next event is about to be given a later time than its own, as the last one was not. */
void inflow_note_clamp(Ledger *ledger, Inflow *inflow, int64_t time_ns);

/* Records what is only known at the end. */
void inflow_close(Ledger *ledger, const Inflow *inflow);

/* Past a limit, warnings are only counted. */
void ledger_warn(Ledger *ledger, const char *sentence, bool is_failure);
void ledger_close(Ledger *ledger);
