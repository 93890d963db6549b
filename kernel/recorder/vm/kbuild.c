#include "recorder/vm/kbuild.h"

#include "base/clock.h"
#include "base/paths.h"
#include "recorder/vm/cached.h"
#include "recorder/vm/job.h"
#include "recorder/vm/tool.h"

#include <sys/stat.h>
#include <unistd.h>

/* In the build folder: a link to the folder of a lone .c file, our marker headers, and extra compiler flags.
 */
#define SOURCE_LINK "tracedeck-source"
#define INCLUDE_FOLDER "tracedeck-include"
#define FLAGS_FILE "tracedeck-flags"

enum {
	MAX_SOURCE_FILES = 10000,
	MAX_SOURCE_BYTES = 256 << 20
};

typedef struct {
	const char *headers;
	const char *source;  /* as the user wrote it */
	char *source_folder; /* absolute */
	GTree *files;        /* path in the build folder to GBytes */
	size_t bytes;
} Build;

static void build_clear(Build *build)
{
	g_free(build->source_folder);
	g_tree_unref(build->files);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, build_clear)

static int compare_paths(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
	return strcmp(a, b);
}

static void add_text(Build *build, const char *name, char *text)
{
	g_tree_insert(build->files, g_strdup(name), g_bytes_new_take(text, strlen(text)));
}

static bool is_build_product(const char *name)
{
	return g_regex_match_simple("^\\.|\\.(o|ko|mod|mod\\.c)$|^(Module\\.symvers|modules\\.order)$", name,
	                            0, 0);
}

static bool add_folder(Build *build, const char *folder, const char *prefix, GError **error);

static bool add_entry(Build *build, const char *path, const char *name, GError **error)
{
	struct stat status;
	if (stat(path, &status) != 0)
		return true;
	if (S_ISDIR(status.st_mode))
		return g_file_test(path, G_FILE_TEST_IS_SYMLINK) || add_folder(build, path, name, error);
	if (!S_ISREG(status.st_mode))
		return true;
	build->bytes += status.st_size;
	if (build->bytes > MAX_SOURCE_BYTES || g_tree_nnodes(build->files) >= MAX_SOURCE_FILES)
		return td_fail(error, TD_ERROR_LIMIT,
		               "%s holds more than %d files or %d MB; build the module yourself and name its "
		               ".ko file",
		               build->source, MAX_SOURCE_FILES, MAX_SOURCE_BYTES >> 20);
	char *text;
	size_t size;
	if (!g_file_get_contents(path, &text, &size, error))
		return false;
	g_tree_insert(build->files, g_strdup(name), g_bytes_new_take(text, size));
	return true;
}

static bool add_folder(Build *build, const char *folder, const char *prefix, GError **error)
{
	g_autoptr(GPtrArray) names = paths_list(folder, error);
	for (guint i = 0; names && i < names->len; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
		g_autofree char *name = g_build_filename(prefix, names->pdata[i], NULL);
		if (!is_build_product(names->pdata[i]) && !add_entry(build, path, name, error))
			return false;
	}
	return names != NULL;
}

static bool add_module_folder(Build *build, GError **error)
{
	build->source_folder = g_canonicalize_filename(build->source, NULL);
	g_autofree char *kbuild = g_build_filename(build->source, "Kbuild", NULL);
	g_autofree char *makefile = g_build_filename(build->source, "Makefile", NULL);
	if (!g_file_test(kbuild, G_FILE_TEST_EXISTS) && !g_file_test(makefile, G_FILE_TEST_EXISTS))
		return td_fail(error, TD_ERROR_INPUT,
		               "%s has no Kbuild or Makefile; add one, or name the module's .c file",
		               build->source);
	return add_folder(build, build->source, "", error);
}

/* A lone file is compiled where it is, through a link, so that it finds the files it includes. */
static bool add_lone_file(Build *build, GError **error)
{
	g_autofree char *path = g_canonicalize_filename(build->source, NULL);
	g_autofree char *name = g_path_get_basename(path);
	if (!g_regex_match_simple("^[\\w-]+\\.c\\z", name, G_REGEX_RAW, 0))
		return td_fail(error, TD_ERROR_INPUT,
		               "%s cannot be built as a module; name a folder, or a .c file whose name has "
		               "only letters, "
		               "digits, - and _",
		               build->source);
	build->source_folder = g_path_get_dirname(path);
	add_text(build, "Kbuild", g_strdup_printf("obj-m := %.*s.o\n", (int)strlen(name) - 2, name));
	add_text(build, name, g_strdup_printf("#include \"" SOURCE_LINK "/%s\"\n", name));
	return true;
}

