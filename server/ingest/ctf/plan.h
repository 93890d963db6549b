/* A description compiled into flat lists of steps, once, so that decoding looks nothing up. Immutable. */
#pragma once

#include "ingest/ctf/description.h"

/* A step saves its value in a slot if a later one needs it. The first slots are the roles'. */
#define CTF_SLOT_COUNT 65536

typedef enum {
	STEP_RUN, /* of `amount` bits, holding the `count` steps that follow, each at the offset `amount` */
	STEP_INTEGER,
	STEP_BOOL,
	STEP_REAL,
	STEP_VARINT,
	STEP_STRING,
	STEP_TEXT,   /* these two have the length in `slot`, or in `amount` if that is 0 */
	STEP_ARRAY,  /* repeats the `count` steps that follow */
	STEP_CHOICE, /* by `slot`, among `amount` choices, some of the `count` steps that follow */
	STEP_PLACE,  /* saves the position */
} StepKind;

typedef struct {
	uint64_t low, high;
	uint32_t index;       /* what to pack */
	uint32_t first, stop; /* its steps, counted from the STEP_CHOICE */
} Choice;

typedef struct {
	uint8_t kind, bits, role;
	bool is_shown, is_signed, is_big_endian, has_reversed_bits;
	uint16_t slot;
	uint32_t align_mask;
	uint32_t count;
	uint64_t amount;
	const Choice *choices;
} Step;

typedef struct {
	const Step *first, *stop;
	uint8_t role_bits[CTF_ROLE_COUNT]; /* the widest field with each role; 0 for none */
} Steps;

/* These three are for the fast path (plain.h). */
typedef struct PlainField PlainField;

typedef struct {
	uint32_t offset, shift;
	uint64_t mask;
} PlainNumber;

typedef struct {
	uint32_t bits;       /* 0 if the stream has no plain header */
	uint32_t align_mask; /* in bytes */
	uint64_t id_limit;
	PlainNumber id, clock;
} PlainHeader;

typedef struct StreamPlan StreamPlan;

typedef struct {
	const CtfEventClass *class;
	const StreamPlan *stream;
	uint32_t number; /* among the trace's */
	bool has_context;
	const PlainField *plain_fields; /* NULL unless all is plain */
	Steps own_context, payload;
} EventPlan;

struct StreamPlan {
	const CtfStreamClass *class;
	Steps packet_context, event_header, common_context;
	PlainHeader plain_header;
	GPtrArray *by_small_id;
	GHashTable *by_id;
	const EventPlan *only_event; /* NULL if there are several */
};

typedef struct {
	CtfDescription *description;
	Steps packet_header;
	bool has_magic;
	uint8_t magic[4]; /* as a packet starts */
	StreamPlan *streams;
	GHashTable *streams_by_id;
	EventPlan *events;
	uint32_t event_count;
} TracePlan;

/* Takes the description. An error is a phrase that starts with the line. */
TracePlan *trace_plan_new(CtfDescription *description, GError **error);
void trace_plan_free(TracePlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TracePlan, trace_plan_free)

/* NULL if the id is not declared. */
static inline const EventPlan *stream_plan_event(const StreamPlan *plan, uint64_t id)
{
	return G_LIKELY(id < plan->by_small_id->len) ? plan->by_small_id->pdata[id]
	                                             : g_hash_table_lookup(plan->by_id, &id);
}

/* A member of the packet context is part of each event's context, unless it only serves the reader. */
bool plan_shows_in_context(const CtfMember *member);

/* The JSON for event_class_new(). */
char *event_plan_describe(const EventPlan *plan);
