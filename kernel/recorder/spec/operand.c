#include "recorder/spec/operand.h"

static int64_t wrapping_add(int64_t a, int64_t b)
{
	return (int64_t)((uint64_t)a + (uint64_t)b);
}

Operand operand_constant(int64_t value)
{
	return (Operand){ .type = ctype_integer(8, true), .source = TD_ZERO, .offset = value };
}

Operand operand_in(uint8_t source, const CType *type)
{
	return (Operand){ .type = type, .source = source };
}

Operand operand_of_variable(const Variable *variable)
{
	bool has_input = variable->home == HOME_INPUT || variable->home == HOME_MEMORY;
	return (Operand){
		.type = variable->type,
		.source = has_input ? TD_OPERAND(TD_BANK_INPUT, variable->word) : TD_ZERO,
		.high_source = has_input ? TD_OPERAND(TD_BANK_INPUT, variable->high_word) : TD_ZERO,
		.offset = variable->offset,
		.in_memory = variable->home == HOME_MEMORY,
		.is_raw = true,
		.is_missing = variable->home == HOME_NONE,
	};
}

static bool is_constant(const Operand *operand)
{
	return operand->source == TD_ZERO && !operand->in_memory && !operand->is_missing;
}

Operand operand_decay(Arena *arena, Operand operand)
{
	Operand inner = operand;
	while (inner.type->kind == CTYPE_RECORD && ctype_members(inner.type)->len == 1)
		inner = operand_member(inner, &g_array_index(ctype_members(inner.type), CMember, 0));
	if (inner.type->kind == CTYPE_INTEGER)
		return inner;
	if (!operand.in_memory || (operand.type->kind != CTYPE_ARRAY && operand.type->kind != CTYPE_FUNCTION))
		return operand;
	if (operand.type->kind == CTYPE_ARRAY)
		operand.type = operand.type->target;
	return operand_address(arena, operand);
}

bool operand_need_scalar(Arena *arena, Operand *operand, GError **error)
{
	*operand = operand_decay(arena, *operand);
	return ctype_is_scalar(operand->type) ||
	       ctype_fail(error, operand->type,
	                  "is no number or pointer; name a member, cast it, or take its address");
}

bool operand_need_pointer(Arena *arena, Operand *operand, GError **error)
{
	*operand = operand_decay(arena, *operand);
	return operand->type->kind == CTYPE_POINTER ||
	       ctype_fail(error, operand->type,
	                  operand->type->kind == CTYPE_RECORD ? "is no pointer; write '.' for its members"
	                                                      : "is no pointer; cast it to one");
}

static uint8_t add_offset(Emitter *emitter, Operand operand)
{
	if (!operand.offset)
		return operand.source;
	return emit_result(emitter,
	                   (Instruction){ .op = TD_OP_ADD, .a = operand.source, .imm = operand.offset });
}

static Operand extend(Emitter *emitter, Operand operand)
{
	uint32_t bits = operand.bit_size ? operand.bit_size : 8 * operand.type->size;
	bool is_signed = operand.type->is_signed;
	if (bits == 64 || !bits)
		return (Operand){ .type = operand.type, .source = operand.source, .offset = operand.offset };
	if (operand.source == TD_ZERO) {
		uint64_t high = (uint64_t)operand.offset >> operand.bit_offset << (64 - bits);
		return (Operand){ .type = operand.type,
			          .offset = is_signed ? (int64_t)high >> (64 - bits)
			                              : (int64_t)(high >> (64 - bits)) };
	}
	Instruction extract = { .op = TD_OP_EXTRACT,
		                .a = add_offset(emitter, operand),
		                .size = bits,
		                .n = is_signed,
		                .imm = operand.bit_offset };
	return operand_in(emit_result(emitter, extract), operand.type);
}

Operand operand_load(Emitter *emitter, Operand operand)
{
	if (operand.is_missing) {
		emit(emitter, (Instruction){ .op = TD_OP_FAIL_IF, .a = TD_CURRENT });
		emitter->has_missing_value = true;
		return operand_in(TD_ZERO, operand.type);
	}
	if (!operand.in_memory)
		return operand.is_raw ? extend(emitter, operand) : operand;
	uint32_t size = operand.bit_size ? 1 : operand.type->size;
	while (8 * size < (uint32_t)operand.bit_offset + operand.bit_size)
		size *= 2;
	Instruction load = { .op = TD_OP_LOAD,
		             .a = operand.source,
		             .size = size,
		             .n = operand.type->is_signed,
		             .imm = operand.offset };
	operand.source = emit_result(emitter, load);
	operand.offset = 0;
	return operand.bit_size ? extend(emitter, operand) : operand_in(operand.source, operand.type);
}

uint8_t operand_to_source(Emitter *emitter, Operand operand)
{
	return add_offset(emitter, operand_load(emitter, operand));
}

void operand_move(Emitter *emitter, Operand operand, uint8_t destination)
{
	operand = operand_load(emitter, operand);
	emit(emitter,
	     (Instruction){
	             .op = TD_OP_ADD, .dst = destination, .a = operand.source, .imm = operand.offset });
}

Operand operand_member(Operand record, const CMember *member)
{
	uint32_t bit = record.bit_offset + member->bit_offset;
	record.type = member->type;
	record.bit_size = member->bit_size;
	if (record.in_memory) {
		/* A bit field is read from the start of its word, so that the read stays within the
		 * structure. */
		uint32_t unit =
		        member->bit_size && bit % 8 + member->bit_size > 8 ? 8 * member->type->size : 8;
		if (!unit || bit % unit + member->bit_size > 64)
			unit = 8;
		record.offset = wrapping_add(record.offset, (bit - bit % unit) / 8);
		record.bit_offset = bit % unit;
	} else {
		record.source = bit < 64 ? record.source : record.high_source;
		record.bit_offset = bit % 64;
		record.is_raw = true;
	}
	return record;
}

