/* The names that an expression can use at one probe, and the program that it is compiled into. */
#pragma once

#include "recorder/spec/kernel.h"
#include "recorder/spec/node.h"
#include "recorder/spec/operand.h"

typedef struct Scope Scope;

struct Scope {
	Kernel *kernel;
	const char *module;
	xmlDoc *document; /* for its definitions */
	Emitter emitter;
	GArray *bindings; /* an inner one, at the end, hides an outer one */

	/* At a function's return: the scope of its prologue, whose variables are saved on first use. */
	Scope *entry;
	/* In that scope. */
	GArray *saved;
	uint32_t saved_count;
};

/* $current, $task (the same unless it is bound), $cpu and $context need no binding. */
void scope_init(Scope *scope, Kernel *kernel, const char *module, xmlDoc *document);
void scope_clear(Scope *scope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scope, scope_clear)

static inline Arena *scope_arena(const Scope *scope)
{
	return kernel_arena(scope->kernel);
}

/* name must outlive the scope; operand must not be in a register that its use would free. */
void scope_bind(Scope *scope, const char *name, Operand operand);
void scope_bind_variables(Scope *scope, const Location *location);

/* $ip and $sp, and with arguments $arg1 and so on: for a probe whose inputs are registers. */
void scope_bind_registers(Scope *scope, bool with_arguments);

bool scope_has(const Scope *scope, const char *name);

/* A variable, else a constant or a global symbol of the kernel. */
bool scope_look_up(Scope *scope, const char *name, Operand *operand, GError **error);

/* Has the prologue save a value of scope->entry, and turns it into the saved one. */
bool scope_carry(Scope *scope, Operand *operand, GError **error);

/* A per-CPU variable at its address for no CPU, which is what TD_OP_PER_CPU takes. */
bool scope_look_up_per_cpu(Scope *scope, const char *name, Operand *operand, GError **error);
Operand scope_cpu_copy(Scope *scope, Operand pointer, Operand cpu);
