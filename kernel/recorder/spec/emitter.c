#include "recorder/spec/emitter.h"

#include "module/interpreter.h"

static const uint32_t fixed_registers = (1U << TD_FIRST_FREE_REGISTER) - 1;

void emitter_init(Emitter *emitter)
{
	*emitter = (Emitter){ .code = g_array_new(false, false, sizeof(Instruction)) };
	emitter_keep_only(emitter, fixed_registers);
}

void emitter_clear(Emitter *emitter)
{
	g_clear_pointer(&emitter->code, g_array_unref);
}

void emitter_keep_only(Emitter *emitter, uint32_t pinned)
{
	emitter->used = emitter->pinned = pinned;
}

static uint32_t bit_of(uint8_t operand)
{
	return operand < TD_REGISTERS ? 1U << operand : 0;
}

void emitter_release(Emitter *emitter, uint8_t operand)
{
	emitter->used &= ~bit_of(operand) | emitter->pinned;
}

bool emitter_pin(Emitter *emitter, uint8_t operand)
{
	bool is_new = bit_of(operand) & ~emitter->pinned;
	emitter->pinned |= bit_of(operand);
	return is_new;
}

void emitter_unpin(Emitter *emitter, uint8_t operand)
{
	emitter->pinned &= ~bit_of(operand);
}

static uint8_t new_register(Emitter *emitter)
{
	if (emitter->used == UINT32_MAX) {
		emitter->is_out_of_registers = true;
		return TD_REGISTERS - 1;
	}
	uint8_t index = __builtin_ctz(~emitter->used);
	emitter->used |= 1U << index;
	return index;
}

uint8_t emitter_new_pinned(Emitter *emitter)
{
	uint8_t index = new_register(emitter);
	emitter_pin(emitter, index);
	return index;
}

static bool can_fail(uint8_t op)
{
	return op == TD_OP_LOAD || op == TD_OP_DIVIDE || op == TD_OP_REMAINDER || op == TD_OP_PER_CPU ||
	       op == TD_OP_FAIL_IF || (op >= TD_OP_TREE_FIRST && op <= TD_OP_NEXT_MAPPING);
}

guint emit(Emitter *emitter, Instruction instruction)
{
	emitter_release(emitter, instruction.a);
	emitter_release(emitter, instruction.b);
	if (instruction.mark || instruction.op == TD_OP_TAKE_FAILED || instruction.op == TD_OP_REQUIRE)
		emitter->may_fail = false;
	else
		emitter->may_fail |= can_fail(instruction.op);
	g_array_append_val(emitter->code, instruction);
	emitter->length = emitter->code->len;
	return emitter->length - 1;
}

void emitter_rewind(Emitter *emitter, const Emitter *earlier)
{
	*emitter = *earlier;
	g_array_set_size(emitter->code, earlier->length);
}

static Instruction *instruction_at(Emitter *emitter, guint index)
{
	return &g_array_index(emitter->code, Instruction, index);
}

uint8_t emit_result(Emitter *emitter, Instruction instruction)
{
	guint index = emit(emitter, instruction);
	return instruction_at(emitter, index)->dst = new_register(emitter);
}

guint emit_jump(Emitter *emitter, enum td_test test, uint8_t operand)
{
	return emit(emitter, (Instruction){ .op = TD_OP_JUMP_IF, .a = operand, .size = test });
}

guint emitter_label(Emitter *emitter)
{
	return emitter->label = emitter->length;
}

void emitter_land(Emitter *emitter, guint jump)
{
	instruction_at(emitter, jump)->n = emitter_label(emitter);
}

static Instruction *mergeable(Emitter *emitter, uint8_t op)
{
	Instruction *last =
	        emitter->length > emitter->label ? instruction_at(emitter, emitter->length - 1) : NULL;
	return last && last->op == op ? last : NULL;
}

void emit_put(Emitter *emitter, uint8_t operand, uint32_t size, uint8_t mark)
{
	Instruction *put = mark ? NULL : mergeable(emitter, TD_OP_PUT);
	if (!put || put->size == 8)
		put = instruction_at(emitter, emit(emitter, (Instruction){ .op = TD_OP_PUT, .mark = mark }));
	put->imm = (int64_t)((uint64_t)put->imm | (uint64_t)operand << 8 * put->size);
	put->n |= __builtin_ctz(size) << 2 * put->size;
	put->size++;
	emitter_release(emitter, operand);
}

void emit_copy(Emitter *emitter, uint8_t operand, int64_t offset, uint32_t size, uint8_t mark)
{
	Instruction *last = mergeable(emitter, TD_OP_COPY);
	if (last && last->a == operand && (uint64_t)last->imm + last->n == (uint64_t)offset &&
	    last->mark + last->size == mark && last->n + size <= TD_MAX_TEXT_BYTES) {
		last->n += size;
		last->size++;
		return;
	}
	emit(emitter,
	     (Instruction){
	             .op = TD_OP_COPY, .a = operand, .size = 1, .mark = mark, .n = size, .imm = offset });
}

GArray *emitter_finish(Emitter *emitter, GError **error)
{
	struct td_program program = { .code = (Instruction *)emitter->code->data, .length = emitter->length };
	const char *problem = emitter->is_out_of_registers
	                              ? "the expressions and lists nest too deeply"
	                              : td_program_verify(&program, TD_MAX_INPUTS, TD_MAX_SAVED);
	if (!problem)
		return g_steal_pointer(&emitter->code);
	td_fail(error, TD_ERROR_LIMIT,
	        "%s (the limits are %d instructions and %d bytes); use fewer or smaller fields", problem,
	        TD_MAX_INSTRUCTIONS, TD_MAX_PASS_BYTES);
	return NULL;
}
