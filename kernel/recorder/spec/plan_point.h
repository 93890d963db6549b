/* What the compiler makes: the points that the module attaches, and the events that the metadata declares. */
#pragma once

#include "base/error.h"
#include "module/program.h"

#include <stdint.h>

typedef enum {
	POINT_FUNCTION,   /* inputs: pt_regs, at the entry and again at the return */
	POINT_OFFSET,     /* a place inside a function; inputs: pt_regs */
	POINT_TRACEPOINT, /* inputs: its input_count arguments, each widened to a word */
	POINT_SYSCALL,    /* inputs: the task's user pt_regs, at sys_enter and again at sys_exit */
	POINT_TIMER,      /* on every CPU; inputs: the interrupted pt_regs, or zeros */
	POINT_START,      /* once, when recording has begun; no inputs */
	POINT_END,        /* once, before it ends; no inputs */
} PointKind;

/* As a point's syscall_number: every call that has no point of its own, 32-bit calls included. */
enum {
	PLAN_OTHER_SYSCALLS = -1
};

typedef struct {
	char *name;
	char *uri;     /* for model.emf.uri; needs no escaping */
	char *channel; /* NULL for the default one */
	/*
	 * The members of `context := struct { ... };` and `fields := struct { ... };`, in the types of
	 * plan_tsdl_types(). The program writes both, `caller` included. Either may be empty.
	 */
	char *context_tsdl;
	char *fields_tsdl;
	/* The fields and then `marks`, for a second class of this name with the next id. NULL if nothing can
	 * fail. */
	char *marked_fields_tsdl;
	GArray *program;  /* struct td_instruction */
	char *dictionary; /* its part of plan_dictionary() */
	bool at_return;   /* of the function or the system call */
} PlanEvent;

typedef struct {
	PointKind kind;
	char *origin; /* for messages: "files.xml:12" or "--function vfs_read" */
	char *symbol; /* the function, tracepoint or system call */
	char *module; /* NULL if in vmlinux or not known */
	uint64_t offset;
	uint64_t address; /* not 0 if several functions have this name: probe address + offset */
	int syscall_number;
	uint64_t period_ns;
	/* POINT_START and POINT_END: run once for each thread, with its task_struct as the one input. */
	bool each_thread;
	bool system_wide; /* exempt from the task filter */
	bool optional;    /* from a wildcard or a ready set: if it cannot be attached, go on without it */
	uint32_t input_count;
	uint32_t saved_count;
	/*
	 * POINT_FUNCTION only, and may be empty. Runs first at the entry, to save values for the return; its
	 * bytes are no event. If its condition is false, the call has neither entry nor return events.
	 */
	GArray *prologue;
	GPtrArray *events; /* PlanEvent, in the order to run them */
} PlanPoint;

void plan_event_free(PlanEvent *event);
void plan_point_free(PlanPoint *point);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanPoint, plan_point_free)

/* Type aliases, all named td_*, for the metadata to declare once after its trace block. */
const char *plan_tsdl_types(void);

/* Declares `marks`. labels is the body of an enumeration of the fields that can be marked: "path" = 1, ... */
void plan_append_marks_tsdl(GString *tsdl, const char *labels);
