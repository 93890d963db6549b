/* C's values and operators, as code for the module. Each function uses up the Operands that it is given. */
#pragma once

#include "recorder/spec/emitter.h"
#include "recorder/spec/location.h"

/* The value, or if in_memory the address, is `source` plus offset. With TD_ZERO as source it is a constant.
 */
typedef struct {
	const CType *type;
	uint8_t source;
	uint8_t high_source; /* the second half of a structure that is in two registers */
	int64_t offset;
	bool in_memory;
	bool is_raw; /* the bits beyond its size are not yet zeros or copies of its sign */
	bool is_missing;
	uint8_t bit_offset;
	uint8_t bit_size; /* 0 for the whole of its type */
} Operand;

Operand operand_constant(int64_t value);
Operand operand_in(uint8_t source, const CType *type);
Operand operand_of_variable(const Variable *variable);

/* An array or a function becomes a pointer, and a structure that only wraps a number becomes that. */
Operand operand_decay(Arena *arena, Operand operand);

/* Each decays the operand, and fails unless that gives a number or a pointer; a pointer. */
bool operand_need_scalar(Arena *arena, Operand *operand, GError **error);
bool operand_need_pointer(Arena *arena, Operand *operand, GError **error);

/* For a scalar: reads it if need be, and extends it to 64 bits. */
Operand operand_load(Emitter *emitter, Operand operand);

/* operand_load(), with the offset added in. */
uint8_t operand_to_source(Emitter *emitter, Operand operand);

/* Into a pinned register or a saved value. */
void operand_move(Emitter *emitter, Operand operand, uint8_t destination);

Operand operand_member(Operand record, const CMember *member);
Operand operand_dereference(Emitter *emitter, Operand pointer);
Operand operand_address(Arena *arena, Operand in_memory);
Operand operand_cast(Emitter *emitter, Operand scalar, const CType *type);

/* op is from TD_OP_SUBTRACT to TD_OP_NOT_LESS, or TD_OP_ADD. Works in 64 bits; pointers step as in C. */
Operand operand_binary(Emitter *emitter, enum td_op op, Operand left, Operand right);

/* The type that C would give to a choice between these two, but 64 bits wide. */
const CType *operand_common_type(const CType *a, const CType *b);

/* op is TD_OP_EQUAL or TD_OP_NOT_EQUAL. A final * in the text matches any rest. */
Operand operand_compare_string(Emitter *emitter, enum td_op op, Operand string, const char *text);
