#include "recorder/vm/vm.h"

#include "recorder/vm/arch.h"
#include "recorder/vm/kbuild.h"
#include "recorder/vm/plan.h"

#include <sys/stat.h>
#include <sys/un.h>

enum {
	MAX_CPUS = 64,
	MIN_MEMORY_MB = 256,
	MAX_MEMORY_MB = 1 << 20
};

void vm_options_clear(VmOptions *options)
{
	g_free(options->kernel);
	g_strfreev(options->modules);
	g_strfreev(options->devices);
	g_free(options->qmp);
}

/* QEMU would replace whatever has the socket's name. */
static bool check_qmp(const char *path, GError **error)
{
	struct stat status;
	size_t longest = sizeof((struct sockaddr_un){ 0 }.sun_path) - 1;
	if (!*path || strlen(path) > longest)
		return td_fail(error, TD_ERROR_USAGE, "--vm-qmp takes a path of 1 to %zu bytes", longest);
	if (lstat(path, &status) == 0 && !S_ISSOCK(status.st_mode))
		return td_fail(error, TD_ERROR_USAGE,
		               "%s exists and is not a socket; give --vm-qmp another path", path);
	return true;
}

bool vm_options_check(const VmOptions *options, GError **error)
{
	if (!options->enabled && (options->kernel || options->modules || options->devices || options->qmp ||
	                          options->writable || options->shell || options->cpus || options->memory_mb))
		return td_fail(error, TD_ERROR_USAGE, "the --vm-... options describe a guest; add --vm");
	if (options->cpus < 0 || options->cpus > MAX_CPUS)
		return td_fail(error, TD_ERROR_USAGE, "--vm-cpus takes a number from 1 to %d", MAX_CPUS);
	if (options->memory_mb && (options->memory_mb < MIN_MEMORY_MB || options->memory_mb > MAX_MEMORY_MB))
		return td_fail(error, TD_ERROR_USAGE, "--vm-memory takes a number of megabytes from %d to %d",
		               MIN_MEMORY_MB, MAX_MEMORY_MB);
	const char *accelerator = g_getenv("TRACEDECK_ACCEL");
	if (options->enabled && accelerator && *accelerator && !g_str_equal(accelerator, "tcg"))
		return td_fail(error, TD_ERROR_USAGE,
		               "TRACEDECK_ACCEL is '%s'; set it to tcg for emulation, or unset it for KVM "
		               "where that works",
		               accelerator);
	return !options->qmp || !vm_wanted(options) || check_qmp(options->qmp, error);
}

bool vm_wanted(const VmOptions *options)
{
	return options->enabled && !g_file_test(GUEST_FOLDER, G_FILE_TEST_IS_DIR);
}

bool vm_is_emulated(void)
{
	return arch_is_emulated();
}

int vm_run(const VmOptions *options, const char *const *argv, const char *const *writable, GError **error)
{
	g_autoptr(GuestPlan) plan = guest_plan_new(options, error);
	g_auto(Job) job = { 0 };
	if (!plan || !guest_plan_job(plan, argv, writable, &job, error))
		return -1;
	job.recorder_module = kbuild_recorder_module_for(plan->kernel->headers, error);
	return job.recorder_module ? guest_plan_run(plan, &job, true, error) : -1;
}

const char *vm_shell(void)
{
	const char *shell = g_getenv("SHELL");
	return shell && *shell ? shell : "/bin/sh";
}

int vm_run_tracedeck(const VmOptions *options, char *const *arguments, const char *output_folder,
                     GError **error)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_strv_builder_add(builder, GUEST_FOLDER "/bin/tracedeck");
	g_strv_builder_addv(builder, (const char **)arguments);
	if (options->shell && g_strv_contains((const char *const *)arguments, "--")) {
		td_fail(error, TD_ERROR_USAGE,
		        "--vm-shell is the command; leave out either it or what follows --");
		return -1;
	}
	if (options->shell)
		g_strv_builder_add_many(builder, "--", vm_shell(), "-i", NULL);
	g_auto(GStrv) argv = g_strv_builder_end(builder);
	return vm_run(options, (const char *const *)argv, (const char *[]){ output_folder, NULL }, error);
}
