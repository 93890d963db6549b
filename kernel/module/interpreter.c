// SPDX-License-Identifier: MIT OR GPL-2.0
#ifdef __KERNEL__
#include <linux/hash.h>
#include <linux/kernel.h>
#include <linux/percpu.h>
#include <linux/sched.h>
#include <linux/string.h>
#include <linux/swab.h>

#include "nofault.h"
#endif

#include "interpreter.h"
#include "walk.h"

/* The marks gather at the start of the scratch, and are copied after the fields at the end. */
#define MARK_BYTES (3 + 2 * TD_MAX_LIST_DEPTH)
#define MARKS_ROOM (1 + TD_MAX_MARKS * MARK_BYTES)
#define STRING_CHUNK 64U
#define UNREAD_BITS 10
#define ADDRESS_TRIES 32

/* The room for the marks also takes the rest of a word that is stored whole for its low bytes. */
#define FIELDS_END (TD_MAX_EVENT_BYTES - MARKS_ROOM)
static_assert(MARKS_ROOM + TD_MAX_PASS_BYTES <= FIELDS_END, "a first pass must fit");
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the low bytes of a word must come first");

struct run {
	u64 *banks[TD_BANKS];
	const struct td_hit *hit;
	u8 *bytes;
	u8 *out;
	u8 *counts[TD_MAX_LIST_DEPTH]; /* where each open list's count is */
	u16 items[TD_MAX_LIST_DEPTH];
	u32 depth; /* the number of lists that the next field is in */
	u32 mark_count;
	u32 mark_bytes;
	int steps_left;
	bool failed;
};

/* The strings that could not be read at an entry, for its return to ask about. A collision loses a retry. */
static u64 unread_strings[1 << UNREAD_BITS];

static __always_inline u64 *operand(const struct run *run, u8 code)
{
	return &run->banks[TD_OPERAND_BANK(code)][TD_OPERAND_INDEX(code)];
}

static noinline void add_mark(struct run *run, u8 field, enum td_problem problem)
{
	u8 *mark = run->bytes + run->mark_bytes;

	if (!field || run->mark_count == TD_MAX_MARKS)
		return;
	mark[0] = field;
	mark[1] = ++run->mark_count == TD_MAX_MARKS ? TD_MORE_MARKS : problem;
	mark[2] = run->depth;
	for (u32 i = 0; i < run->depth; i++) {
		u16 position = run->items[i] - 1;

		memcpy(mark + 3 + 2 * i, &position, sizeof(position));
	}
	run->mark_bytes += 3 + 2 * run->depth;
}

static noinline void take_failure(struct run *run, const struct td_instruction *in)
{
	u32 fields = in->op == TD_OP_COPY ? in->size : 1;

	for (u32 i = 0; i < fields; i++)
		add_mark(run, in->mark + i, TD_UNREADABLE);
	run->failed = false;
}

static __always_inline void note_address(struct td_addresses *set, u64 address)
{
	u32 slot = hash_64(address, TD_ADDRESS_BITS);

	for (int i = 0; i < ADDRESS_TRIES; i++, slot = (slot + 1) % ARRAY_SIZE(set->slots)) {
		u64 found = READ_ONCE(set->slots[slot]);

		if (found == address || !address)
			return;
		if (!found && !cmpxchg64(&set->slots[slot], 0, address))
			return;
	}
	WRITE_ONCE(set->overflowed, 1);
}

static __always_inline void put_word(struct run *run, u64 value, u32 size)
{
	memcpy(run->out, &value, sizeof(value));
	run->out += size;
}

static __always_inline void put_operands(struct run *run, const struct td_instruction *in)
{
	u64 codes = in->imm;

	for (u32 left = in->size, sizes = in->n; left; left--, codes >>= 8, sizes >>= 2)
		put_word(run, *operand(run, codes), 1 << (sizes & 3));
}

static __always_inline void put_copy(struct run *run, u64 address, u32 size)
{
	if (unlikely(run->failed || !td_read(run->out, address, size))) {
		memset(run->out, 0, size);
		run->failed = true;
	}
	run->out += size;
}

