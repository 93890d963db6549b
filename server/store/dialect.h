/* What the events that the model follows mean, whichever tracer named them and their fields. */
#pragma once

#include "store/value.h"

typedef enum {
	ROLE_NONE,
	ROLE_SWITCH,  /* the subject, left in STATE, gives the CPU to the other */
	ROLE_WAKEUP,  /* the subject becomes runnable on CPU; STATE has the flags of ftrace, if any */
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
	ROLE_DESCRIPTOR_DUMP,  /* descriptor NUMBER, of PID or of TABLE, is the file NAME with the flags STATE
	                        */
	ROLE_SIGNAL,           /* the subject is sent signal NUMBER */
	ROLE_SAMPLE,           /* a timer or counter found the CPU at ADDRESS */
	ROLE_NUMBERED_SYSCALL, /* an entry to or exit from system call NUMBER */
	ROLE_USER_ENTRY,       /* to the user-space function at ADDRESS */
	ROLE_USER_RETURN,
	ROLE_KERNEL_MEMORY, /* CALLER frees FREED, or gets NUMBER bytes at ADDRESS */
	ROLE_KERNEL_PAGES,  /* the same, but NUMBER is the order of the pages */
	ROLE_USER_MEMORY,   /* the same, but maybe both, and for ITEMS of NUMBER bytes */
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
	SLOT_TABLE, /* the address of a table of descriptors */
	SLOT_ADDRESS,
	SLOT_FREED,
	SLOT_ITEMS,
	SLOT_CALLER,
	SLOT_COUNT,
} Slot;

#define SLOT_PLAN_MEMBERS 24

/* Which members of a structure fill which slots. */
typedef struct {
	int32_t members[SLOT_COUNT];     /* -1 for none */
	int32_t last_member;             /* -1 if no slot is filled */
	uint32_t filled;                 /* a bit for each slot */
	uint8_t plan[SLOT_PLAN_MEMBERS]; /* the first members' kinds, and the slots that they fill */
	bool is_planned;                 /* the plan reaches the last member */
} SlotMap;

typedef struct {
	Role role;
	SlotMap role_slots;    /* in the fields */
	bool runner_in_fields; /* else in the context */
	SlotMap runner_slots;  /* who ran: TID, PID, COMM, CPU, and the interrupt context as STATE */
} Meaning;

/* Names are strings; all else is an integer. */
typedef struct {
	uint64_t bits; /* of an integer; the length of a string */
	const char *text;
} SlotValue;

typedef struct {
	uint32_t filled;
	SlotValue values[SLOT_COUNT + 1]; /* the last takes the members that fill no slot */
} Slots;

Meaning dialect_meaning(const char *name, const Type *context, const Type *fields);

/* One pass over the structure. */
void slots_read(Slots *slots, const SlotMap *map, Value structure);

static inline bool slot_is_filled(const Slots *slots, Slot slot)
{
	return slots->filled >> slot & 1;
}

static inline int64_t slot_integer(const Slots *slots, Slot slot, int64_t otherwise)
{
	return slot_is_filled(slots, slot) ? (int64_t)slots->values[slot].bits : otherwise;
}

/* NULL if the event lacks it; not NUL-terminated. */
static inline const char *slot_string(const Slots *slots, Slot slot, size_t *length)
{
	*length = slot_integer(slots, slot, 0);
	return slot_is_filled(slots, slot) ? slots->values[slot].text : NULL;
}
