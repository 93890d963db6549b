/* A kernel's symbol table, in the format of /proc/kallsyms. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
	uint64_t address; /* 0 if the kernel hides it from this user */
	const char *name;
	const char *module; /* NULL for vmlinux */
	bool is_code;
} KernelSymbol;

typedef struct {
	GArray *symbols; /* KernelSymbol: vmlinux's by address, then the modules' */
	char *text;
} Kallsyms;

Kallsyms *kallsyms_load(const char *path, GError **error);
void kallsyms_free(Kallsyms *table);
