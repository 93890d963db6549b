#include "include/tracedeck/mark.h"
#include "cli/cli.h"
#include "recorder/markers/format.h"

static bool write_mark(const char *name, char *const *pairs, GError **error)
{
	struct tracedeck_mark_event event = { 0 };
	g_autofree char *format =
	        marker_check_name(name, error) ? marker_format_from_pairs(pairs, event.values, error) : NULL;
	if (!format)
		return false;
	struct tracedeck_mark_declaration declaration;
	int fd = tracedeck_mark_declare(&declaration, name, format, "", 0);
	event.handle = declaration.handle;
	if (fd >= 0 && ioctl(fd, TRACEDECK_MARK_WRITE, &event) == 0)
		return true;

	if (errno == ENOSPC || errno == ETIMEDOUT || errno == ENOMEM)
		return td_fail(error, TD_ERROR_SYSTEM, "%s was not recorded, as %s", name,
		               errno == ENOSPC
		                       ? "there are too many different marks; put what varies in a value"
		                       : "the recorder is stopped or stuck; let it go on");
	/* A marked script must also run when nothing records it. */
	bool has_recorder = errno != EBADF && errno != ENOTTY;
	cli_warn("%s was not recorded; %s", name,
	         has_recorder ? "the recording has ended, or the recorder's warning says why"
	                      : "run the script with 'tracedeck record -- SCRIPT'");
	return true;
}

int cli_mark(int argc, char **argv)
{
	const CliSyntax syntax = {
		.operands = "NAME [KEY=VALUE...]",
		.summary = "Adds an event to the recording, from a script that 'tracedeck record' runs. "
		           "Needs no root.\n"
		           "A decimal or 0x value is an integer, and any other is text.",
		.example = "tracedeck mark phase name=link files=12",
	};
	g_autoptr(GError) error = NULL;
	if (!cli_parse(&syntax, &argc, &argv, &error))
		return cli_fail(error);
	if (argc < 2) {
		td_fail(&error, TD_ERROR_USAGE, "give the mark a name, as in '%s'", syntax.example);
		return cli_fail(error);
	}
	return write_mark(argv[1], argv + 2, &error) ? CLI_DONE : cli_fail(error);
}
