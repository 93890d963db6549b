/* SPDX-License-Identifier: MIT OR GPL-2.0 */
/*
 * The small programs that turn a probe hit into the bytes of an event. The recorder compiles them; the module
 * verifies and runs them.
 *
 * A program writes the event's own CTF context and its payload, in native byte order and without padding.
 * Jumps go forwards, but for TD_OP_AGAIN, which stops once the event is nearly full or the steps are used up.
 * A read that fails gives zeros and raises the "failed" flag; the next instruction that has a mark lowers the
 * flag and notes the mark.
 */
#ifndef TRACEDECK_PROGRAM_H
#define TRACEDECK_PROGRAM_H

#include <linux/types.h>

#define TD_MAX_INSTRUCTIONS 2048
#define TD_MAX_STEPS 262144 /* instructions and reads in all the loops of one run */
#define TD_MAX_EVENT_BYTES 32768
#define TD_MAX_PASS_BYTES 16384 /* what a program may write if each instruction runs once */
#define TD_MAX_TEXT_BYTES 4096
#define TD_MAX_FRAMES 64
#define TD_MAX_LIST_DEPTH 3
#define TD_MAX_MARKS 200

#define TD_REGISTERS 32
#define TD_MAX_INPUTS 64
#define TD_MAX_SAVED 32

/* An operand is a bank and an index into it. */
enum td_bank {
	TD_BANK_REGISTER,
	TD_BANK_INPUT, /* the words of struct pt_regs, or a tracepoint's arguments; read-only */
	TD_BANK_SAVED, /* kept from a function's entry to its return */
	TD_BANKS,
};

#define TD_OPERAND(bank, index) ((bank) << 6 | (index))
#define TD_OPERAND_BANK(operand) ((operand) >> 6)
#define TD_OPERAND_INDEX(operand) ((operand) % 64)

/* The read-only registers. */
enum {
	TD_ZERO,
	TD_CURRENT,
	TD_CALLER,
	TD_FIRST_FREE_REGISTER,
};

/* Below, B is b + imm, and an address may be the kernel's or the current process's. */
enum td_op {
	TD_OP_PUT,     /* writes size operands: the i-th is byte i of imm, 1 << (n >> 2 * i & 3) bytes wide */
	TD_OP_COPY,    /* writes the n bytes at a + imm, which are size fields with consecutive marks */
	TD_OP_LOAD,    /* dst = the size bytes at a + imm, sign-extended if n */
	TD_OP_ADD,     /* dst = a + B */
	TD_OP_STRING,  /* writes the string at a + imm, in at most n bytes; for size, see TD_OP_UNREAD */
	TD_OP_JUMP_IF, /* goes to instruction n if size, an enum td_test, holds of a */
	TD_OP_REQUIRE, /* drops the event if a is 0 or a read has failed */

	/* dst = a OP B; signed if size, where that matters. Dividing by 0 fails as a read does. */
	TD_OP_SUBTRACT,
	TD_OP_MULTIPLY,
	TD_OP_DIVIDE,
	TD_OP_REMAINDER,
	TD_OP_AND,
	TD_OP_OR,
	TD_OP_XOR,
	TD_OP_SHIFT_LEFT,
	TD_OP_SHIFT_RIGHT,
	TD_OP_EQUAL,
	TD_OP_NOT_EQUAL,
	TD_OP_LESS,
	TD_OP_NOT_LESS,

	TD_OP_EXTRACT,	/* dst = size bits of a from bit imm on, sign-extended if n */
	TD_OP_LAST_BIT, /* dst = the position of a's highest set bit, from 1; 0 if none */
	TD_OP_SWAP,	/* dst = the low size bytes of a, reversed */
	TD_OP_CPU,	/* dst = this CPU's number */
	TD_OP_CONTEXT,	/* dst = 0 in a task, 1 in a soft interrupt, 2 in a hard one, 3 in an NMI */
	TD_OP_PER_CPU,	/* dst = the address of CPU b's copy of the per-CPU variable a + imm */

	TD_OP_TAKE_FAILED, /* dst = the flag, which is lowered */
	TD_OP_FAIL_IF,	   /* raises the flag if a is not 0 */
	TD_OP_UNREAD, /* dst = whether a TD_OP_STRING with this size (not 0) failed at a + imm in this task */

	TD_OP_SYMBOL, /* writes a, and notes it as an address whose symbol the trace needs */
	TD_OP_BYTES,  /* writes a 16-bit count, the lesser of b and n, and as many bytes from a + imm */
	TD_OP_PATH,   /* writes the name of the struct path (if size, file) at a, in at most n bytes */
	TD_OP_STACK,  /* writes a 16-bit count and up to n return addresses of the kernel stack */

	/*
	 * Writes a 16-bit count and up to n 32-bit offsets from the start of the process's own code: those of
	 * its instruction pointer and of the words on its stack that point there, innermost first.
	 */
	TD_OP_USER_STACK,

	TD_OP_TREE_FIRST,   /* dst = the leftmost struct rb_node from a down, or 0 */
	TD_OP_TREE_NEXT,    /* dst = the struct rb_node after a, or 0 */
	TD_OP_NEXT_MAPPING, /* dst = the first mapping of the mm_struct a that ends above b, or 0 */

	/* Lists, with size as the depth from 0. */
	TD_OP_LIST,  /* writes a 16-bit count of 0 */
	TD_OP_ITEM,  /* adds 1 to the count; if it is imm already, marks a truncation and goes to n instead */
	TD_OP_AGAIN, /* goes back to instruction n, or else marks a truncation */
	TD_OP_END_LIST, /* only takes the flag */

	TD_OPS,
};

enum td_test {
	TD_IF_ZERO,
	TD_IF_NOT_ZERO,
	TD_IF_FAILED,
};

struct td_instruction {
	__u8 op;
	__u8 dst;
	__u8 a;
	__u8 b;
	__u8 size;
	__u8 mark; /* the field that a failure or a truncation is charged to, from 1; or 0 */
	__u16 n;
	__s64 imm;
};

/*
 * An event that has marks ends with their 8-bit count and then the marks. Each is the field, the
 * problem and a depth (8 bits each), then a 16-bit position for each of the lists that the field is in.
 */
enum td_problem {
	TD_UNREADABLE,
	TD_TRUNCATED,
	TD_MORE_MARKS, /* the last mark, when there were too many */
};

/* The kernel addresses that events have held as symbols, in no order; an unused slot is 0. */
#define TD_ADDRESS_BITS 15

struct td_addresses {
	__u64 overflowed; /* not 0 if some are missing */
	__u64 slots[1 << TD_ADDRESS_BITS];
};

#endif
