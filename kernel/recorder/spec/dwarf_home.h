/* Where DWARF says that a variable is, at one address. */
#pragma once

#include "recorder/spec/location.h"

#include <elfutils/libdwfl.h>

typedef struct {
	Dwfl_Module *elf;
	Dwarf_Addr bias;
	Dwarf_Die *function; /* the one whose frame is in use, so never an inlined one */
	Dwarf_Addr pc;
} CodePoint;

/* Understands a register, a register or the frame plus an offset, and a constant. Else changes nothing. */
void dwarf_home_find(const CodePoint *point, Dwarf_Die *die, Variable *variable);