static __always_inline u64 extract(u64 value, u32 first_bit, u32 bits, bool is_signed)
{
	value <<= 64 - first_bit - bits;
	return is_signed ? (u64)((s64)value >> (64 - bits)) : value >> (64 - bits);
}

static __always_inline u64 load(struct run *run, u64 address, const struct td_instruction *in)
{
	u64 value = 0;

	if (unlikely(!td_read(&value, address, in->size))) {
		run->failed = true;
		return 0;
	}
	return extract(value, 0, 8 * in->size, in->n);
}

/* Reads in aligned chunks, since the page after the string's end may not be there. */
static enum td_outcome read_string(u8 *text, u64 address, u32 size, u32 *length)
{
	*length = 0;
	while (*length < size) {
		u32 end = min(size, *length + STRING_CHUNK - (u32)(address + *length) % STRING_CHUNK);

		if (!td_read(text + *length, address + *length, end - *length))
			return TD_FAILED;
		for (; *length < end; ++*length)
			if (!text[*length])
				return TD_WHOLE;
	}
	*length = size - 1;
	return TD_CUT;
}

static u64 unread_key(u64 address, u8 tag)
{
	return ((u64)current + tag) * 31 + address;
}

static bool take_unread(u64 key)
{
	u64 *slot = &unread_strings[hash_64(key, UNREAD_BITS)];

	if (READ_ONCE(*slot) != key)
		return false;
	WRITE_ONCE(*slot, 0);
	return true;
}

static void finish_text(struct run *run, const struct td_instruction *in, enum td_outcome outcome, u32 length)
{
	run->out += length;
	*run->out++ = '\0';
	run->failed |= outcome == TD_FAILED;
	if (outcome == TD_CUT)
		add_mark(run, in->mark, TD_TRUNCATED);
}

/* A null pointer is an empty string or path, and no failure: the kernel uses it for "none". */
static noinline void put_string_slowly(struct run *run, const struct td_instruction *in, u64 address)
{
	enum td_outcome outcome = TD_WHOLE;
	u32 length = 0;

	if (address && !run->failed)
		outcome = read_string(run->out, address, in->n, &length);
	if (outcome == TD_FAILED && in->size && !td_arch_is_kernel(address)) {
		u64 key = unread_key(address, in->size);

		WRITE_ONCE(unread_strings[hash_64(key, UNREAD_BITS)], key);
	}
	finish_text(run, in, outcome, length);
}

static __always_inline void put_string(struct run *run, const struct td_instruction *in, u64 address)
{
	long length = likely(!run->failed) ? td_read_text(run->out, address, in->n) : -1;

	if (likely(length >= 0 && length < in->n))
		run->out += length + 1;
	else
		put_string_slowly(run, in, address);
}

static void put_path(struct run *run, const struct td_instruction *in, u64 base)
{
	enum td_outcome outcome = TD_WHOLE;

	*run->out = '\0';
	if (base && !run->failed)
		outcome = td_path_name(in->size ? td_file_path(base) : base, (char *)run->out, in->n);
	run->steps_left -= TD_WALK_STEPS;
	finish_text(run, in, outcome, strlen((char *)run->out));
}

static void put_bytes(struct run *run, const struct td_instruction *in, u64 address, s64 wanted)
{
	u16 size = wanted < 0 ? 0 : min_t(s64, wanted, in->n);

	if (run->failed || (size && !td_read(run->out + sizeof(size), address, size))) {
		run->failed = true;
		size = 0;
	} else if (wanted > size) {
		add_mark(run, in->mark, TD_TRUNCATED);
	}
	memcpy(run->out, &size, sizeof(size));
	run->out += sizeof(size) + size;
}

static void put_stack(struct run *run, const struct td_instruction *in)
{
	u8 *frames = run->out + sizeof(u16);
	bool is_kernel = in->op == TD_OP_STACK;
	u16 count = 0;

	if (is_kernel)
		count = td_kernel_stack(run->hit->caller, frames, in->n);
	else if (!run->hit->context)
		count = td_user_stack(frames, in->n);
	for (u32 i = 0; is_kernel && i < count; i++) {
		u64 address;

		memcpy(&address, frames + i * sizeof(address), sizeof(address));
		note_address(run->hit->addresses, address);
	}
	if (count == in->n)
		add_mark(run, in->mark, TD_TRUNCATED);
	memcpy(run->out, &count, sizeof(count));
	run->out = frames + count * (is_kernel ? sizeof(u64) : sizeof(u32));
	run->steps_left -= 32 * TD_WALK_STEPS;
}

