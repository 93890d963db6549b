#include "recorder/spec/kernel.h"

#include "base/cleanup.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "recorder/spec/btf_file.h"

#define TRACEPOINT_CALLER "__traceiter_"

/* vmlinux or a module. */
typedef struct {
	bool has_tried_btf;
	bool has_tried_dwarf;
	BtfFile *btf;
	DwarfFile *dwarf;
} Part;

struct Kernel {
	Arena *arena;
	const char *root;
	const char *release;
	GStrv debug_paths;
	GHashTable *parts; /* by name */
	ElfFiles *files;
	GPtrArray *loaded_modules; /* those with BTF */
	Kallsyms *kallsyms;
	GHashTable *forbidden;
	const char *stale_file;
};

static void part_free(void *data)
{
	Part *part = data;
	btf_file_free(part->btf);
	dwarf_file_free(part->dwarf);
	g_free(part);
}

Kernel *kernel_new(const KernelFiles *files)
{
	Kernel *kernel = g_new0(Kernel, 1);
	kernel->arena = arena_new();
	kernel->root = arena_printf(kernel->arena, "%s", files && files->root ? files->root : "");
	kernel->debug_paths =
	        files && files->debug_paths ? g_strdupv((char **)files->debug_paths) : g_new0(char *, 1);
	kernel->parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, part_free);
	return kernel;
}

void kernel_free(Kernel *kernel)
{
	if (!kernel)
		return;
	g_hash_table_unref(kernel->parts);
	elf_files_free(kernel->files);
	g_clear_pointer(&kernel->forbidden, g_hash_table_unref);
	g_clear_pointer(&kernel->loaded_modules, g_ptr_array_unref);
	kallsyms_free(kernel->kallsyms);
	g_strfreev(kernel->debug_paths);
	arena_free(kernel->arena);
	g_free(kernel);
}

Arena *kernel_arena(Kernel *kernel)
{
	return kernel->arena;
}

static const char *rooted(Kernel *kernel, const char *path)
{
	return arena_printf(kernel->arena, "%s%s", kernel->root, path);
}

const char *kernel_release(Kernel *kernel)
{
	if (!kernel->release) {
		g_autofree char *text = NULL;
		g_file_get_contents(rooted(kernel, "/proc/sys/kernel/osrelease"), &text, NULL, NULL);
		kernel->release = arena_printf(kernel->arena, "%s", text ? g_strchomp(text) : "unknown");
	}
	return kernel->release;
}

static ElfFiles *files_of(Kernel *kernel)
{
	if (!kernel->files)
		kernel->files = elf_files_new(
		        kernel->arena,
		        &(KernelFiles){ kernel->root, (const char *const *)kernel->debug_paths },
		        kernel_release(kernel));
	return kernel->files;
}

const GPtrArray *kernel_own_modules(Kernel *kernel)
{
	return elf_files_own_modules(files_of(kernel));
}

static const char *file_of(Kernel *kernel, const char *module)
{
	return elf_files_find(files_of(kernel), module);
}

static Part *part_of(Kernel *kernel, const char *module)
{
	const char *name = module ? module : "vmlinux";
	Part *part = g_hash_table_lookup(kernel->parts, name);
	if (!part) {
		part = g_new0(Part, 1);
		g_hash_table_insert(kernel->parts, g_strdup(name), part);
	}
	return part;
}

static BtfFile *btf_of(Kernel *kernel, const char *module)
{
	Part *part = part_of(kernel, module);
	if (part->has_tried_btf)
		return part->btf;
	part->has_tried_btf = true;
	BtfFile *base = module ? btf_of(kernel, NULL) : NULL;
	if (module && !base)
		return NULL;
	const char *path = arena_printf(kernel->arena, "%s/sys/kernel/btf/%s", kernel->root,
	                                module ? module : "vmlinux");
	part->btf = btf_file_open(path, base, kernel->arena);
	if (part->btf || (module && file_of(kernel, module)))
		return part->btf;
	path = module ? elf_files_packaged(files_of(kernel), module) : file_of(kernel, NULL);
	part->btf = path ? btf_file_open(path, base, kernel->arena) : NULL;
	return part->btf;
}

