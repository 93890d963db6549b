#include "recorder/vm/tool.h"

#include "base/cleanup.h"
#include "base/fd.h"
#include "base/litter.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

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

static char *text_of(int memory_file)
{
	size_t size = MAX(lseek(memory_file, 0, SEEK_END), 0);
	char *text = g_malloc0(size + 1);
	lseek(memory_file, 0, SEEK_SET);
	fd_read_all(memory_file, text, size);
	return text;
}

char *tool_run(const char *folder, const char *const *argv, GError **error)
{
	g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", true);
	environment = g_environ_unsetenv(environment, "MAKEFLAGS");
	g_auto(Fd) output = memfd_create("output", MFD_CLOEXEC), errors = memfd_create("errors", MFD_CLOEXEC);
	if (output < 0 || errors < 0) {
		td_fail_errno(error, "cannot run %s", argv[0]);
		return NULL;
	}
	g_autoptr(GError) cause = NULL;
	GPid child;
	if (!g_spawn_async_with_fds(folder, (char **)argv, environment,
	                            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent, NULL,
	                            &child, -1, output, errors, &cause)) {
		td_fail(error, TD_ERROR_SYSTEM, "%s", cause->message);
		return NULL;
	}
	if (litter_wait_for_writer(child) == 0)
		return text_of(output);

	g_autofree char *complaints = text_of(errors);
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
