/* Pairs entries with returns, for each thread and for each interrupt context of each CPU. */
#pragma once

#include "analysis/state.h"

typedef enum {
	CALL_STEP_NONE,
	CALL_STEP_ENTER,
	CALL_STEP_PASS, /* an entry to a function whose returns are not in the trace */
	CALL_STEP_LEAVE,
} CallStep;

/* What the events of one class do to the calls. */
typedef struct {
	CallStep step;
	CallKind kind;
	uint32_t callee;
	bool by_address; /* a user-space function, which each event names */
} CallRule;

/* A rule for each class of the store. The caller frees the array. */
CallRule *calls_make_rules(const Store *store);

/* The context that the event ran in: the one it states, else the innermost interrupt that is open on its CPU.
 */
Context calls_context(State *state, const CallRule *rule, const Event *event);

/* Where the innermost open call of that context is kept; NULL if its thread or CPU is not known. */
uint32_t *calls_stack(State *state, Context context, uint32_t task, int32_t cpu);

/* The open frame that a leaving event returns from; INDEX_NONE if its entry is not in the trace. */
uint32_t calls_find_entry(const State *state, uint32_t stack, const CallRule *rule, const Event *event);

/* Whether a leaving event of a kernel function, system call or interrupt fits the frame. */
static inline bool calls_fits(const CallRule *rule, const Frame *frame)
{
	return frame->kind == rule->kind &&
	       (frame->callee == rule->callee || !frame->callee || !rule->callee);
}

/* Pushes the call, and tells no listener. */
static inline Frame *calls_enter(State *state, uint32_t *stack, const CallRule *rule, uint32_t class_index,
                                 uint64_t rank, int64_t time_ns)
{
	Frame *frame = state_push_frame(state, stack, rule->kind);
	frame->entry_rank = rank;
	frame->entry_ns = time_ns;
	frame->address = 0;
	frame->class_index = class_index;
	frame->callee = rule->callee;
	return frame;
}

/* task is the one that the event ran in, or INDEX_NONE. */
void calls_apply(State *state, uint32_t task, const CallRule *rule, const Event *event);

const char *call_kind_name(CallKind kind);

/* Whether the class stands for many system calls, which each event tells apart by a number. */
static inline bool calls_are_numbered(const EventClass *class)
{
	return !class->site.symbol && class->meaning.role == ROLE_NUMBERED_SYSCALL;
}

/* The system call that the event enters or leaves; NULL if it does not say. Lives as long as the store. */
const char *calls_syscall_name(const Event *event);

/* The function, system call or interrupt that the event enters or leaves; NULL if it does not say. A
 * user-space function is given as its address, which source/names.h can name. The caller frees it. */
char *calls_name(const Event *event, CallKind kind);