static gboolean checksum_file(void *name, void *bytes, void *checksum)
{
	size_t size;
	const guchar *data = g_bytes_get_data(bytes, &size);
	g_checksum_update(checksum, name, (gssize)strlen(name) + 1);
	g_checksum_update(checksum, (const guchar *)&size, sizeof size);
	g_checksum_update(checksum, data, (gssize)size);
	return false;
}

static char *build_key(const Build *build)
{
	g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
	static const char *const identity[] = { ".config", "Module.symvers" };
	for (size_t i = 0; i < G_N_ELEMENTS(identity); i++) {
		g_autofree char *path = g_build_filename(build->headers, identity[i], NULL);
		cached_add_stamp(checksum, path);
	}
	g_checksum_update(checksum, (const guchar *)build->source_folder, -1);
	g_tree_foreach(build->files, checksum_file, checksum);
	return cached_name(checksum);
}

static bool write_files(const Build *build, const char *folder, GError **error)
{
	for (GTreeNode *node = g_tree_node_first(build->files); node; node = g_tree_node_next(node)) {
		g_autofree char *path = g_build_filename(folder, g_tree_node_key(node), NULL);
		g_autofree char *parent = g_path_get_dirname(path);
		size_t size;
		const char *data = g_bytes_get_data(g_tree_node_value(node), &size);
		g_mkdir_with_parents(parent, 0755);
		if (!g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0755,
		                              error))
			return false;
	}
	g_autofree char *link = g_build_filename(folder, SOURCE_LINK, NULL);
	return paths_link(build->source_folder, link, error);
}

/* Debug information names the real source files, and __FILE__ is relative to their folder. The last match
 * wins. */
static bool write_flags(const Build *build, const char *folder, GError **error)
{
	g_autofree char *real = g_shell_quote(build->source_folder);
	g_autofree char *flags =
	        g_strdup_printf("-I%1$s/" INCLUDE_FOLDER
	                        " -fdebug-prefix-map=%1$s=%2$s -fdebug-prefix-map=%1$s/" SOURCE_LINK "=%2$s "
	                        "-fmacro-prefix-map=%1$s/= -fmacro-prefix-map=%1$s/" SOURCE_LINK
	                        "/= -fmacro-prefix-map=" SOURCE_LINK "/=\n",
	                        folder, real);
	g_autofree char *path = g_build_filename(folder, FLAGS_FILE, NULL);
	return g_file_set_contents(path, flags, -1, error);
}

/* A kernel from Debian insists on the version of gcc that built it. */
static bool find_build_tools(const char *headers, GError **error)
{
	g_autofree char *path = g_build_filename(headers, ".kernelvariables", NULL);
	g_autofree char *variables = NULL;
	const char *named =
	        g_file_get_contents(path, &variables, NULL, NULL) ? strstr(variables, "gcc-") : NULL;
	g_autofree char *name = named ? g_strndup(named, strcspn(named, " \n")) : g_strdup("gcc");
	g_autofree char *make = tool_find("make", "make", error);
	g_autofree char *compiler = make ? tool_find(name, name, error) : NULL;
	return compiler != NULL;
}

static bool fill_build(const char *folder, const void *data, GError **error)
{
	const Build *build = data;
	static const char unsafe[] = " \t\n:#$%'\"\\;&()|<>*?=,";
	if (strpbrk(folder, unsafe) || strpbrk(build->headers, unsafe))
		return td_fail(error, TD_ERROR_SYSTEM,
		               "the kernel's build system cannot work in %s, whose path has a space or "
		               "punctuation; %s",
		               strpbrk(folder, unsafe) ? g_get_user_cache_dir() : build->headers,
		               strpbrk(folder, unsafe) ? "set XDG_CACHE_HOME to another folder" : "move it");
	if (!find_build_tools(build->headers, error) || !write_files(build, folder, error) ||
	    !write_flags(build, folder, error))
		return false;

	tool_announce("building %s for this kernel, once", build->source);
	g_autofree char *jobs = g_strdup_printf("-j%u", g_get_num_processors());
	g_autofree char *where = g_strconcat("M=", folder, NULL);
	g_autofree char *flags = g_strconcat("KCFLAGS=@", folder, "/" FLAGS_FILE, NULL);
	const char *argv[] = { "make",         "-s",  jobs,  "-C",
		               build->headers, where, flags, "CONFIG_DEBUG_INFO_BTF_MODULES=",
		               "modules",      NULL };
	g_autoptr(GError) cause = NULL;
	g_autofree char *done = tool_run(NULL, argv, &cause);
	if (done)
		return true;
	g_autoptr(GString) reason = g_string_new(cause->message);
	g_string_replace(reason, "/" SOURCE_LINK, "", 0);
	g_string_replace(reason, folder, build->source_folder, 0);
	return td_fail(error, TD_ERROR_INPUT, "%s does not build against %s: %s", build->source,
	               build->headers, reason->str);
}

