/*
 * What is known about one kernel and its modules, from BTF, DWARF and the symbol table. Each is read on first
 * use. Everything returned lives as long as the Kernel. Where a module is asked for, NULL means vmlinux.
 */
#pragma once

#include "recorder/spec/dwarf_file.h"
#include "recorder/spec/kallsyms.h"
#include "recorder/spec/kernel_files.h"

typedef struct Kernel Kernel;

Kernel *kernel_new(const KernelFiles *files);
void kernel_free(Kernel *kernel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kernel, kernel_free)

Arena *kernel_arena(Kernel *kernel);
const char *kernel_release(Kernel *kernel);

/* Fails if the kernel has neither BTF nor DWARF, or if a path given for debug information does not exist. */
bool kernel_check(Kernel *kernel, GError **error);

/* Reads the symbols and the types side by side, for a caller that will need both. */
void kernel_preload(Kernel *kernel);

const GArray *kernel_symbols(Kernel *kernel, GError **error); /* KernelSymbol */

/* The names that kprobes refuses, as far as this user can tell. */
bool kernel_forbids_probe(Kernel *kernel, const char *function);

/* NULL if there is none. */
DwarfFile *kernel_dwarf(Kernel *kernel, const char *module);

/* A file that kernel_dwarf() has passed over because it is from another build, or NULL. */
const char *kernel_stale_file(const Kernel *kernel);

/* The modules whose files were named as debug information or built outside the kernel's tree. */
const GPtrArray *kernel_own_modules(Kernel *kernel);

/* These look in the module, then in vmlinux, then in the other loaded modules. */
const CType *kernel_type(Kernel *kernel, const char *module, const char *name);
bool kernel_constant(Kernel *kernel, const char *module, const char *name, int64_t *value);

typedef struct {
	uint64_t address;
	const CType *type; /* NULL if not known */
	bool is_per_cpu;
} KernelGlobal;

bool kernel_global(Kernel *kernel, const char *module, const char *name, KernelGlobal *global);

/* Fills in the result and the parameters of a function of location->module, without their homes. */
bool kernel_prototype(Kernel *kernel, const char *name, Location *location);

/* The tracepoints that match a glob, by name, as Locations whose variables are their arguments. */
GPtrArray *kernel_tracepoints(Kernel *kernel, const char *pattern);