static u64 divide(struct run *run, const struct td_instruction *in, u64 a, u64 b)
{
	u64 quotient;

	if (!b) {
		run->failed = true;
		return 0;
	}
	if (!in->size)
		quotient = a / b;
	else /* the lowest number divided by -1 would trap */
		quotient = (s64)b == -1 ? -a : (u64)((s64)a / (s64)b);
	return in->op == TD_OP_DIVIDE ? quotient : a - quotient * b;
}

static u64 walk(struct run *run, const struct td_instruction *in, u64 a, u64 b)
{
	u64 found = 0;
	bool is_read;

	if (in->op == TD_OP_NEXT_MAPPING)
		is_read = !a || td_next_mapping(a, b, &found);
	else
		is_read = in->op == TD_OP_TREE_FIRST ? td_tree_first(a, &found) : td_tree_next(a, &found);
	run->steps_left -= TD_WALK_STEPS;
	run->failed |= !is_read;
	return is_read ? found : 0;
}

static u64 per_cpu_address(struct run *run, u64 variable, u64 cpu)
{
	if (cpu < nr_cpu_ids && cpu_possible(cpu))
		return variable + per_cpu_offset(cpu);
	run->failed = true;
	return 0;
}

static __always_inline u64 compute_rare(struct run *run, const struct td_instruction *in, u64 a, u64 b)
{
	switch (in->op) {
	case TD_OP_SUBTRACT:
		return a - b;
	case TD_OP_MULTIPLY:
		return a * b;
	case TD_OP_DIVIDE:
	case TD_OP_REMAINDER:
		return divide(run, in, a, b);
	case TD_OP_AND:
		return a & b;
	case TD_OP_OR:
		return a | b;
	case TD_OP_XOR:
		return a ^ b;
	case TD_OP_SHIFT_LEFT:
		return a << (b & 63);
	case TD_OP_SHIFT_RIGHT:
		return in->size ? (u64)((s64)a >> (b & 63)) : a >> (b & 63);
	case TD_OP_EQUAL:
		return a == b;
	case TD_OP_NOT_EQUAL:
		return a != b;
	case TD_OP_LESS:
		return in->size ? (s64)a < (s64)b : a < b;
	case TD_OP_NOT_LESS:
		return in->size ? (s64)a >= (s64)b : a >= b;
	case TD_OP_LAST_BIT:
		return fls64(a);
	case TD_OP_SWAP:
		return swab64(a) >> (64 - 8 * in->size);
	case TD_OP_CPU:
		return raw_smp_processor_id();
	case TD_OP_CONTEXT:
		return run->hit->context;
	case TD_OP_PER_CPU:
		return per_cpu_address(run, a + in->imm, *operand(run, in->b));
	case TD_OP_TAKE_FAILED:
		b = run->failed;
		run->failed = false;
		return b;
	case TD_OP_UNREAD:
		return take_unread(unread_key(a + in->imm, in->size));
	default:
		return walk(run, in, a, b);
	}
}

static __always_inline u64 compute(struct run *run, const struct td_instruction *in, u64 a)
{
	u64 b;

	if (in->op == TD_OP_LOAD)
		return load(run, a + in->imm, in);
	if (in->op == TD_OP_EXTRACT)
		return extract(a, in->imm, in->size, in->n);
	b = *operand(run, in->b) + in->imm;
	return likely(in->op == TD_OP_ADD) ? a + b : compute_rare(run, in, a, b);
}

/* Returns whether to jump. */
static bool step_list(struct run *run, const struct td_program *program, const struct td_instruction *in)
{
	u32 depth = in->size;

	run->depth = depth;
	switch (in->op) {
	case TD_OP_LIST:
		run->counts[depth] = run->out;
		run->items[depth] = 0;
		put_word(run, 0, sizeof(u16));
		return false;
	case TD_OP_ITEM:
		if (run->items[depth] >= in->imm || !run->counts[depth]) {
			add_mark(run, in->mark, TD_TRUNCATED);
			return true;
		}
		run->items[depth]++;
		memcpy(run->counts[depth], &run->items[depth], sizeof(u16));
		run->depth++;
		return false;
	case TD_OP_AGAIN:
		run->steps_left -= in - program->code - in->n + 1;
		if (run->steps_left > 0 && run->out + program->pass_bytes <= run->bytes + FIELDS_END)
			return true;
		add_mark(run, in->mark, TD_TRUNCATED);
		return false;
	default:
		return false;
	}
}

