#include "recorder/vm/options.h"

#include "recorder/vm/job.h"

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
