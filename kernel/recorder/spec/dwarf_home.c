#include "recorder/spec/dwarf_home.h"

#include "module/arch.h"
#include "recorder/spec/dwarf_types.h"

#include <dwarf.h>

static bool set_register(Variable *variable, HomeKind home, uint64_t number, int64_t offset)
{
	static const uint8_t words[] = TD_ARCH_DWARF_REGISTERS;
	if (number >= G_N_ELEMENTS(words))
		return false;
	variable->home = home;
	variable->word = variable->high_word = words[number];
	variable->offset = offset;
	return true;
}

static bool evaluate(const CodePoint *point, const Dwarf_Op *op, Variable *variable);

/* Makes the variable the memory at the function's frame base. */
static bool find_frame_base(const CodePoint *point, Variable *variable)
{
	Dwarf_Attribute attribute;
	Dwarf_Op *ops;
	size_t count;
	if (dwarf_getlocation_addr(dwarf_attr(point->function, DW_AT_frame_base, &attribute), point->pc, &ops,
	                           &count, 1) != 1 ||
	    count != 1 || ops->atom == DW_OP_fbreg)
		return false;
	g_autofree Dwarf_Frame *frame = NULL;
	if (ops->atom == DW_OP_call_frame_cfa) {
		Dwarf_Addr bias;
		Dwarf_CFI *table = dwfl_module_dwarf_cfi(point->elf, &bias);
		if (!table || dwarf_cfi_addrframe(table, point->pc + point->bias - bias, &frame) ||
		    dwarf_frame_cfa(frame, &ops, &count) || count != 1 || ops->atom == DW_OP_fbreg)
			return false;
	}
	if (!evaluate(point, ops, variable))
		return false;
	variable->home = HOME_MEMORY;
	return true;
}

static bool evaluate(const CodePoint *point, const Dwarf_Op *op, Variable *variable)
{
	if (op->atom >= DW_OP_reg0 && op->atom <= DW_OP_reg31)
		return set_register(variable, HOME_INPUT, op->atom - DW_OP_reg0, 0);
	if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31)
		return set_register(variable, HOME_MEMORY, op->atom - DW_OP_breg0, (int64_t)op->number);
	if (op->atom == DW_OP_bregx)
		return set_register(variable, HOME_MEMORY, op->number, (int64_t)op->number2);
	if (op->atom == DW_OP_fbreg && find_frame_base(point, variable)) {
		variable->offset += (int64_t)op->number;
		return true;
	}
	bool is_literal = op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31;
	variable->home = HOME_CONSTANT;
	variable->offset = is_literal ? op->atom - DW_OP_lit0 : (int64_t)op->number;
	return is_literal || (op->atom >= DW_OP_const1u && op->atom <= DW_OP_consts);
}

void dwarf_home_find(const CodePoint *point, Dwarf_Die *die, Variable *variable)
{
	Dwarf_Attribute attribute;
	Dwarf_Op *ops;
	size_t count;
	if (die_constant(die, &variable->offset)) {
		variable->home = HOME_CONSTANT;
		return;
	}
	if (dwarf_getlocation_addr(dwarf_attr(die, DW_AT_location, &attribute), point->pc, &ops, &count, 1) !=
	            1 ||
	    !count)
		return;
	bool is_value = count == 2 && ops[1].atom == DW_OP_stack_value;
	Variable found = *variable;
	if ((count != 1 && !is_value) || !evaluate(point, ops, &found))
		return;
	if (is_value && found.home == HOME_MEMORY)
		found.home = HOME_INPUT;
	if (found.home == HOME_MEMORY || (found.type->size <= 8 && (is_value || found.home == HOME_INPUT)))
		*variable = found;
}
