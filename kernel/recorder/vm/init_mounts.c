#include "base/cleanup.h"
#include "base/paths.h"
#include "recorder/vm/init.h"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>

/* The host's files as they are, whatever is mounted over them later. */
#define HOST_VIEW GUEST_FOLDER "/host"

static bool mount_at(const char *source, const char *folder, const char *type, unsigned long flags,
                     const char *options, GError **error)
{
	g_mkdir_with_parents(folder, 0755);
	return mount(source, folder, type, flags, options) == 0 ||
	       td_fail_errno(error, "cannot mount %s in the guest", folder);
}

static bool link_at(const char *target, const char *path, GError **error)
{
	return symlink(target, path) == 0 || td_fail_errno(error, "cannot create %s in the guest", path);
}

bool init_mount_kernel_folders(GError **error)
{
	if (!mount_at("proc", "/proc", "proc", 0, NULL, error) ||
	    !mount_at("sysfs", "/sys", "sysfs", 0, NULL, error) ||
	    !mount_at("devtmpfs", "/dev", "devtmpfs", 0, NULL, error))
		return false;
	/* A kernel of the user's own may lack these. */
	mount_at("devpts", "/dev/pts", "devpts", 0, NULL, NULL);
	mount_at("debugfs", "/sys/kernel/debug", "debugfs", 0, NULL, NULL);
	mount_at("tracefs", "/sys/kernel/tracing", "tracefs", 0, NULL, NULL);
	return link_at("/proc/self/fd", "/dev/fd", error) && link_at("fd/0", "/dev/stdin", error) &&
	       link_at("fd/1", "/dev/stdout", error) && link_at("fd/2", "/dev/stderr", error);
}

/* Shows the host's file or folder, read-only, where a file system of the guest's covers it. */
static bool uncover(const char *path, GError **error)
{
	g_autofree char *original = g_strconcat(HOST_VIEW, path, NULL);
	return mount_at(original, path, NULL, MS_BIND, NULL, error);
}

static bool uncover_if_hidden(const char *path, GError **error)
{
	return !(paths_is_below(path, "/run") || paths_is_below(path, "/dev/shm")) || uncover(path, error);
}

/* Lets the guest change a folder of the host's in its own memory. */
static bool make_scratch(const char *folder, mode_t mode, GError **error)
{
	static unsigned count;
	g_autofree char *original = g_strconcat(HOST_VIEW, folder, NULL);
	if (!g_file_test(original, G_FILE_TEST_IS_DIR))
		return true;
	/* Through a link, since the options cannot hold every path. */
	g_autofree char *layer = g_strdup_printf(GUEST_FOLDER "/layers/%u", count++);
	g_autofree char *lower = g_build_filename(layer, "lower", NULL);
	g_autofree char *upper = g_build_filename(layer, "upper", NULL);
	g_autofree char *work = g_build_filename(layer, "work", NULL);
	g_autofree char *options = g_strdup_printf("lowerdir=%s,upperdir=%s,workdir=%s", lower, upper, work);
	g_mkdir_with_parents(work, 0755);
	mkdir(upper, mode);
	chmod(upper, mode);
	return link_at(original, lower, error) && mount_at("overlay", folder, "overlay", 0, options, error);
}

static bool link_own_modules(const Job *job, GError **error)
{
	mkdir("/lib/modules/extra", 0755);
	for (char **module = job->modules; *module; module += 2) {
		g_autofree char *name = g_path_get_basename(*module);
		g_autofree char *path = g_build_filename("/lib/modules/extra", name, NULL);
		if (!paths_is_below(*module, job->modules_folder) && !g_file_test(path, G_FILE_TEST_EXISTS) &&
		    !link_at(*module, path, error))
			return false;
	}
	return true;
}

/* /lib/modules holds only the guest's kernel, with a link to its headers, and the user's modules in extra/.
 */
static bool mount_modules(const Job *job, GError **error)
{
	g_autofree char *lib = realpath("/lib", NULL);
	if (lib && !g_file_test("/lib/modules", G_FILE_TEST_IS_DIR) && !make_scratch(lib, 0755, error))
		return false;
	g_autofree char *release = g_path_get_basename(job->modules_folder);
	g_autofree char *path = g_build_filename("/lib/modules", release, NULL);
	g_autofree char *build = g_build_filename(path, "build", NULL);
	if (!mount_at("tmpfs", "/lib/modules", "tmpfs", 0, "mode=755", error) ||
	    !link_at(job->modules_folder, path, error))
		return false;
	unlink(build);
	return link_at(job->headers_folder, build, error) && link_own_modules(job, error);
}

static bool mount_writable(const Job *job, GError **error)
{
	for (unsigned i = 0; job->writable[i]; i++) {
		g_autofree char *tag = g_strdup_printf(GUEST_WRITABLE_TAG, i);
		/*
		 * Programs expect to map their own files. Writes are never cached: a live viewer waits for
		 * the output, and Linux 6.12 loses a cached write if the file is stat()ed meanwhile.
		 */
		bool working = g_str_equal(job->writable[i], job->working_folder);
		const char *options = working ? GUEST_9P_OPTIONS ",cache=mmap,directio" : GUEST_9P_OPTIONS;
		if (!mount_at(tag, job->writable[i], "9p", 0, options, error))
			return false;
	}
	return true;
}

static bool mount_scratch_folders(const Job *job, GError **error)
{
	const char *working = job->working_folder;
	if (!make_scratch("/tmp", 01777, error) || !make_scratch("/var/tmp", 01777, error))
		return false;
	/* The working folder is read-only wherever it is, so that nothing written there vanishes unnoticed.
	 */
	bool covered = paths_is_below(working, "/tmp") || paths_is_below(working, "/var/tmp");
	return (covered ? uncover(working, error) : uncover_if_hidden(working, error)) &&
	       make_scratch(job->cache_folder, 0755, error);
}

bool init_mount_job_folders(const Job *job, GError **error)
{
	g_autofree char *program = g_file_read_link("/proc/self/exe", error);
	if (!program)
		return false;
	g_autofree char *program_folder = g_path_get_dirname(program);
	return mount_at("tmpfs", "/run", "tmpfs", 0, "mode=755", error) &&
	       mount_at("tmpfs", "/dev/shm", "tmpfs", 0, NULL, error) &&
	       mount_at("/", HOST_VIEW, NULL, MS_BIND, NULL, error) &&
	       uncover_if_hidden(program_folder, error) && mount_scratch_folders(job, error) &&
	       mount_modules(job, error) && mount_writable(job, error) &&
	       (mkdir(GUEST_FOLDER "/bin", 0755) == 0 ||
	        td_fail_errno(error, "cannot create " GUEST_FOLDER "/bin")) &&
	       link_at(program, GUEST_FOLDER "/bin/tracedeck", error) &&
	       (!*job->recorder_module || link_at(job->recorder_module, GUEST_RECORDER_MODULE, error));
}
