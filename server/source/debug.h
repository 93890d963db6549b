/* The DWARF of one program, library, kernel or module. Any thread. Addresses are the file's own. */
#pragma once

#include <glib.h>
#include <libelf.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct DebugFile DebugFile;

typedef struct {
	char *file; /* as the compiler saw it; absolute if its folder was recorded */
	uint32_t line;
	char *function; /* NULL if not known */
} DebugLine;

void debug_line_clear(DebugLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DebugLine, debug_line_clear)

/* Takes the descriptor over. NULL if it is not an ELF file with DWARF, its own or installed by build id. */
DebugFile *debug_file_open(int fd);

/* The same for any ELF file, of which the symbols may be all there is to read. */
DebugFile *debug_file_open_symbols(int fd);
void debug_file_free(DebugFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DebugFile, debug_file_free)

/* The DebugLines at which functions of this name are defined. O(symbols). */
GArray *debug_file_definitions(DebugFile *file, const char *name);

/* The line, and the innermost function, inlined or not, of the instruction at address. */
bool debug_file_locate(DebugFile *file, uint64_t address, DebugLine *line);

/* The function symbol that holds address, and where it starts; NULL if there is none. */
const char *debug_file_symbol(DebugFile *file, uint64_t address, uint64_t *start);

/* Whether the file has this build id, or none. */
bool debug_file_has_build_id(DebugFile *file, const uint8_t *id, size_t size);

bool debug_file_is_relocatable(const DebugFile *file);

/* For a caller that shares the file with no other thread. */
Elf *debug_file_elf(const DebugFile *file);