Operand operand_dereference(Emitter *emitter, Operand pointer)
{
	pointer = operand_load(emitter, pointer);
	pointer.type = pointer.type->target;
	pointer.in_memory = true;
	return pointer;
}

Operand operand_address(Arena *arena, Operand in_memory)
{
	return (Operand){ .type = ctype_pointer_to(arena, in_memory.type),
		          .source = in_memory.source,
		          .offset = in_memory.offset };
}

Operand operand_cast(Emitter *emitter, Operand scalar, const CType *type)
{
	if (scalar.bit_size || type->size > scalar.type->size)
		scalar = operand_load(emitter, scalar);
	bool keeps_value = type->size > scalar.type->size ? type->is_signed || !scalar.type->is_signed
	                                                  : type->size == scalar.type->size &&
	                                                            type->is_signed == scalar.type->is_signed;
	scalar.is_raw |= !keeps_value;
	scalar.type = type;
	return scalar;
}

const CType *operand_common_type(const CType *a, const CType *b)
{
	if (a->kind == CTYPE_POINTER || b->kind == CTYPE_POINTER)
		return a->kind == CTYPE_POINTER ? a : b;
	return ctype_integer(8, (a->is_signed || a->size < 8) && (b->is_signed || b->size < 8));
}

static int64_t step_of(const CType *pointer)
{
	return MAX(pointer->target->size, 1);
}

/* The operations that need no instruction. */
static bool fold(enum td_op op, Operand *left, const Operand *right)
{
	uint64_t a = left->offset, b = right->offset;
	if (!is_constant(right) || (op != TD_OP_ADD && op != TD_OP_SUBTRACT && !is_constant(left)))
		return false;
	switch (op) {
	case TD_OP_ADD:
		a += b;
		break;
	case TD_OP_SUBTRACT:
		a -= b;
		break;
	case TD_OP_MULTIPLY:
		a *= b;
		break;
	case TD_OP_OR:
		a |= b;
		break;
	case TD_OP_XOR:
		a ^= b;
		break;
	case TD_OP_SHIFT_LEFT:
		a <<= b & 63;
		break;
	default:
		return false;
	}
	left->offset = (int64_t)a;
	return true;
}

Operand operand_binary(Emitter *emitter, enum td_op op, Operand left, Operand right)
{
	bool left_points = left.type->kind == CTYPE_POINTER, right_points = right.type->kind == CTYPE_POINTER;
	if (op == TD_OP_ADD && right_points && !left_points)
		return operand_binary(emitter, op, right,
		                      left); /* NOLINT(readability-suspicious-call-argument) */
	bool steps = left_points && (op == TD_OP_ADD || op == TD_OP_SUBTRACT);
	int64_t step = steps ? step_of(left.type) : 1;
	if (step > 1 && !right_points)
		right = operand_binary(emitter, TD_OP_MULTIPLY, right, operand_constant(step));

	bool is_shift = op == TD_OP_SHIFT_LEFT || op == TD_OP_SHIFT_RIGHT;
	const CType *common = operand_common_type(left.type, is_shift ? left.type : right.type);
	left = operand_load(emitter, left);
	right = operand_load(emitter, right);
	if (!fold(op, &left, &right)) {
		Instruction instruction = { .op = op,
			                    .a = add_offset(emitter, left),
			                    .b = right.source,
			                    .size = common->is_signed,
			                    .imm = right.offset };
		left = operand_in(emit_result(emitter, instruction), common);
	}
	if (steps && right_points) {
		left.type = ctype_integer(8, true);
		return operand_binary(emitter, TD_OP_DIVIDE, left, operand_constant(step));
	}
	if (op >= TD_OP_EQUAL)
		left.type = &ctype_bool;
	else
		left.type = steps ? common : ctype_integer(8, common->is_signed);
	return left;
}

/* A byte at a time, so that nothing past a difference is read. */
Operand operand_compare_string(Emitter *emitter, enum td_op op, Operand string, const char *text)
{
	uint8_t address = emitter_new_pinned(emitter), answer = emitter_new_pinned(emitter);
	operand_move(emitter, string, address);
	operand_move(emitter, operand_constant(op != TD_OP_EQUAL), answer);
	size_t count = g_str_has_suffix(text, "*") ? strlen(text) - 1 : strlen(text) + 1;
	g_autofree guint *jumps = g_new(guint, count);
	for (size_t i = 0; i < count; i++) {
		Operand byte = { .type = ctype_integer(1, false),
			         .source = address,
			         .offset = (int64_t)i,
			         .in_memory = true };
		Operand difference =
		        operand_binary(emitter, TD_OP_XOR, byte, operand_constant((guchar)text[i]));
		jumps[i] = emit_jump(emitter, TD_IF_NOT_ZERO, difference.source);
	}
	operand_move(emitter, operand_constant(op == TD_OP_EQUAL), answer);
	for (size_t i = 0; i < count; i++)
		emitter_land(emitter, jumps[i]);
	emitter_unpin(emitter, address);
	emitter_release(emitter, address);
	emitter_unpin(emitter, answer);
	return operand_in(answer, &ctype_bool);
}
