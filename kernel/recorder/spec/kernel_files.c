#include "recorder/spec/kernel_files.h"

#include "base/paths.h"

#define MAX_FOLDER_DEPTH 12

struct ElfFiles {
	Arena *arena;
	const char *installed;     /* lib/modules/RELEASE */
	const char *debug_package; /* the distribution's debug files; NULL once they are in paths */
	GHashTable *paths;         /* by "vmlinux" or a module's name */
	GPtrArray *own_modules;
};

/* Notes vmlinux and the .ko files at or below path. The first of a name stays. */
static void add_files(ElfFiles *files, const char *path, int depth, GPtrArray *modules)
{
	g_autofree char *name = g_path_get_basename(path);
	bool is_module = g_str_has_suffix(name, ".ko");
	if (!is_module && g_file_test(path, G_FILE_TEST_IS_DIR)) {
		bool may_enter =
		        depth < MAX_FOLDER_DEPTH && (!depth || !g_file_test(path, G_FILE_TEST_IS_SYMLINK));
		g_autoptr(GPtrArray) children = may_enter ? paths_list(path, NULL) : NULL;
		for (guint i = 0; children && i < children->len; i++) {
			g_autofree char *child = g_build_filename(path, children->pdata[i], NULL);
			add_files(files, child, depth + 1, modules);
		}
		return;
	}
	if (is_module)
		g_strdelimit(name, "-", '_')[strlen(name) - strlen(".ko")] = '\0';
	else if ((depth && !g_str_equal(name, "vmlinux")) || !g_file_test(path, G_FILE_TEST_EXISTS))
		return;
	char *key = (char *)arena_printf(files->arena, "%s", is_module ? name : "vmlinux");
	if (g_hash_table_contains(files->paths, key))
		return;
	g_hash_table_insert(files->paths, key, g_strdup(path));
	if (is_module && modules)
		g_ptr_array_add(modules, key);
}

ElfFiles *elf_files_new(Arena *arena, const KernelFiles *given, const char *release)
{
	ElfFiles *files = g_new(ElfFiles, 1);
	*files = (ElfFiles){
		.arena = arena,
		.installed = arena_printf(arena, "%s/lib/modules/%s", given->root, release),
		.debug_package = arena_printf(arena, "/usr/lib/debug/lib/modules/%s", release),
		.paths = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
		.own_modules = g_ptr_array_new(),
	};
	for (const char *const *path = given->debug_paths; *path; path++)
		add_files(files, *path, 0, files->own_modules);
	const char *const usual[] = {
		arena_printf(arena, "%s/lib/modules/extra", given->root),
		arena_printf(arena, "%s/extra", files->installed),
		arena_printf(arena, "%s/updates", files->installed),
		arena_printf(arena, "%s/build/vmlinux", files->installed),
		arena_printf(arena, "/usr/lib/debug/boot/vmlinux-%s", release),
		arena_printf(arena, "%s/vmlinux", files->debug_package),
	};
	for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
		add_files(files, usual[i], 0, files->own_modules);
	return files;
}

void elf_files_free(ElfFiles *files)
{
	if (!files)
		return;
	g_hash_table_unref(files->paths);
	g_ptr_array_unref(files->own_modules);
	g_free(files);
}

const GPtrArray *elf_files_own_modules(const ElfFiles *files)
{
	return files->own_modules;
}

const char *elf_files_find(ElfFiles *files, const char *module)
{
	/* The package has thousands of modules, so it is listed only for one that is nowhere else. */
	if (module && files->debug_package && !g_hash_table_contains(files->paths, module))
		add_files(files, g_steal_pointer(&files->debug_package), 0, NULL);
	return g_hash_table_lookup(files->paths, module ? module : "vmlinux");
}

const char *elf_files_packaged(const ElfFiles *files, const char *module)
{
	g_autofree char *index = NULL;
	if (!g_file_get_contents(arena_printf(files->arena, "%s/modules.dep", files->installed), &index, NULL,
	                         NULL))
		return NULL;
	g_autofree char *same_spelling = g_strdelimit(g_strdup(index), "-", '_');
	const char *found = strstr(same_spelling, arena_printf(files->arena, "/%s.ko:", module));
	if (!found)
		return NULL;
	const char *start = index + (found - same_spelling);
	while (start > index && start[-1] != '\n')
		start--;
	return arena_printf(files->arena, "%s/%.*s", files->installed, (int)strcspn(start, ":"), start);
}
