/* symbols/kallsyms: the kernel symbols that the addresses in the trace lie in. */
#pragma once

#include "recorder/session/device.h"
#include "recorder/session/output.h"

typedef struct SymbolFile SymbolFile;

SymbolFile *symbol_file_new(Device *device, Output *output);
void symbol_file_free(SymbolFile *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SymbolFile, symbol_file_free)

/* Looks up the addresses that are new, while their modules are still loaded, and saves the file if it grew.
 */
bool symbol_file_save(SymbolFile *symbols, GError **error);
