#include "recorder/spec/dwarf_file.h"

#include "recorder/spec/dwarf_home.h"
#include "recorder/spec/dwarf_types.h"

#include <dwarf.h>

enum {
	MAX_SCOPES = 64
};

/* Addresses here are DWARF's own; libdwfl's are higher by the bias. */
struct DwarfFile {
	Dwfl *dwfl;
	Dwfl_Module *elf;
	Dwarf *dwarf;
	Dwarf_Addr bias;
	const char *module;
	Arena *arena;
	DwarfTypes *types;
	GHashTable *definitions; /* "struct file", "size_t", "variable jiffies"... to a DIE's offset */
};

/* The DIEs around an address, from the function that holds its code inwards. */
typedef struct {
	Dwarf_Die dies[MAX_SCOPES];
	int count;
} Scopes;

/* The file itself must hold the DWARF: libdwfl's own search could ask a server on the network. */
static int find_no_debuginfo(G_GNUC_UNUSED Dwfl_Module *module, G_GNUC_UNUSED void **data,
                             G_GNUC_UNUSED const char *name, G_GNUC_UNUSED Dwarf_Addr base,
                             G_GNUC_UNUSED const char *path, G_GNUC_UNUSED const char *link,
                             G_GNUC_UNUSED GElf_Word checksum, G_GNUC_UNUSED char **found)
{
	return -1;
}

DwarfFile *dwarf_file_open(const char *path, const char *module, Arena *arena)
{
	static const Dwfl_Callbacks callbacks = { .find_debuginfo = find_no_debuginfo,
		                                  .section_address = dwfl_offline_section_address };
	DwarfFile file = { .dwfl = dwfl_begin(&callbacks), .arena = arena };
	file.elf = dwfl_report_offline(file.dwfl, path, path, -1);
	dwfl_report_end(file.dwfl, NULL, NULL);
	file.dwarf = dwfl_module_getdwarf(file.elf, &file.bias);
	if (!file.dwarf) {
		dwfl_end(file.dwfl);
		return NULL;
	}
	file.module = module ? arena_printf(arena, "%s", module) : NULL;
	file.types = dwarf_types_new(file.dwarf, arena);
	return g_memdup2(&file, sizeof(file));
}

void dwarf_file_free(DwarfFile *file)
{
	if (!file)
		return;
	g_clear_pointer(&file->definitions, g_hash_table_unref);
	dwarf_types_free(file->types);
	dwfl_end(file->dwfl);
	g_free(file);
}

bool dwarf_file_matches_notes(DwarfFile *file, const void *notes, size_t size)
{
	const unsigned char *id;
	GElf_Addr address;
	int length = dwfl_module_build_id(file->elf, &id, &address);
	return length <= 0 || memmem(notes, size, id, length);
}

static bool next_unit(const DwarfFile *file, Dwarf_CU **unit, Dwarf_Die *die)
{
	return dwarf_get_units(file->dwarf, *unit, unit, NULL, NULL, die, NULL) == 0;
}

static const char *definition_prefix(Dwarf_Die *die)
{
	switch (dwarf_tag(die)) {
	case DW_TAG_structure_type:
		return "struct ";
	case DW_TAG_union_type:
		return "union ";
	case DW_TAG_enumeration_type:
		return "enum ";
	case DW_TAG_typedef:
		return "";
	case DW_TAG_enumerator:
		return "constant ";
	case DW_TAG_variable:
		return "variable ";
	case DW_TAG_subprogram:
		return "function ";
	default:
		return NULL;
	}
}

static void index_children(DwarfFile *file, Dwarf_Die *parent, GString *key)
{
	Dwarf_Die child;
	die_for_each_child(&child, parent) {
		if (dwarf_tag(&child) == DW_TAG_enumeration_type)
			index_children(file, &child, key);
		const char *prefix = definition_prefix(&child);
		const char *name = prefix ? dwarf_diename(&child) : NULL;
		if (!name ||
		    (dwarf_hasattr(&child, DW_AT_declaration) && dwarf_tag(&child) != DW_TAG_variable))
			continue;
		g_string_append(g_string_assign(key, prefix), name);
		if (!g_hash_table_contains(file->definitions, key->str))
			g_hash_table_insert(file->definitions, g_strdup(key->str),
			                    GSIZE_TO_POINTER(dwarf_dieoffset(&child)));
	}
}

