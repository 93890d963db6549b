/* DWARF's descriptions of types, as CTypes. */
#pragma once

#include "recorder/spec/ctype.h"

#include <elfutils/libdw.h>

typedef struct DwarfTypes DwarfTypes;

DwarfTypes *dwarf_types_new(Dwarf *dwarf, Arena *arena);
void dwarf_types_free(DwarfTypes *types);

const CType *dwarf_types_convert(DwarfTypes *types, Dwarf_Die *type);

/* The type of a variable or member, or the result of a function. */
const CType *dwarf_types_of(DwarfTypes *types, Dwarf_Die *die);

/* The DW_AT_const_value of a variable or an enumerator. */
bool die_constant(Dwarf_Die *die, int64_t *value);

#define die_for_each_child(child, parent)                                                                    \
	for (int status_ = dwarf_child(parent, child); status_ == 0; status_ = dwarf_siblingof(child, child))
