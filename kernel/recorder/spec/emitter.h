/*
 * Writes one program and hands out its registers. A register holds a value for one use: the instruction that
 * reads it frees it, unless it is pinned.
 */
#pragma once

#include "base/error.h"
#include "module/program.h"

#include <stdint.h>

typedef struct td_instruction Instruction;

typedef struct {
	GArray *code;    /* Instruction */
	guint length;    /* of the code, so that a copy of the Emitter remembers it */
	uint32_t used;   /* a bit for each register */
	uint32_t pinned; /* likewise; restoring an earlier value unpins */
	guint label;     /* the last place that a jump goes to; nothing merges across it */
	bool may_fail;   /* whether the "failed" flag can be up here */
	bool is_out_of_registers;
	bool has_missing_value; /* it has used a variable that is optimised out */
} Emitter;

void emitter_init(Emitter *emitter);
void emitter_clear(Emitter *emitter);

/* Takes back everything emitted since earlier was copied, as long as none of it wrote to the event. */
void emitter_rewind(Emitter *emitter, const Emitter *earlier);

/* Frees every register but those in pinned, which stay pinned. */
void emitter_keep_only(Emitter *emitter, uint32_t pinned);

/* Returns the instruction's index. */
guint emit(Emitter *emitter, Instruction instruction);

/* Emits with a new register as dst, and returns that. */
uint8_t emit_result(Emitter *emitter, Instruction instruction);

uint8_t emitter_new_pinned(Emitter *emitter);

/* Returns whether this call pinned it, for emitter_unpin(). After that it has one use left. */
bool emitter_pin(Emitter *emitter, uint8_t operand);
void emitter_unpin(Emitter *emitter, uint8_t operand);
void emitter_release(Emitter *emitter, uint8_t operand);

/* A forward jump, whose target emitter_land() sets to the next instruction. */
guint emit_jump(Emitter *emitter, enum td_test test, uint8_t operand);
void emitter_land(Emitter *emitter, guint jump);
guint emitter_label(Emitter *emitter);

/* These write to the event, as part of the previous instruction if they can. */
void emit_put(Emitter *emitter, uint8_t operand, uint32_t size, uint8_t mark);
void emit_copy(Emitter *emitter, uint8_t operand, int64_t offset, uint32_t size, uint8_t mark);

/* Applies the module's own checks, and gives up the code. */
GArray *emitter_finish(Emitter *emitter, GError **error);