static bool find_definition(DwarfFile *file, const char *prefix, const char *name, Dwarf_Die *die)
{
	g_autoptr(GString) key = g_string_new(NULL);
	if (!file->definitions) {
		file->definitions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
		for (Dwarf_CU *unit = NULL; next_unit(file, &unit, die);)
			index_children(file, die, key);
	}
	g_string_append(g_string_assign(key, prefix), name);
	size_t offset = GPOINTER_TO_SIZE(g_hash_table_lookup(file->definitions, key->str));
	return offset && dwarf_offdie(file->dwarf, offset, die);
}

const CType *dwarf_file_type(DwarfFile *file, const char *name)
{
	Dwarf_Die die;
	return find_definition(file, "", name, &die) ? dwarf_types_convert(file->types, &die) : NULL;
}

bool dwarf_file_constant(DwarfFile *file, const char *name, int64_t *value)
{
	Dwarf_Die die;
	return find_definition(file, "constant ", name, &die) && die_constant(&die, value);
}

const CType *dwarf_file_variable(DwarfFile *file, const char *name)
{
	Dwarf_Die die;
	return find_definition(file, "variable ", name, &die) ? dwarf_types_of(file->types, &die) : NULL;
}

/* The DIE that declares what a copy is a copy of. */
static Dwarf_Die origin_of(Dwarf_Die *die)
{
	Dwarf_Attribute attribute;
	Dwarf_Die origin = *die;
	for (int hops = 0; hops < MAX_SCOPES && dwarf_attr(&origin, DW_AT_abstract_origin, &attribute);
	     hops++)
		dwarf_formref_die(&attribute, &origin);
	return origin;
}

static void add_variable(DwarfFile *file, Dwarf_Die *die, Location *location)
{
	Variable variable = { .name = dwarf_diename(die), .type = dwarf_types_of(file->types, die) };
	if (!variable.name)
		variable.name = arena_printf(file->arena, "arg%u", location->variables->len + 1);
	g_array_append_val(location->variables, variable);
}

static void describe_function(DwarfFile *file, Dwarf_Die *function, Location *location)
{
	Dwarf_Die origin = origin_of(function), child;
	int line = 0;
	dwarf_decl_line(&origin, &line);
	location->file = dwarf_decl_file(&origin);
	location->line = line;
	location->result = dwarf_types_of(file->types, &origin);
	die_for_each_child(&child, &origin)
		if (dwarf_tag(&child) == DW_TAG_formal_parameter)
			add_variable(file, &child, location);
}

bool dwarf_file_prototype(DwarfFile *file, const char *name, Location *location)
{
	Dwarf_Die die;
	if (!find_definition(file, "function ", name, &die))
		return false;
	describe_function(file, &die, location);
	return true;
}

static Variable *variable_named(Location *location, const char *name)
{
	for (guint i = 0; i < location->variables->len; i++)
		if (!g_strcmp0(g_array_index(location->variables, Variable, i).name, name))
			return &g_array_index(location->variables, Variable, i);
	return NULL;
}

/* Goes inwards, so that a variable replaces the one it shadows. */
static void find_variables(DwarfFile *file, Scopes *scopes, int first, Dwarf_Addr pc, bool with_locals,
                           Location *location)
{
	Dwarf_Die child;
	for (int i = first; i < scopes->count; i++) {
		die_for_each_child(&child, &scopes->dies[i]) {
			const char *name = dwarf_diename(&child);
			int tag = dwarf_tag(&child);
			if (!name ||
			    (tag != DW_TAG_formal_parameter && (tag != DW_TAG_variable || !with_locals)))
				continue;
			if (!variable_named(location, name))
				add_variable(file, &child, location);
			Variable *variable = variable_named(location, name);
			*variable = (Variable){ .name = name, .type = dwarf_types_of(file->types, &child) };
			dwarf_home_find(&(CodePoint){ file->elf, file->bias, &scopes->dies[0], pc }, &child,
			                variable);
		}
	}
}

/* Counts the functions with this name below limit, and gives the lowest address of any. */
static uint32_t count_namesakes(const DwarfFile *file, const char *name, GElf_Addr limit, GElf_Addr *lowest)
{
	uint32_t count = 0;
	*lowest = limit;
	for (int i = 1, end = dwfl_module_getsymtab(file->elf); i < end; i++) {
		GElf_Sym symbol;
		GElf_Addr address;
		const char *other =
		        dwfl_module_getsym_info(file->elf, i, &symbol, &address, NULL, NULL, NULL);
		if (other && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && address < limit &&
		    g_str_equal(other, name)) {
			*lowest = MIN(*lowest, address);
			count++;
		}
	}
	return count;
}

