/* As much of a program's instructions as it takes to tell a return address from any other word. */
#pragma once

#include <glib.h>
#include <libelf.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct MachineCode MachineCode;

/* NULL if the file has no code. It borrows elf. */
MachineCode *machine_code_new(Elf *elf);
void machine_code_free(MachineCode *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MachineCode, machine_code_free)

/* The address that the kernel calls start_code. */
uint64_t machine_code_start(const MachineCode *code);

typedef struct {
	uint64_t target;    /* 0 if the call is through a pointer */
	const char *import; /* the name of the library function called, or NULL */
} MachineCall;

/* Whether address follows a call or a system call. On other machines than x86-64, any address may. */
bool machine_code_call_before(const MachineCode *code, uint64_t address, MachineCall *call);

/* Whether some instruction calls the function at address, and none jumps to it. */
bool machine_code_is_only_called(const MachineCode *code, uint64_t address);