/* Whether a file that a lone .c file's build read through the link has changed since, by Kbuild's own list.
 */
static bool is_stale(const char *folder, const char *source)
{
	g_autofree char *name = g_path_get_basename(source);
	g_autofree char *list_path = g_strdup_printf("%s/.%.*s.o.cmd", folder, (int)strlen(name) - 2, name);
	g_autofree char *list = NULL;
	struct stat built, input;
	if (stat(list_path, &built) != 0 || !g_file_get_contents(list_path, &list, NULL, NULL))
		return false;
	for (const char *at = list; (at = strstr(at, SOURCE_LINK "/")); at++) {
		g_autofree char *path = g_strdup_printf("%s/%.*s", folder, (int)strcspn(at, " \n"), at);
		if (stat(path, &input) != 0 || timespec_ns(input.st_ctim) > timespec_ns(built.st_mtim))
			return true;
	}
	return false;
}

/* modules.order has each module's path at the time of the build, as a .ko or a .o file. */
static GStrv list_modules(const Build *build, const char *folder, GError **error)
{
	g_autofree char *path = g_build_filename(folder, "modules.order", NULL);
	g_autofree char *order = NULL;
	if (!g_file_get_contents(path, &order, NULL, NULL) || !*g_strstrip(order)) {
		td_fail(error, TD_ERROR_INPUT, "building %s made no module; list one in obj-m",
		        build->source);
		return NULL;
	}
	g_autofree char *key = g_path_get_basename(folder);
	GStrv modules = g_strsplit(order, "\n", -1);
	for (char **module = modules; *module; module++) {
		g_autofree char *line = *module;
		const char *within = strstr(line, key);
		const char *name = within ? strchrnul(within, '/') + 1 : line;
		const char *dot = strrchr(name, '.');
		*module = g_strdup_printf("%s/%.*s.ko", folder, dot ? (int)(dot - name) : 0, name);
	}
	return modules;
}

GStrv kbuild_modules(const char *headers, const char *source, GError **error)
{
	g_auto(Build) build = {
		.headers = headers,
		.source = source,
		.files = g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref),
	};
	bool lone = !g_file_test(source, G_FILE_TEST_IS_DIR);
	g_autofree char *include = paths_data("kernel/include");
	if (!(lone ? add_lone_file : add_module_folder)(&build, error) ||
	    !add_folder(&build, include, INCLUDE_FOLDER, error))
		return NULL;

	g_autofree char *key = build_key(&build);
	g_autofree char *folder = cached_folder("modules", key, fill_build, &build, error);
	if (folder && lone && is_stale(folder, source)) {
		paths_remove_tree(folder);
		g_free(folder);
		folder = cached_folder("modules", key, fill_build, &build, error);
	}
	return folder ? list_modules(&build, folder, error) : NULL;
}

char *kbuild_recorder_module_for(const char *headers, GError **error)
{
	g_autofree char *source = paths_data("kernel/module");
	g_auto(GStrv) modules = kbuild_modules(headers, source, error);
	return modules ? g_strdup(modules[0]) : NULL;
}

/* Under `sudo -E` the cache is the invoking user's, who could put any module there for root to load. */
static bool check_cache_owner(GError **error)
{
	g_autofree char *top = paths_cache_top(), *path = g_build_filename(top, "modules", NULL);
	for (char *slash = strchr(path, '\0'); slash && slash > path; slash = strrchr(path, '/')) {
		struct stat status;
		*slash = '\0';
		if (stat(path, &status) == 0 && status.st_uid != 0 && status.st_uid != geteuid())
			return td_fail(error, TD_ERROR_SYSTEM,
			               "%s belongs to another user, so no module is loaded from the cache in "
			               "it; use "
			               "'sudo -H' without -E, or set XDG_CACHE_HOME to a folder of root's",
			               path);
	}
	return true;
}

char *kbuild_trusted_recorder_module(const char *headers, GError **error)
{
	return check_cache_owner(error) ? kbuild_recorder_module_for(headers, error) : NULL;
}
