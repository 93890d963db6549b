#include "recorder/vm/plan.h"

#include "base/order.h"
#include "base/paths.h"
#include "recorder/vm/arch.h"
#include "recorder/vm/kbuild.h"
#include "recorder/vm/qemu.h"
#include "recorder/vm/tool.h"

#include <sys/stat.h>

void guest_plan_free(GuestPlan *plan)
{
	if (!plan)
		return;
	guest_kernel_free(plan->kernel);
	g_ptr_array_unref(plan->module_files);
	g_hash_table_unref(plan->module_parameters);
	g_ptr_array_unref(plan->own_modules);
	g_free(plan);
}

static bool add_own_module(GuestPlan *plan, const char *file, GError **error)
{
	g_autofree char *modinfo = tool_find("modinfo", "kmod", error);
	if (!modinfo)
		return false;
	g_autofree char *magic =
	        tool_run(NULL, (const char *[]){ modinfo, "-F", "vermagic", file, NULL }, NULL);
	g_autofree char *needs =
	        tool_run(NULL, (const char *[]){ modinfo, "-F", "depends", file, NULL }, NULL);
	if (!magic || !needs || !*magic)
		return td_fail(error, TD_ERROR_INPUT,
		               "%s is not a kernel module; name a .ko file or a module's source", file);
	magic[strcspn(magic, " \n")] = '\0';
	if (!g_str_equal(magic, plan->kernel->release))
		return td_fail(error, TD_ERROR_INPUT,
		               "%s was built for Linux %s, not the guest's %s; name its source instead, or "
		               "use --vm-kernel",
		               file, magic, plan->kernel->release);

	/* A dependency that the kernel does not have is another of the user's modules. */
	g_auto(GStrv) names = g_strsplit(g_strstrip(needs), ",", -1);
	for (char **name = names; *name; name++)
		guest_kernel_find_module(plan->kernel, *name, plan->module_files, NULL);
	g_ptr_array_add(plan->module_files, g_strdup(file));
	g_ptr_array_add(plan->own_modules, g_strdup(file));
	return true;
}

static bool add_module(GuestPlan *plan, const char *name, GError **error)
{
	bool compiled = g_regex_match_simple("\\.ko(\\.(gz|xz|zst))?\\z", name, G_REGEX_RAW, 0);
	if (!compiled && !strchr(name, '/') && !g_str_has_suffix(name, ".c") && name[0] != '.')
		return guest_kernel_find_module(plan->kernel, name, plan->module_files, error);

	g_autofree char *path = realpath(name, NULL);
	if (!path)
		return td_fail_errno(error, "cannot find the module %s", name);
	if (compiled)
		return add_own_module(plan, path, error);
	g_auto(GStrv) files = kbuild_modules(plan->kernel->headers, name, error);
	for (char **file = files; file && *file; file++)
		if (!add_own_module(plan, *file, error))
			return false;
	return files != NULL;
}

/* "MODULE" or "MODULE name=value...". The parameters go to the last file, which is the module asked for. */
static bool add_module_option(GuestPlan *plan, const char *option, GError **error)
{
	g_auto(GStrv) parts = g_regex_split_simple(" +(\\w+=.*)", option, G_REGEX_RAW | G_REGEX_DOTALL, 0);
	guint before = plan->module_files->len;
	if (!add_module(plan, parts[0] ? parts[0] : "", error))
		return false;
	if (!parts[0] || !parts[1])
		return true;
	if (plan->module_files->len == before)
		return td_fail(error, TD_ERROR_USAGE,
		               "the module %s is built in or loaded already, so it takes no parameters; name "
		               "it earlier",
		               parts[0]);
	g_hash_table_insert(plan->module_parameters, plan->module_files->pdata[plan->module_files->len - 1],
	                    g_strdup(parts[1]));
	return true;
}

