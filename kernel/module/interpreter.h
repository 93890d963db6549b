/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/* Verifying and running the programs of program.h. This code also builds in user space, for its tests. */
#ifndef TRACEDECK_INTERPRETER_H
#define TRACEDECK_INTERPRETER_H

#include "program.h"

struct td_program {
	/* Filled by the caller, who owns the code and must not change it once it is verified. */
	const struct td_instruction *code;
	__u32 length;
	/* Filled by td_program_verify(). */
	__u32 pass_bytes;
};

/* What one run works in. Runs that may overlap (other CPUs, nested contexts) each need their own. */
struct td_scratch {
	__u64 registers[TD_REGISTERS];
	__u64 is_marked; /* whether the event just written ends with marks, and so is of the marked class */
	__u8 bytes[TD_MAX_EVENT_BYTES];
};

struct td_hit {
	const __u64 *inputs; /* a struct pt_regs, or the arguments of a tracepoint */
	__u64 *saved; /* zeroed, or as the call's prologue left it; may be NULL if none were verified */
	__u64 caller; /* the probed function's return address, or 0 */
	struct td_addresses *addresses;
	__u8 context; /* of the probed code, as TD_OP_CONTEXT gives it */
};

/*
 * Checks a program that will be run with this many inputs and saved values. Returns NULL if it is safe, else
 * the reason as a constant phrase. A program of length 0 is valid, and gives an event of 0 bytes.
 */
const char *td_program_verify(struct td_program *program, __u32 input_count, __u32 saved_count);

/*
 * Runs a verified program, with preemption off, in any context. Never sleeps or takes a lock.
 * Returns the size of the event, which *event points to inside scratch; or -1 if its condition is false.
 */
int td_program_run(const struct td_program *program, const struct td_hit *hit, struct td_scratch *scratch,
		   const __u8 **event);

#endif