/* The instructions that hot events do without, kept out of their way. Returns whether to jump. */
static noinline bool step_rare(struct run *run, const struct td_program *program,
			       const struct td_instruction *in, u64 a)
{
	switch (in->op) {
	case TD_OP_FAIL_IF:
		run->failed |= a != 0;
		return false;
	case TD_OP_BYTES:
		put_bytes(run, in, a + in->imm, *operand(run, in->b));
		return false;
	case TD_OP_PATH:
		put_path(run, in, a);
		return false;
	case TD_OP_STACK:
	case TD_OP_USER_STACK:
		put_stack(run, in);
		return false;
	default:
		return step_list(run, program, in);
	}
}

/* A chain of tests, the commonest first: a jump table is slow behind retpolines and under emulation. */
static __always_inline bool execute(struct run *run, const struct td_program *program)
{
	const struct td_instruction *next = program->code, *end = next + program->length;

	while (next < end) {
		const struct td_instruction *in = next++;
		u64 a = *operand(run, in->a);

		if (in->dst) {
			*operand(run, in->dst) = compute(run, in, a);
		} else if (in->op == TD_OP_PUT) {
			put_operands(run, in);
		} else if (in->op == TD_OP_COPY) {
			put_copy(run, a + in->imm, in->n);
		} else if (in->op == TD_OP_JUMP_IF) {
			if (in->size == TD_IF_FAILED ? run->failed : (a != 0) == in->size)
				next = program->code + in->n;
		} else if (in->op == TD_OP_STRING) {
			put_string(run, in, a + in->imm);
		} else if (in->op == TD_OP_SYMBOL) {
			put_word(run, a, sizeof(a));
			note_address(run->hit->addresses, a);
		} else if (in->op == TD_OP_REQUIRE) {
			if (!a || run->failed)
				return false;
		} else if (step_rare(run, program, in, a)) {
			next = program->code + in->n;
		}
		if (unlikely(run->failed) && in->mark)
			take_failure(run, in);
	}
	return true;
}

/* Member by member, since an initialiser clears the whole with an instruction that is slow to start. */
static __always_inline void begin_run(struct run *run, const struct td_hit *hit, struct td_scratch *scratch)
{
	run->banks[TD_BANK_REGISTER] = scratch->registers;
	run->banks[TD_BANK_INPUT] = (u64 *)hit->inputs;
	run->banks[TD_BANK_SAVED] = hit->saved;
	run->hit = hit;
	run->bytes = scratch->bytes;
	run->out = scratch->bytes + MARKS_ROOM;
	for (int i = 0; i < TD_MAX_LIST_DEPTH; i++) {
		run->counts[i] = NULL;
		run->items[i] = 0;
	}
	run->depth = run->mark_count = run->mark_bytes = 0;
	run->steps_left = TD_MAX_STEPS;
	run->failed = false;
}

int td_program_run(const struct td_program *program, const struct td_hit *hit, struct td_scratch *scratch,
		   const u8 **event)
{
	u8 *start = scratch->bytes + MARKS_ROOM;
	struct run run;
	bool is_wanted;

	begin_run(&run, hit, scratch);
	scratch->registers[TD_ZERO] = 0;
	scratch->registers[TD_CURRENT] = (u64)current;
	scratch->registers[TD_CALLER] = hit->caller;
	pagefault_disable();
	is_wanted = execute(&run, program);
	pagefault_enable();
	if (!is_wanted)
		return -1;
	scratch->is_marked = run.mark_count != 0;
	if (unlikely(run.mark_count)) {
		*run.out++ = run.mark_count;
		memcpy(run.out, scratch->bytes, run.mark_bytes);
	}
	*event = start;
	return run.out + run.mark_bytes - start;
}
