#include "recorder/vm/tool.h"

#include "base/cleanup.h"
#include "base/paths.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>

char *tool_find(const char *name, const char *package, GError **error)
{
	char *path = g_find_program_in_path(name);
	static const char *const folders[] = { "/usr/sbin", "/sbin" };
	for (size_t i = 0; !path && i < G_N_ELEMENTS(folders); i++) {
		g_autofree char *candidate = g_build_filename(folders[i], name, NULL);
		path = g_find_program_in_path(candidate);
	}
	if (!path)
		td_fail(error, TD_ERROR_SYSTEM, "%s is not installed; install it with 'sudo apt install %s'",
		        name, package);
	return path;
}

char *tool_find_line(const char *text, const char *const *needles)
{
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
	for (char **line = lines; *line; line++)
		for (const char *const *needle = needles; *needle; needle++)
			if (**line && strstr(*line, *needle))
				return g_strdup(g_strstrip(*line));
	return NULL;
}

static void end_with_parent(G_GNUC_UNUSED void *data)
{
	prctl(PR_SET_PDEATHSIG, SIGTERM);
}

char *tool_run(const char *folder, const char *const *argv, GError **error)
{
	g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", true);
	environment = g_environ_unsetenv(environment, "MAKEFLAGS");
	g_autofree char *output = NULL, *complaints = NULL;
	g_autoptr(GError) cause = NULL;
	int status;
	if (!g_spawn_sync(folder, (char **)argv, environment, G_SPAWN_SEARCH_PATH, end_with_parent, NULL,
	                  &output, &complaints, &status, &cause)) {
		td_fail(error, TD_ERROR_SYSTEM, "%s", cause->message);
		return NULL;
	}
	if (status == 0)
		return g_steal_pointer(&output);

	static const char *const telling[] = { "error:", "ERROR:", "E: ", "FATAL", "not found", "***", NULL };
	g_autofree char *line = tool_find_line(complaints, telling);
	if (!line)
		line = tool_find_line(complaints, (const char *[]){ "", NULL });
	td_fail(error, TD_ERROR_SYSTEM, "%s", line ? line : "it failed without a message");
	return NULL;
}

void tool_announce(const char *format, ...)
{
	if (!isatty(STDERR_FILENO))
		return;
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	fprintf(stderr, "tracedeck: %s...\n", text);
}

char *tool_cache_key(GChecksum *checksum)
{
	return g_strndup(g_checksum_get_string(checksum), 16);
}

void tool_checksum_stamp(GChecksum *checksum, const char *path)
{
	struct stat status = { 0 };
	(void)stat(path, &status);
	g_autofree char *stamp = g_strdup_printf("%s %jd %jd.%ld\n", path, (intmax_t)status.st_size,
	                                         (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
	g_checksum_update(checksum, (const guchar *)stamp, -1);
}

static bool fill_and_rename(const char *folder, CacheFiller fill, const void *data, GError **error)
{
	g_autofree char *part = g_strconcat(folder, ".part", NULL);
	paths_remove_tree(part);
	if (mkdir(part, 0755) != 0)
		return td_fail_errno(error, "cannot create %s", part);
	bool done = fill(part, data, error) &&
	            (rename(part, folder) == 0 || td_fail_errno(error, "cannot create %s", folder));
	if (!done)
		paths_remove_tree(part);
	return done;
}

char *tool_cached_folder(const char *kind, const char *name, CacheFiller fill, const void *data,
                         GError **error)
{
	g_autofree char *parent = paths_cache(kind, error);
	if (!parent)
		return NULL;
	g_autofree char *folder = g_build_filename(parent, name, NULL);
	if (g_file_test(folder, G_FILE_TEST_IS_DIR))
		return g_steal_pointer(&folder);

	g_autofree char *lock_path = g_strconcat(folder, ".lock", NULL);
	g_auto(Fd) lock = paths_lock(lock_path, error);
	if (lock < 0 ||
	    (!g_file_test(folder, G_FILE_TEST_IS_DIR) && !fill_and_rename(folder, fill, data, error)))
		return NULL;
	return g_steal_pointer(&folder);
}
