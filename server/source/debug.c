#include "source/debug.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdlib.h>
#include <unistd.h>

struct DebugFile {
	GMutex lock; /* libdw fills its caches on every call */
	Dwfl *session;
	Dwfl_Module *module;
	Elf *elf;
	GElf_Addr bias; /* what libdw adds to the file's addresses */
	bool is_relocatable;
};

void debug_line_clear(DebugLine *line)
{
	g_clear_pointer(&line->file, g_free);
	g_clear_pointer(&line->function, g_free);
}

DebugFile *debug_file_open_symbols(int fd)
{
	/* The standard search would also ask a debuginfod server. */
	static const Dwfl_Callbacks callbacks = {
		.find_debuginfo = dwfl_build_id_find_debuginfo,
		.section_address = dwfl_offline_section_address,
	};
	g_autoptr(DebugFile) file = g_new0(DebugFile, 1);
	g_mutex_init(&file->lock);
	file->session = dwfl_begin(&callbacks);
	file->module = file->session ? dwfl_report_elf(file->session, "", "", fd, 0, true) : NULL;
	if (!file->module) {
		close(fd);
		return NULL;
	}
	dwfl_report_end(file->session, NULL, NULL);
	GElf_Ehdr header;
	file->elf = dwfl_module_getelf(file->module, &file->bias);
	if (!file->elf || !gelf_getehdr(file->elf, &header))
		return NULL;
	file->is_relocatable = header.e_type != ET_EXEC;
	return g_steal_pointer(&file);
}

DebugFile *debug_file_open(int fd)
{
	g_autoptr(DebugFile) file = debug_file_open_symbols(fd);
	return file && dwfl_module_getdwarf(file->module, &(Dwarf_Addr){ 0 }) ? g_steal_pointer(&file) : NULL;
}

void debug_file_free(DebugFile *file)
{
	if (!file)
		return;
	dwfl_end(file->session);
	g_mutex_clear(&file->lock);
	g_free(file);
}

/* Turns *address from the module's into the unit's. */
static Dwarf_Die *unit_at(const DebugFile *file, Dwarf_Addr *address)
{
	Dwarf_Addr bias = 0;
	Dwarf_Die *unit = dwfl_module_addrdie(file->module, *address, &bias);
	/* clang writes no table of address ranges. */
	if (!unit || dwarf_haspc(unit, *address - bias) <= 0)
		for (unit = NULL; (unit = dwfl_module_nextcu(file->module, unit, &bias));)
			if (dwarf_haspc(unit, *address - bias) > 0)
				break;
	*address -= bias;
	return unit;
}

static char *full_path(Dwarf_Die *unit, const char *path)
{
	Dwarf_Attribute attribute;
	const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
	return folder && *folder == '/' ? g_canonicalize_filename(path, folder) : g_strdup(path);
}

typedef struct {
	Dwarf_Addr address;
	Dwarf_Die function;
	bool found;
} FunctionSearch;

static int consider_function(Dwarf_Die *function, void *data)
{
	FunctionSearch *search = data;
	search->function = *function;
	search->found = dwarf_haspc(function, search->address) > 0;
	return search->found ? DWARF_CB_ABORT : DWARF_CB_OK;
}

static void add_definition(const DebugFile *file, Dwarf_Addr address, GArray *lines)
{
	Dwarf_Die *unit = unit_at(file, &address);
	FunctionSearch search = { .address = address };
	if (unit)
		dwarf_getfuncs(unit, consider_function, &search, 0);
	const char *path = search.found ? dwarf_decl_file(&search.function) : NULL;
	int number;
	if (!path || dwarf_decl_line(&search.function, &number) != 0)
		return;
	DebugLine line = { full_path(unit, path), number, g_strdup(dwarf_diename(&search.function)) };
	g_array_append_val(lines, line);
}