static bool is_running_build(Kernel *kernel, const char *module, DwarfFile *dwarf)
{
	g_autofree char *path =
	        module ? g_strdup_printf("%s/sys/module/%s/notes/.note.gnu.build-id", kernel->root, module)
	               : g_strconcat(kernel->root, "/sys/kernel/notes", NULL);
	g_autoptr(FILE) file = fopen(path, "re");
	char notes[4096];
	size_t size = file ? fread(notes, 1, sizeof(notes), file) : 0;
	return !size || dwarf_file_matches_notes(dwarf, notes, size);
}

DwarfFile *kernel_dwarf(Kernel *kernel, const char *module)
{
	Part *part = part_of(kernel, module);
	if (part->has_tried_dwarf)
		return part->dwarf;
	part->has_tried_dwarf = true;
	const char *path = file_of(kernel, module);
	part->dwarf = path ? dwarf_file_open(path, module, kernel->arena) : NULL;
	if (part->dwarf && !is_running_build(kernel, module, part->dwarf)) {
		g_clear_pointer(&part->dwarf, dwarf_file_free);
		kernel->stale_file = path;
	}
	return part->dwarf;
}

const char *kernel_stale_file(const Kernel *kernel)
{
	return kernel->stale_file;
}

/* DWARF is slow to search, so it stands in only for a part without BTF. */
static DwarfFile *dwarf_instead(Kernel *kernel, const char *module)
{
	return btf_of(kernel, module) ? NULL : kernel_dwarf(kernel, module);
}

bool kernel_check(Kernel *kernel, GError **error)
{
	for (char **path = kernel->debug_paths; *path; path++)
		if (!g_file_test(*path, G_FILE_TEST_EXISTS))
			return td_fail(
			        error, TD_ERROR_NOT_FOUND,
			        "%s does not exist; --debug-info takes a vmlinux, a .ko file or a folder",
			        *path);
	if (btf_of(kernel, NULL) || kernel_dwarf(kernel, NULL))
		return true;
	return td_fail(error, TD_ERROR_SYSTEM,
	               "Linux %s does not describe its types in /sys/kernel/btf/vmlinux; build it with "
	               "CONFIG_DEBUG_INFO_BTF, name its vmlinux with --debug-info, or use --vm",
	               kernel_release(kernel));
}

const GArray *kernel_symbols(Kernel *kernel, GError **error)
{
	if (!kernel->kallsyms)
		kernel->kallsyms = kallsyms_load(rooted(kernel, "/proc/kallsyms"), error);
	return kernel->kallsyms ? kernel->kallsyms->symbols : NULL;
}

static void load_half(uint32_t half, G_GNUC_UNUSED uint32_t worker, void *data)
{
	Kernel *kernel = data;
	if (half) {
		btf_of(kernel, NULL);
		return;
	}
	/* Without the arena, which the other half uses. */
	g_autofree char *path = g_strconcat(kernel->root, "/proc/kallsyms", NULL);
	if (!kernel->kallsyms)
		kernel->kallsyms = kallsyms_load(path, NULL);
}

void kernel_preload(Kernel *kernel)
{
	parallel_for(2, load_half, kernel);
}

bool kernel_forbids_probe(Kernel *kernel, const char *function)
{
	if (!kernel->forbidden) {
		kernel->forbidden = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
		g_autofree char *text = NULL;
		g_file_get_contents(rooted(kernel, "/sys/kernel/debug/kprobes/blacklist"), &text, NULL, NULL);
		for (const char *tab = text; tab && (tab = strchr(tab, '\t')); tab++)
			g_hash_table_add(kernel->forbidden, g_strndup(tab + 1, strcspn(tab + 1, " \n")));
	}
	return g_hash_table_contains(kernel->forbidden, function);
}

static const GPtrArray *loaded_modules(Kernel *kernel)
{
	if (!kernel->loaded_modules) {
		GPtrArray *names = paths_list(rooted(kernel, "/sys/kernel/btf"), NULL);
		guint at;
		if (names && g_ptr_array_find_with_equal_func(names, "vmlinux", g_str_equal, &at))
			g_ptr_array_remove_index(names, at);
		kernel->loaded_modules = names ? names : g_ptr_array_new();
	}
	return kernel->loaded_modules;
}

