#include "recorder/spec/dwarf_types.h"

#include <dwarf.h>

enum {
	MAX_NESTING = 64
};

struct DwarfTypes {
	Dwarf *dwarf;
	Arena *arena;
	GHashTable *converted; /* a DIE's offset to its CType */
	int nesting;
};

DwarfTypes *dwarf_types_new(Dwarf *dwarf, Arena *arena)
{
	DwarfTypes *types = g_new(DwarfTypes, 1);
	*types = (DwarfTypes){ .dwarf = dwarf, .arena = arena, .converted = g_hash_table_new(NULL, NULL) };
	return types;
}

void dwarf_types_free(DwarfTypes *types)
{
	g_hash_table_unref(types->converted);
	g_free(types);
}

static uint64_t number(Dwarf_Die *die, unsigned name, uint64_t fallback)
{
	Dwarf_Attribute attribute;
	Dwarf_Word value;
	return dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &value) ? fallback : value;
}

bool die_constant(Dwarf_Die *die, int64_t *value)
{
	Dwarf_Attribute attribute;
	Dwarf_Word word;
	if (dwarf_formudata(dwarf_attr_integrate(die, DW_AT_const_value, &attribute), &word))
		return false;
	*value = (int64_t)word;
	return true;
}

static uint32_t member_bit_offset(Dwarf_Die *die, const CMember *member)
{
	uint64_t bits = number(die, DW_AT_data_bit_offset, 8 * number(die, DW_AT_data_member_location, 0));
	/* Before DWARF 5, a bit field is counted from the high end of its storage unit. */
	if (dwarf_hasattr(die, DW_AT_bit_offset))
		bits += 8 * number(die, DW_AT_byte_size, member->type->size) -
		        number(die, DW_AT_bit_offset, 0) - member->bit_size;
	return bits;
}

static GArray *load_members(void *source, uint64_t offset)
{
	DwarfTypes *types = source;
	GArray *members = arena_array(types->arena, sizeof(CMember));
	Dwarf_Die parent, child;
	if (!dwarf_offdie(types->dwarf, offset, &parent))
		return members;
	die_for_each_child(&child, &parent) {
		const char *name = dwarf_diename(&child);
		CMember member = { .name = name ? name : "", .type = dwarf_types_of(types, &child) };
		member.bit_size = number(&child, DW_AT_bit_size, 0);
		member.bit_offset = member_bit_offset(&child, &member);
		if (dwarf_tag(&child) == DW_TAG_member || die_constant(&child, &member.value))
			g_array_append_val(members, member);
	}
	return members;
}

static CType convert_tagged(DwarfTypes *types, Dwarf_Die *die, const char *keyword, CTypeKind kind)
{
	const char *name = dwarf_diename(die);
	const char *tag = arena_printf(types->arena, "%s %s", keyword, name ? name : "{...}");
	return (CType){
		.kind = kind,
		.name = tag,
		.tag = tag,
		.size = number(die, DW_AT_byte_size, 0),
		.is_signed = dwarf_types_of(types, die)->is_signed,
		.load_members = dwarf_hasattr(die, DW_AT_declaration) ? NULL : load_members,
		.source = types,
		.id = dwarf_dieoffset(die),
	};
}

static const CType *convert_dimensions(DwarfTypes *types, Dwarf_Die *range, const CType *element)
{
	Dwarf_Die next;
	if (dwarf_siblingof(range, &next) == 0)
		element = convert_dimensions(types, &next, element);
	uint64_t count = number(range, DW_AT_count, number(range, DW_AT_upper_bound, UINT64_MAX) + 1);
	return ctype_array_of(types->arena, element, count);
}

static CType convert(DwarfTypes *types, Dwarf_Die *die)
{
	const char *name = dwarf_diename(die);
	uint64_t encoding = number(die, DW_AT_encoding, 0);
	Dwarf_Die range;
	CType type = *dwarf_types_of(types, die);
	switch (dwarf_tag(die)) {
	case DW_TAG_base_type:
		return (CType){ .kind = CTYPE_INTEGER,
			        .name = name ? name : "int",
			        .size = number(die, DW_AT_byte_size, 0),
			        .is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char,
			        .is_char = !g_strcmp0(name, "char") };
	case DW_TAG_pointer_type:
		return *ctype_pointer_to(types->arena, dwarf_types_of(types, die));
	case DW_TAG_array_type:
		return dwarf_child(die, &range)
		               ? ctype_void
		               : *convert_dimensions(types, &range, dwarf_types_of(types, die));
	case DW_TAG_structure_type:
		return convert_tagged(types, die, "struct", CTYPE_RECORD);
	case DW_TAG_union_type:
		return convert_tagged(types, die, "union", CTYPE_RECORD);
	case DW_TAG_enumeration_type:
		return convert_tagged(types, die, "enum", CTYPE_ENUM);
	case DW_TAG_subroutine_type:
		return (CType){ .kind = CTYPE_FUNCTION, .target = dwarf_types_of(types, die) };
	case DW_TAG_typedef:
		type.name = name ? name : type.name;
		return type;
	default:
		type.is_const |= dwarf_tag(die) == DW_TAG_const_type;
		return type;
	}
}

const CType *dwarf_types_convert(DwarfTypes *types, Dwarf_Die *type)
{
	void *key = GSIZE_TO_POINTER(dwarf_dieoffset(type));
	CType *converted = g_hash_table_lookup(types->converted, key);
	if (converted || types->nesting == MAX_NESTING)
		return converted ? converted : &ctype_void;
	types->nesting++;
	CType made = convert(types, type);
	types->nesting--;
	converted = ctype_copy(types->arena, &made);
	g_hash_table_insert(types->converted, key, converted);
	return converted;
}

const CType *dwarf_types_of(DwarfTypes *types, Dwarf_Die *die)
{
	Dwarf_Attribute attribute;
	Dwarf_Die type;
	if (!dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), &type))
		return &ctype_void;
	return dwarf_types_convert(types, &type);
}
