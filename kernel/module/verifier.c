// SPDX-License-Identifier: MIT OR GPL-2.0
/*
 * Each instruction is checked by itself, since the interpreter is safe along any path through valid ones:
 * between two backward jumps an instruction runs at most once, and such a jump needs room for a whole pass.
 */
#ifdef __KERNEL__
#include <linux/kernel.h>
#else
#include <stdbool.h>
#include <stddef.h>
#endif

#include "interpreter.h"

struct limits {
	__u32 counts[4]; /* the operands in each bank */
	__u32 length;
};

static bool is_readable(const struct limits *limits, __u8 operand)
{
	return (__u32)TD_OPERAND_INDEX(operand) < limits->counts[TD_OPERAND_BANK(operand)];
}

static bool is_writable(const struct limits *limits, __u8 operand)
{
	return is_readable(limits, operand) && operand >= TD_FIRST_FREE_REGISTER &&
	       TD_OPERAND_BANK(operand) != TD_BANK_INPUT;
}

static bool has_result(__u8 op)
{
	return op == TD_OP_LOAD || op == TD_OP_ADD || (op >= TD_OP_SUBTRACT && op <= TD_OP_TAKE_FAILED) ||
	       op == TD_OP_UNREAD || (op >= TD_OP_TREE_FIRST && op <= TD_OP_NEXT_MAPPING);
}

static bool is_word_size(__u8 size)
{
	return size == 1 || size == 2 || size == 4 || size == 8;
}

static int put_bytes(const struct limits *limits, const struct td_instruction *in)
{
	int bytes = 0;

	if (in->size > 8)
		return -1;
	for (int i = 0; i < in->size; i++) {
		if (!is_readable(limits, (__u64)in->imm >> 8 * i))
			return -1;
		bytes += 1 << (in->n >> 2 * i & 3);
	}
	return bytes;
}

/* The most that an instruction writes, or -1 if its size, limit or target is out of range. */
static int written_bytes(const struct limits *limits, const struct td_instruction *in, __u32 at)
{
	bool is_text_size = in->n >= 1 && in->n <= TD_MAX_TEXT_BYTES;
	bool is_forward = in->n > at && in->n <= limits->length;
	bool is_depth = in->size < TD_MAX_LIST_DEPTH;

	switch (in->op) {
	case TD_OP_PUT:
		return put_bytes(limits, in);
	case TD_OP_COPY:
	case TD_OP_STRING:
	case TD_OP_PATH:
		return is_text_size ? in->n : -1;
	case TD_OP_BYTES:
		return is_text_size ? 2 + in->n : -1;
	case TD_OP_SYMBOL:
		return 8;
	case TD_OP_STACK:
		return in->n <= TD_MAX_FRAMES ? 2 + 8 * in->n : -1;
	case TD_OP_USER_STACK:
		return in->n <= TD_MAX_FRAMES ? 2 + 4 * in->n : -1;
	case TD_OP_LOAD:
	case TD_OP_SWAP:
		return is_word_size(in->size) ? 0 : -1;
	case TD_OP_EXTRACT:
		return in->size >= 1 && in->imm >= 0 && in->imm <= 64 - in->size ? 0 : -1;
	case TD_OP_JUMP_IF:
		return is_forward ? 0 : -1;
	case TD_OP_LIST:
		return is_depth ? 2 : -1;
	case TD_OP_ITEM:
		return is_depth && is_forward && in->imm >= 0 && in->imm <= 0xffff ? 0 : -1;
	case TD_OP_AGAIN:
		return is_depth && in->n <= at ? 0 : -1;
	case TD_OP_END_LIST:
		return is_depth ? 0 : -1;
	default:
		return 0;
	}
}

const char *td_program_verify(struct td_program *program, __u32 input_count, __u32 saved_count)
{
	const struct limits limits = { { TD_REGISTERS, input_count, saved_count, 0 }, program->length };

	if (program->length > TD_MAX_INSTRUCTIONS)
		return "the program is too long";
	if (input_count > TD_MAX_INPUTS || saved_count > TD_MAX_SAVED)
		return "the program has too many inputs or saved values";
	program->pass_bytes = 0;
	for (__u32 at = 0; at < program->length; at++) {
		const struct td_instruction *in = &program->code[at];
		int bytes;

		if (in->op >= TD_OPS)
			return "an instruction is unknown";
		if (!is_readable(&limits, in->a) || !is_readable(&limits, in->b))
			return "an instruction reads an operand that does not exist";
		if (has_result(in->op) ? !is_writable(&limits, in->dst) : in->dst != 0)
			return "an instruction writes where it may not";
		bytes = written_bytes(&limits, in, at);
		if (bytes < 0)
			return "an instruction's size, limit or target is out of range";
		program->pass_bytes += bytes;
	}
	return program->pass_bytes <= TD_MAX_PASS_BYTES ? NULL : "the event can be too large";
}