static int innermost_function(Scopes *scopes)
{
	int at = scopes->count - 1;
	while (at > 0 && dwarf_tag(&scopes->dies[at]) != DW_TAG_inlined_subroutine)
		at--;
	return at;
}

static Location *add_location(DwarfFile *file, Scopes *scopes, Dwarf_Addr pc, bool with_locals,
                              GPtrArray *locations)
{
	GElf_Sym symbol;
	GElf_Off offset;
	GElf_Addr lowest;
	int function = innermost_function(scopes);
	const char *name = dwarf_diename(&scopes->dies[function]);
	const char *holder =
	        dwfl_module_addrinfo(file->elf, pc + file->bias, &offset, &symbol, NULL, NULL, NULL);
	if (!name || !holder)
		return NULL;
	Location *location = location_new(file->arena, name, file->module);
	location->symbol = holder;
	location->offset = offset;
	location->namesake = count_namesakes(file, holder, pc + file->bias - offset, &lowest);
	describe_function(file, &scopes->dies[function], location);
	/* The homes that DWARF gives may hold only once the function has set up its frame. */
	if (!function && !offset && !strchr(holder, '.'))
		location_assign_parameters(location);
	else
		find_variables(file, scopes, function, pc, with_locals, location);
	g_ptr_array_add(locations, location);
	return location;
}

static bool is_source(const char *path, const char *tail)
{
	if (!path || !g_str_has_suffix(path, tail))
		return false;
	size_t head = strlen(path) - strlen(tail);
	return !head || path[head - 1] == '/';
}

static bool is_scope(Dwarf_Die *die)
{
	int tag = dwarf_tag(die);
	return tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine || tag == DW_TAG_lexical_block;
}

static bool entry_address(Dwarf_Die *die, Dwarf_Addr *pc)
{
	Dwarf_Addr base, end;
	return dwarf_entrypc(die, pc) == 0 || dwarf_ranges(die, 0, &base, pc, &end) > 0;
}

static void add_copy(DwarfFile *file, Scopes *scopes, const char *source, GPtrArray *locations)
{
	Dwarf_Die *die = &scopes->dies[scopes->count - 1];
	Dwarf_Die origin = origin_of(die);
	Dwarf_Addr pc;
	if (!entry_address(die, &pc) || (source && !is_source(dwarf_decl_file(&origin), source)))
		return;
	Location *location = add_location(file, scopes, pc, false, locations);
	if (!location)
		return;
	location->is_inlined = scopes->count > 1;
	location->is_entry = !location->is_inlined;
	/* A .part is the rest of a call whose start was inlined, and has been counted there. */
	if (location->is_entry && strstr(location->symbol, ".part."))
		g_ptr_array_set_size(locations, (int)locations->len - 1);
}

static bool is_within_function(Scopes *scopes, const char *function)
{
	Scopes outer = *scopes;
	return outer.count && !g_strcmp0(dwarf_diename(&outer.dies[innermost_function(&outer)]), function);
}

static void search_copies(DwarfFile *file, Dwarf_Die *parent, Scopes *scopes, const char *function,
                          const char *source, GPtrArray *locations)
{
	Dwarf_Die child;
	die_for_each_child(&child, parent) {
		if (!is_scope(&child) || scopes->count == MAX_SCOPES)
			continue;
		/* The compiler describes a split function that it has joined again as inlined into itself. */
		bool is_copy =
		        !g_strcmp0(dwarf_diename(&child), function) && !is_within_function(scopes, function);
		scopes->dies[scopes->count++] = child;
		if (is_copy)
			add_copy(file, scopes, source, locations);
		search_copies(file, &child, scopes, function, source, locations);
		scopes->count--;
	}
}

/* Code from a .c file is nearly always in the unit of that name, which spares reading the others. */
static bool may_hold(Dwarf_Die *unit, const char *source)
{
	return !source || !g_str_has_suffix(source, ".c") || is_source(dwarf_diename(unit), source);
}

void dwarf_file_find_copies(DwarfFile *file, const char *function, const char *source, GPtrArray *locations)
{
	Dwarf_Die die;
	Scopes scopes = { .count = 0 };
	for (Dwarf_CU *unit = NULL; next_unit(file, &unit, &die);)
		if (may_hold(&die, source))
			search_copies(file, &die, &scopes, function, source, locations);
}