/* Gives the parts to search in turn: the first one, vmlinux, the loaded modules. */
static bool nth_part(Kernel *kernel, const char *first, guint n, const char **module)
{
	if (n >= 2 && n - 2 >= loaded_modules(kernel)->len)
		return false;
	*module = n == 0 ? first : n == 1 ? NULL : loaded_modules(kernel)->pdata[n - 2];
	return true;
}

const CType *kernel_type(Kernel *kernel, const char *module, const char *name)
{
	const CType *type = ctype_builtin(name);
	const char *part;
	for (guint n = 0; !type && nth_part(kernel, module, n, &part); n++) {
		if (btf_of(kernel, part))
			type = btf_file_type(btf_of(kernel, part), name);
		else if (kernel_dwarf(kernel, part))
			type = dwarf_file_type(kernel_dwarf(kernel, part), name);
	}
	return type;
}

bool kernel_constant(Kernel *kernel, const char *module, const char *name, int64_t *value)
{
	const char *part;
	for (guint n = 0; nth_part(kernel, module, n, &part); n++) {
		if (btf_of(kernel, part) && btf_file_constant(btf_of(kernel, part), name, value))
			return true;
		if (dwarf_instead(kernel, part) &&
		    dwarf_file_constant(kernel_dwarf(kernel, part), name, value))
			return true;
	}
	return false;
}

bool kernel_global(Kernel *kernel, const char *module, const char *name, KernelGlobal *global)
{
	const GArray *symbols = kernel_symbols(kernel, NULL);
	const KernelSymbol *best = NULL;
	for (guint i = 0; symbols && i < symbols->len; i++) {
		const KernelSymbol *symbol = &g_array_index(symbols, KernelSymbol, i);
		if (g_str_equal(symbol->name, name) &&
		    (!best || (module && !g_strcmp0(symbol->module, module))))
			best = symbol;
	}
	if (!best)
		return false;
	*global = (KernelGlobal){ .address = best->address };
	if (best->is_code)
		global->type =
		        ctype_copy(kernel->arena, &(CType){ .kind = CTYPE_FUNCTION, .target = &ctype_void });
	else if (btf_of(kernel, best->module))
		global->type = btf_file_variable(btf_of(kernel, best->module), name, &global->is_per_cpu);
	if (!global->type && kernel_dwarf(kernel, best->module))
		global->type = dwarf_file_variable(kernel_dwarf(kernel, best->module), name);
	return true;
}

bool kernel_prototype(Kernel *kernel, const char *name, Location *location)
{
	BtfFile *btf = btf_of(kernel, location->module);
	if (btf && btf_file_prototype(btf, name, location))
		return true;
	DwarfFile *dwarf = dwarf_instead(kernel, location->module);
	return dwarf && dwarf_file_prototype(dwarf, name, location);
}

/* A tracepoint's arguments are the parameters of the function that calls its probes, after the first. */
static void add_tracepoint(Kernel *kernel, const char *module, const char *name, GPtrArray *found)
{
	g_autofree char *caller = g_strconcat(TRACEPOINT_CALLER, name, NULL);
	Location *location = location_new(kernel->arena, name, module);
	if (!kernel_prototype(kernel, caller, location) || !location->variables->len)
		return;
	g_array_remove_index(location->variables, 0);
	location->result = &ctype_void;
	location->file = NULL;
	for (guint i = 0; i < location->variables->len; i++) {
		Variable *argument = &g_array_index(location->variables, Variable, i);
		argument->home = argument->type->size <= 8 ? HOME_INPUT : HOME_NONE;
		argument->word = i;
	}
	g_ptr_array_add(found, location);
}

GPtrArray *kernel_tracepoints(Kernel *kernel, const char *pattern)
{
	GPtrArray *found = g_ptr_array_new();
	if (!strpbrk(pattern, "*?"))
		add_tracepoint(kernel, NULL, pattern, found);
	const GArray *symbols = found->len ? NULL : kernel_symbols(kernel, NULL);
	for (guint i = 0; symbols && i < symbols->len; i++) {
		const KernelSymbol *symbol = &g_array_index(symbols, KernelSymbol, i);
		if (!g_str_has_prefix(symbol->name, TRACEPOINT_CALLER))
			continue;
		const char *name = symbol->name + strlen(TRACEPOINT_CALLER);
		if (g_pattern_match_simple(pattern, name))
			add_tracepoint(kernel, symbol->module, name, found);
	}
	g_ptr_array_sort(found, location_compare);
	return found;
}
