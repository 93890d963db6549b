/* The kernel's symbols as a trace saved them. Any thread. */
#pragma once

#include "store/store.h"

typedef struct Symbols Symbols;

typedef struct {
	const char *name;   /* lives as long as the Symbols */
	const char *module; /* NULL for the kernel itself */
	uint64_t offset;
} Symbol;

/* A symbol without the suffix of a compiler's copy, such as .isra.0 or .cold. The caller frees it. */
char *symbol_plain_name(const char *name);

/* Reads text in the format of /proc/kallsyms, in any order. Lines of another form are skipped. */
Symbols *symbols_parse(const char *text, size_t length);

/*
 * Reads the trace's symbols/kallsyms, or else the nearest kallsyms below its folder. Never NULL: without one,
 * no address has a symbol. Those of an unfinished index keep up with the file, at a system call a look-up.
 */
Symbols *symbols_load(const Store *store);

void symbols_free(Symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)

/* The last symbol at or before address, if it is near enough to hold it. O(log n). */
bool symbols_find(const Symbols *symbols, uint64_t address, Symbol *symbol);

/* "vfs_read+0x9c" or "usb_mouse_irq+0x10 [usbmouse]"; NULL if there is no symbol. The caller frees it. */
char *symbols_describe(const Symbols *symbols, uint64_t address);
