/* Where a kernel describes itself, and the search for its vmlinux and .ko files. */
#pragma once

#include "recorder/spec/arena.h"

/* Each member may be NULL. */
typedef struct {
	/* A folder that mirrors another kernel's /proc and /sys; NULL for the running kernel. */
	const char *root;
	/* NULL-terminated: vmlinux and .ko files, or folders that hold them, for their DWARF and BTF. */
	const char *const *debug_paths;
} KernelFiles;

typedef struct ElfFiles ElfFiles;

/* Looks in the debug paths, then in the usual places. Here no member of given may be NULL. */
ElfFiles *elf_files_new(Arena *arena, const KernelFiles *given, const char *release);
void elf_files_free(ElfFiles *files);

/* The names of the modules that are in the debug paths, or were built outside the kernel's tree. */
const GPtrArray *elf_files_own_modules(const ElfFiles *files);

/* The file of a module, or for NULL of vmlinux, that may have debug information; NULL if there is none. */
const char *elf_files_find(ElfFiles *files, const char *module);

/* Where the kernel's package keeps a module; NULL if it is compressed or absent. */
const char *elf_files_packaged(const ElfFiles *files, const char *module);
