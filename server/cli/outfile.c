#include "cli/outfile.h"

#include "base/litter.h"
#include "base/paths.h"
#include "cli/cli.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Through any links, although the file itself need not exist. */
static char *real_path(const char *name)
{
	g_autofree char *folder = g_path_get_dirname(name);
	g_autofree char *base = g_path_get_basename(name);
	g_autofree char *real_folder = realpath(folder, NULL);
	return realpath(name, NULL) ?: g_build_filename(real_folder ? real_folder : folder, base, NULL);
}

static bool is_in(const char *path, const char *place)
{
	g_autofree char *real = real_path(place);
	return g_str_equal(path, real) || paths_is_below(path, real);
}

static void forget_draft(Outfile *output)
{
	litter_forget(output->draft_path);
	g_clear_pointer(&output->draft_path, g_free);
}

static FILE *open_draft(Outfile *output)
{
	output->draft_path = g_strconcat(output->path, ".XXXXXX", NULL);
	litter_add(output->draft_path);
	int fd = g_mkstemp_full(output->draft_path, O_WRONLY | O_CLOEXEC, 0666);
	if (fd >= 0)
		return fdopen(fd, "w");
	forget_draft(output);
	return NULL;
}

bool outfile_open(Outfile *output, const char *name, const char *trace_operand, const char *trace_folder,
                  GError **error)
{
	output->name = g_strdup(name);
	if (g_str_equal(name, "-")) {
		output->file = fdopen(dup(STDOUT_FILENO), "w");
	} else if (g_file_test(name, G_FILE_TEST_EXISTS) && !g_file_test(name, G_FILE_TEST_IS_REGULAR)) {
		output->file = fopen(name, "we");
	} else {
		output->path = real_path(name);
		if (is_in(output->path, trace_operand) || is_in(output->path, trace_folder))
			return td_fail(error, TD_ERROR_USAGE,
			               "%s would change the trace itself; name another place with -o", name);
		output->file = open_draft(output);
	}
	return output->file || td_fail_errno(error, "cannot write %s", name);
}

bool outfile_finish(Outfile *output, GError **error)
{
	cli_progress(NULL);
	bool has_failed = ferror(output->file);
	/* By now errno has forgotten why, so this makes closing fail in the same way. */
	if (has_failed)
		fputc('\n', output->file);
	if (fclose(g_steal_pointer(&output->file)) != 0 || has_failed ||
	    (output->draft_path && rename(output->draft_path, output->path) != 0))
		return td_fail_errno(error, "cannot write %s",
		                     g_str_equal(output->name, "-") ? "the output" : output->name);
	forget_draft(output);
	return true;
}

void outfile_clear(Outfile *output)
{
	g_clear_pointer(&output->file, fclose);
	if (output->draft_path)
		unlink(output->draft_path);
	forget_draft(output);
	g_free(output->name);
	g_free(output->path);
}

void outfile_show_progress(double fraction)
{
	static int shown_percent = -1;
	int percent = (int)(fraction * 100);
	if (percent == shown_percent)
		return;
	g_autofree char *line = g_strdup_printf("Writing: %d%%", shown_percent = percent);
	cli_progress(line);
}