static void find_scopes(Dwarf_Die *parent, Dwarf_Addr pc, Scopes *scopes)
{
	Dwarf_Die child;
	die_for_each_child(&child, parent) {
		if (scopes->count < MAX_SCOPES && is_scope(&child) && dwarf_haspc(&child, pc) > 0) {
			scopes->dies[scopes->count++] = child;
			find_scopes(&child, pc, scopes);
			return;
		}
	}
}

void dwarf_file_find_offset(DwarfFile *file, const char *symbol, uint64_t offset, GPtrArray *locations)
{
	GElf_Addr start;
	if (count_namesakes(file, symbol, UINT64_MAX, &start) != 1)
		return;
	Dwarf_Addr pc = start - file->bias + offset;
	Dwarf_Die die;
	Scopes scopes = { .count = 0 };
	for (Dwarf_CU *unit = NULL; !scopes.count && next_unit(file, &unit, &die);)
		if (dwarf_haspc(&die, pc) > 0)
			find_scopes(&die, pc, &scopes);
	Location *location = scopes.count ? add_location(file, &scopes, pc, true, locations) : NULL;
	Dwarf_Line *row = location ? dwarf_getsrc_die(&die, pc) : NULL;
	int line;
	if (row && dwarf_lineno(row, &line) == 0) {
		location->file = dwarf_linesrc(row, NULL, NULL);
		location->line = line;
	}
}

/* The line of a row that begins a statement in the source file, else 0. */
static uint32_t statement_line(Dwarf_Line *row, const char *source)
{
	bool is_statement, is_end;
	int line;
	if (dwarf_linebeginstatement(row, &is_statement) || dwarf_lineendsequence(row, &is_end) ||
	    dwarf_lineno(row, &line) || !is_statement || is_end)
		return 0;
	return is_source(dwarf_linesrc(row, NULL, NULL), source) ? line : 0;
}

/* At a statement that begins with an inlined call, the address is the callee's too: leaves such scopes. */
static void leave_callees(Scopes *scopes, const char *source, uint32_t line)
{
	for (int at = innermost_function(scopes); at > 0; at = innermost_function(scopes)) {
		Dwarf_Die origin = origin_of(&scopes->dies[at]);
		Dwarf_Attribute attribute;
		Dwarf_Word call_line = 0;
		int first_line = 0;
		dwarf_decl_line(&origin, &first_line);
		dwarf_formudata(dwarf_attr(&scopes->dies[at], DW_AT_call_line, &attribute), &call_line);
		if (is_source(dwarf_decl_file(&origin), source) && (uint32_t)first_line <= line &&
		    call_line != line)
			return;
		scopes->count = at;
	}
}

static void search_lines(DwarfFile *file, Dwarf_Die *unit, const char *source, uint32_t line,
                         uint32_t *next_line, GPtrArray *locations)
{
	Dwarf_Lines *rows;
	size_t count;
	if (dwarf_getsrclines(unit, &rows, &count))
		return;
	g_autoptr(GHashTable) probed = g_hash_table_new(NULL, NULL);
	for (size_t i = 0; i < count; i++) {
		Dwarf_Line *row = dwarf_onesrcline(rows, i);
		uint32_t found = statement_line(row, source);
		Dwarf_Addr pc;
		if (found > line)
			*next_line = MIN(*next_line, found);
		if (found != line || dwarf_lineaddr(row, &pc))
			continue;
		Scopes scopes = { .count = 0 };
		find_scopes(unit, pc, &scopes);
		leave_callees(&scopes, source, line);
		/* A line has many rows: each copy of its function gets the first. */
		if (!scopes.count || !g_hash_table_add(probed, scopes.dies[innermost_function(&scopes)].addr))
			continue;
		Location *location = add_location(file, &scopes, pc, true, locations);
		if (location) {
			location->file = dwarf_linesrc(row, NULL, NULL);
			location->line = line;
		}
	}
}

void dwarf_file_find_line(DwarfFile *file, const char *source, uint32_t line, uint32_t *next_line,
                          GPtrArray *locations)
{
	Dwarf_Die die;
	for (Dwarf_CU *unit = NULL; next_unit(file, &unit, &die);)
		if (may_hold(&die, source))
			search_lines(file, &die, source, line, next_line, locations);
}