GArray *debug_file_definitions(DebugFile *file, const char *name)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
	GArray *lines = g_array_new(false, false, sizeof(DebugLine));
	g_array_set_clear_func(lines, (GDestroyNotify)debug_line_clear);
	size_t length = strlen(name);
	for (int i = 0, count = dwfl_module_getsymtab(file->module); i < count; i++) {
		GElf_Sym symbol;
		GElf_Addr address;
		const char *own =
		        dwfl_module_getsym_info(file->module, i, &symbol, &address, NULL, NULL, NULL);
		if (own && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && strncmp(own, name, length) == 0 &&
		    (!own[length] || own[length] == '.'))
			add_definition(file, address, lines);
	}
	return lines;
}

static char *innermost_function(Dwarf_Die *unit, Dwarf_Addr address)
{
	Dwarf_Die *scopes = NULL;
	char *name = NULL;
	for (int i = 0, count = dwarf_getscopes(unit, address, &scopes); i < count && !name; i++)
		if (dwarf_tag(&scopes[i]) == DW_TAG_subprogram ||
		    dwarf_tag(&scopes[i]) == DW_TAG_inlined_subroutine)
			name = g_strdup(dwarf_diename(&scopes[i]));
	free(scopes);
	return name;
}

/* With _FORTIFY_SOURCE or optimisation, read() and its like are inlined from the C library's headers. */
static void leave_system_headers(Dwarf_Die *unit, Dwarf_Addr address, DebugLine *line)
{
	FunctionSearch search = { .address = address };
	Dwarf_Files *files;
	dwarf_getfuncs(unit, consider_function, &search, 0);
	if (!search.found || dwarf_getsrcfiles(unit, &files, NULL) != 0)
		return;
	Dwarf_Die scope = search.function;
	const char *holder = dwarf_diename(&scope);
	for (int status = dwarf_child(&scope, &scope); status == 0;) {
		if (dwarf_haspc(&scope, address) <= 0) {
			status = dwarf_siblingof(&scope, &scope);
			continue;
		}
		Dwarf_Attribute attribute;
		Dwarf_Word file, number;
		if (dwarf_formudata(dwarf_attr(&scope, DW_AT_call_file, &attribute), &file) == 0 &&
		    dwarf_formudata(dwarf_attr(&scope, DW_AT_call_line, &attribute), &number) == 0) {
			const char *path = dwarf_filesrc(files, file, NULL, NULL);
			if (!path || g_str_has_prefix(path, "/usr/include/"))
				return;
			debug_line_clear(line);
			*line = (DebugLine){ full_path(unit, path), number, g_strdup(holder) };
			holder = dwarf_diename(&scope);
		}
		status = dwarf_child(&scope, &scope);
	}
}

bool debug_file_locate(DebugFile *file, uint64_t address, DebugLine *line)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
	Dwarf_Addr at = address + file->bias;
	Dwarf_Die *unit = unit_at(file, &at);
	Dwarf_Line *row = unit ? dwarf_getsrc_die(unit, at) : NULL;
	const char *path = row ? dwarf_linesrc(row, NULL, NULL) : NULL;
	int number;
	if (!path || dwarf_lineno(row, &number) != 0 || number <= 0)
		return false;
	*line = (DebugLine){ full_path(unit, path), number, innermost_function(unit, at) };
	if (g_str_has_prefix(line->file, "/usr/include/"))
		leave_system_headers(unit, at, line);
	return true;
}

const char *debug_file_symbol(DebugFile *file, uint64_t address, uint64_t *start)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
	GElf_Off offset;
	GElf_Sym symbol;
	const char *name =
	        dwfl_module_addrinfo(file->module, address + file->bias, &offset, &symbol, NULL, NULL, NULL);
	if (!name || GELF_ST_TYPE(symbol.st_info) != STT_FUNC || offset >= symbol.st_size)
		return NULL;
	*start = address - offset;
	return name;
}

bool debug_file_has_build_id(DebugFile *file, const uint8_t *id, size_t size)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
	const unsigned char *own;
	GElf_Addr address;
	int own_size = dwfl_module_build_id(file->module, &own, &address);
	return own_size <= 0 || ((size_t)own_size == size && memcmp(own, id, size) == 0);
}

bool debug_file_is_relocatable(const DebugFile *file)
{
	return file->is_relocatable;
}

Elf *debug_file_elf(const DebugFile *file)
{
	return file->elf;
}
