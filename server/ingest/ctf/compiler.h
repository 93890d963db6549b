/* Turns the field of one scope into steps, and ties lengths and selectors to the earlier fields they name. */
#pragma once

#include "ingest/ctf/plan.h"

/* One use of a field, by which a path finds the step that reads it. */
typedef struct Node Node;

typedef struct {
	CtfDescription *description;
	GError **error;
	Node *roots[CTF_SCOPE_COUNT]; /* the scopes that a path may start from */
	GPtrArray *nodes;
	uint32_t next_shared_slot, next_own_slot;
	uint64_t weight, searches;

	CtfScope scope;
	GArray *steps;
	uint8_t *role_bits;
	int32_t run; /* the run that further fields may join, or -1 */
} Compiler;

void compiler_init(Compiler *compiler, CtfDescription *description, GError **error);
void compiler_clear(Compiler *compiler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compiler, compiler_clear)

/* The earlier scopes must be in roots, where this one then is too. The description keeps the steps. */
bool compile_scope(Compiler *compiler, CtfScope scope, const CtfField *field, Steps *steps);
