#include "source/machine_code.h"

#include <gelf.h>
#include <string.h>

enum {
	OP_CALL = 0xe8,
	OP_JUMP = 0xe9,
	OP_SHORT_JUMP = 0xeb,
	OP_INDIRECT = 0xff,
	MODRM_CALL_RIP = 0x15,
	MODRM_JUMP_RIP = 0x25,
};

struct MachineCode {
	Elf *elf;
	bool is_x86_64;
	uint64_t start;
	const uint8_t *bytes;
	size_t size;
	uint8_t *reached; /* for each byte, by what */
};

enum {
	BY_CALL = 1,
	BY_JUMP = 2,
};

static int64_t displacement(const uint8_t *bytes)
{
	int32_t value;
	memcpy(&value, bytes, sizeof value);
	return GINT32_FROM_LE(value);
}

/* Every byte is tried as an opcode: a false target seldom falls on the start of a function. */
static void find_targets(MachineCode *code)
{
	for (size_t i = 0; i + 5 <= code->size; i++) {
		uint8_t opcode = code->bytes[i];
		uint64_t target = opcode == OP_SHORT_JUMP ? i + 2 + (int8_t)code->bytes[i + 1]
		                                          : i + 5 + displacement(code->bytes + i + 1);
		if ((opcode == OP_CALL || opcode == OP_JUMP || opcode == OP_SHORT_JUMP) &&
		    target < code->size)
			code->reached[target] |= opcode == OP_CALL ? BY_CALL : BY_JUMP;
	}
}

MachineCode *machine_code_new(Elf *elf)
{
	size_t file_size;
	const char *file = elf_rawfile(elf, &file_size);
	GElf_Ehdr header;
	GElf_Phdr segment;
	for (int i = 0; file && gelf_getehdr(elf, &header) && gelf_getphdr(elf, i, &segment); i++) {
		if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_X) || segment.p_offset > file_size ||
		    segment.p_filesz > file_size - segment.p_offset)
			continue;
		MachineCode *code = g_new(MachineCode, 1);
		*code = (MachineCode){
			.elf = elf,
			.is_x86_64 = header.e_machine == EM_X86_64,
			.start = segment.p_vaddr,
			.bytes = (const uint8_t *)file + segment.p_offset,
			.size = segment.p_filesz,
			.reached = g_malloc0(segment.p_filesz + 1),
		};
		if (code->is_x86_64)
			find_targets(code);
		return code;
	}
	return NULL;
}

void machine_code_free(MachineCode *code)
{
	if (code)
		g_free(code->reached);
	g_free(code);
}

uint64_t machine_code_start(const MachineCode *code)
{
	return code->start;
}

static const char *dynamic_symbol(Elf *elf, size_t table_section, size_t number)
{
	Elf_Scn *table = elf_getscn(elf, table_section);
	GElf_Shdr header;
	GElf_Sym symbol;
	if (!gelf_getshdr(table, &header) || !gelf_getsym(elf_getdata(table, NULL), number, &symbol))
		return NULL;
	const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
	return name && *name ? name : NULL;
}

/* The symbol whose address the loader writes at slot. */
static const char *import_at(Elf *elf, uint64_t slot)
{
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		GElf_Shdr header;
		GElf_Rela relocation;
		if (!gelf_getshdr(section, &header) || header.sh_type != SHT_RELA)
			continue;
		for (int i = 0; gelf_getrela(elf_getdata(section, NULL), i, &relocation); i++)
			if (relocation.r_offset == slot)
				return dynamic_symbol(elf, header.sh_link, GELF_R_SYM(relocation.r_info));
	}
	return NULL;
}

/* A stub of the procedure linkage table is one jump, perhaps after endbr64 and a bnd prefix. */
static const char *import_of_stub(const MachineCode *code, size_t offset)
{
	if (offset + 11 > code->size)
		return NULL;
	offset += memcmp(code->bytes + offset, "\xf3\x0f\x1e\xfa", 4) == 0 ? 4 : 0;
	offset += code->bytes[offset] == 0xf2;
	const uint8_t *jump = code->bytes + offset;
	if (jump[0] != OP_INDIRECT || jump[1] != MODRM_JUMP_RIP)
		return NULL;
	return import_at(code->elf, code->start + offset + 6 + displacement(jump + 2));
}

static bool is_indirect_call(const uint8_t *instruction, size_t length)
{
	unsigned mode = instruction[1] >> 6, operation = instruction[1] >> 3 & 7, base = instruction[1] & 7;
	if (instruction[0] != OP_INDIRECT || operation != 2)
		return false;
	bool has_index = mode != 3 && base == 4;
	if (has_index && length > 2)
		base = instruction[2] & 7;
	size_t offset_bytes = mode == 1 ? 1 : mode == 2 || (mode == 0 && base == 5) ? 4 : 0;
	return length == 2 + has_index + offset_bytes;
}

bool machine_code_call_before(const MachineCode *code, uint64_t address, MachineCall *call)
{
	*call = (MachineCall){ 0 };
	uint64_t offset = address - code->start;
	if (offset < 7 || offset > code->size)
		return false;
	if (!code->is_x86_64)
		return true;
	const uint8_t *end = code->bytes + offset;
	uint64_t target = offset + displacement(end - 4);
	if (end[-5] == OP_CALL && target < code->size) {
		*call = (MachineCall){ code->start + target, import_of_stub(code, target) };
		return true;
	}
	if (end[-6] == OP_INDIRECT && end[-5] == MODRM_CALL_RIP)
		call->import = import_at(code->elf, code->start + target);
	for (size_t length = 2; length <= 7; length++)
		if (is_indirect_call(end - length, length))
			return true;
	return memcmp(end - 2, "\x0f\x05", 2) == 0;
}

bool machine_code_is_only_called(const MachineCode *code, uint64_t address)
{
	return address - code->start < code->size && code->reached[address - code->start] == BY_CALL;
}
