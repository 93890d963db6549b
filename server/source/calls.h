/*
 * The calls that a program makes, as a trace stores them, and the call stack that an event's user_stack
 * gives.
 *
 * user_stack holds every word near the top of the stack that points into the program, less the start of its
 * code. Some are return addresses of the calls under way, and some are left over from earlier ones.
 *
 * symbols/programs/KEY.json is {"path", "calls": {OFFSET: call}}. A call has:
 *   in        the function symbol that holds it
 *   callee    the function it calls; absent if that is through a pointer
 *   root      true if "in" can be reached other than by a direct call: main, a callback, a tail call
 *   here      true if this is no return address, but may be where the program was interrupted
 *   file, line, function    absent without debug information; file is below the trace's source/
 */
#pragma once

#include "store/store.h"

#define CALLS_MAX_STACK 16

typedef struct {
	char *program; /* its path when it ran */
	uint32_t offsets[CALLS_MAX_STACK], count;
} UserStack;

/* False, with nothing to clear, if the event has no such fields or they are empty. */
bool user_stack_read(const Event *event, UserStack *stack);

/* The name under which a trace keeps a program's table and files. */
char *calls_key(const char *program);

/* The function at an offset into a program's code; NULL if the trace does not say. The caller frees it. */
char *calls_function_at(const Store *store, const char *program, uint32_t offset);

/* The calls under way at a kernel event that have a line, innermost first. Never NULL. */
json_t *calls_under_way(const Store *store, const Event *event);
