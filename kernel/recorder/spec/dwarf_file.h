/* The DWARF of vmlinux or of one module. Each first lookup by name, and each search for code, reads all of
 * it. */
#pragma once

#include "recorder/spec/location.h"

typedef struct DwarfFile DwarfFile;

/* module is NULL for vmlinux. NULL if the file has no DWARF. */
DwarfFile *dwarf_file_open(const char *path, const char *module, Arena *arena);
void dwarf_file_free(DwarfFile *file);

/* Whether its build id is in these ELF notes; true if it has none. */
bool dwarf_file_matches_notes(DwarfFile *file, const void *notes, size_t size);

/* As their namesakes in btf_file.h. */
const CType *dwarf_file_type(DwarfFile *file, const char *name);
bool dwarf_file_constant(DwarfFile *file, const char *name, int64_t *value);
const CType *dwarf_file_variable(DwarfFile *file, const char *name);
bool dwarf_file_prototype(DwarfFile *file, const char *name, Location *location);

/*
 * These add Locations. A source file is named by any tail of its path, and may be NULL for a function.
 * A function's copies are its own code, the compiler's variants of it, and each place it was inlined.
 */
void dwarf_file_find_copies(DwarfFile *file, const char *function, const char *source, GPtrArray *locations);
void dwarf_file_find_offset(DwarfFile *file, const char *symbol, uint64_t offset, GPtrArray *locations);

/* Lowers *next_line to the first later line that has code. */
void dwarf_file_find_line(DwarfFile *file, const char *source, uint32_t line, uint32_t *next_line,
                          GPtrArray *locations);