GuestPlan *guest_plan_new(const VmOptions *options, GError **error)
{
	g_autofree char *qemu = arch_check(error) ? tool_find(ARCH_QEMU, ARCH_QEMU_PACKAGE, error) : NULL;
	if (!qemu)
		return NULL;
	g_autoptr(GuestPlan) plan = g_new0(GuestPlan, 1);
	plan->options = options;
	plan->module_files = g_ptr_array_new_with_free_func(g_free);
	plan->module_parameters = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
	plan->own_modules = g_ptr_array_new_with_free_func(g_free);
	plan->kernel = guest_kernel_open(options->kernel, error);
	if (!plan->kernel)
		return NULL;
	for (char **module = options->modules; module && *module; module++)
		if (!add_module_option(plan, *module, error))
			return NULL;
	return g_steal_pointer(&plan);
}

static GStrv module_list(const GuestPlan *plan)
{
	g_autoptr(GStrvBuilder) list = g_strv_builder_new();
	for (guint i = 0; i < plan->module_files->len; i++) {
		const char *file = plan->module_files->pdata[i];
		const char *parameters = g_hash_table_lookup(plan->module_parameters, file);
		g_strv_builder_add_many(list, file, parameters ? parameters : "", NULL);
	}
	return g_strv_builder_end(list);
}

/* The user's environment, less what is untrue in the guest, where the command is root and has its own /run.
 */
static GStrv guest_environment(void)
{
	static const char *const dropped[] = { "SUDO_UID", "SUDO_GID", "SUDO_USER", "TMPDIR",
		                               "XDG_RUNTIME_DIR" };
	GStrv environment = g_get_environ();
	for (size_t i = 0; i < G_N_ELEMENTS(dropped); i++)
		environment = g_environ_unsetenv(environment, dropped[i]);
	const char *path = g_getenv("PATH");
	g_autofree char *longer =
	        g_strconcat(GUEST_FOLDER "/bin:", path ? path : "/usr/bin:/bin", ":/usr/sbin:/sbin", NULL);
	return g_environ_setenv(environment, "PATH", longer, true);
}

static char *resolve(const char *folder, GError **error)
{
	char *path = realpath(folder, NULL);
	if (!path)
		td_fail_errno(error, "cannot share the folder %s with the guest", folder);
	return path;
}

static GStrv writable_folders(const char *const *folders, bool with_working_folder, GError **error)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	if (with_working_folder)
		g_strv_builder_add(builder, ".");
	if (folders)
		g_strv_builder_addv(builder, (const char **)folders);
	g_auto(GStrv) paths = g_strv_builder_end(builder);
	for (char **path = paths; *path; path++) {
		char *real = resolve(*path, error);
		if (!real)
			return NULL;
		g_free(*path);
		*path = real;
		if (g_str_equal(real, "/")) {
			td_fail(error, TD_ERROR_USAGE,
			        "the guest may not write to /; work in another folder");
			return NULL;
		}
	}
	qsort(paths, g_strv_length(paths), sizeof *paths, order_strings);
	return g_steal_pointer(&paths);
}

bool guest_plan_job(const GuestPlan *plan, const char *const *argv, const char *const *writable, Job *job,
                    GError **error)
{
	char **devices = plan->options->devices;
	job->argv = g_strdupv((char **)argv);
	job->environment = guest_environment();
	job->modules = module_list(plan);
	job->modules_folder =
	        g_build_filename(plan->kernel->folder, "lib/modules", plan->kernel->release, NULL);
	job->headers_folder = g_strdup(plan->kernel->headers);
	job->settings.devices = devices ? g_strv_length(devices) : 0;
	job->settings.usb_devices = qemu_count_usb_devices(devices);
	job->settings.umask = umask(0);
	umask(job->settings.umask);
	g_autofree char *cache = paths_cache("", error);
	return cache && (job->cache_folder = resolve(cache, error)) &&
	       (job->working_folder = resolve(".", error)) &&
	       (job->writable = writable_folders(writable, plan->options->writable, error));
}
