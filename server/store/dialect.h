/* What the scheduler's and the interrupts' events mean, whichever tracer named them and their fields. */
#pragma once

#include "store/value.h"

typedef enum {
	ROLE_NONE,
	ROLE_SWITCH,  /* the subject, left in STATE, gives the CPU to the other */
	ROLE_WAKEUP,  /* the subject becomes runnable on CPU */
	ROLE_MIGRATE, /* the subject moves to CPU */
	ROLE_FORK,    /* the subject creates the other */
	ROLE_EXEC,    /* the subject runs the program NAME */
	ROLE_EXIT,
	ROLE_THREAD_DUMP, /* the subject exists, in STATE, on CPU; the other is its parent */
	ROLE_IRQ_ENTRY,   /* of interrupt NUMBER, called NAME */
	ROLE_IRQ_EXIT,
	ROLE_SOFTIRQ_ENTRY, /* of vector NUMBER */
	ROLE_SOFTIRQ_EXIT,
	ROLE_TIMER_ENTRY, /* to the function of a timer that has expired */
	ROLE_TIMER_EXIT,
} Role;

typedef enum {
	SLOT_TID, /* these three are the subject */
	SLOT_PID,
	SLOT_COMM,
	SLOT_OTHER_TID,
	SLOT_OTHER_PID,
	SLOT_OTHER_COMM,
	SLOT_STATE,
	SLOT_CPU,
	SLOT_NUMBER,
	SLOT_NAME,
	SLOT_COUNT,
} Slot;

/* Which members of a structure fill which slots. */
typedef struct {
	int32_t members[SLOT_COUNT]; /* -1 for none */
	int32_t last_member;         /* -1 if no slot is filled */
} SlotMap;

typedef struct {
	Role role;
	SlotMap role_slots;    /* in the fields */
	bool runner_in_fields; /* else in the context */
	SlotMap runner_slots;  /* who ran: TID, PID, COMM, CPU, and the interrupt context as STATE */
} Meaning;

/* A slot that the event lacks has a NULL type. Names are strings; all else is an integer. */
typedef struct {
	Value values[SLOT_COUNT];
} Slots;

Meaning dialect_meaning(const char *name, const Type *context, const Type *fields);

/* One pass over the structure. */
void slots_read(Slots *slots, const SlotMap *map, Value structure);

static inline int64_t slot_integer(const Slots *slots, Slot slot, int64_t otherwise)
{
	return slots->values[slot].type ? (int64_t)value_bits(slots->values[slot]) : otherwise;
}

/* NULL if the event lacks it; not NUL-terminated. */
static inline const char *slot_string(const Slots *slots, Slot slot, size_t *length)
{
	*length = 0;
	return slots->values[slot].type ? value_string(slots->values[slot], length) : NULL;
}
