#include "export/pack.h"

#include "cli/cli.h"
#include "cli/outfile.h"
#include "cli/tools.h"
#include "cli/trace.h"

static struct {
	char *output;
	ToolOptions tools;
} given;

static const GOptionEntry options[] = {
	{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output,
	  "The archive: .tar.zst, .tar.gz, .tar.xz, .tar or .zip (default: the trace's name with .tar.zst)",
	  "FILE" },
	CLI_TOOL_ENTRIES(given.tools),
	G_OPTION_ENTRY_NULL,
};

static const CliSyntax syntax = {
	.operands = "TRACE",
	.summary =
	        "Writes one archive of a trace with its views, tours and the source files that it refers to.",
	.example = "tracedeck pack my-trace --source ~/src/my-driver -o bug-report.tar.zst",
	.options = options,
};

static void warn(const char *sentence)
{
	cli_warn("%s", sentence);
}

static bool has_offsets(const TraceFiles *files)
{
	for (unsigned i = 0; i < files->traces->len; i++)
		if (files->offsets_ns[i])
			return true;
	return false;
}

static bool open_archive(Outfile *output, const char *operand, const TraceFiles *files, const char *top,
                         GError **error)
{
	g_autofree char *name = given.output ? g_strdup(given.output) : g_strconcat(top, ".tar.zst", NULL);
	if (!given.output && g_file_test(name, G_FILE_TEST_EXISTS))
		return td_fail(error, TD_ERROR_USAGE, "%s exists already; name the archive with -o", name);
	return outfile_open(output, name, operand, files->folder, error);
}

static bool pack(int argc, char **argv, GError **error)
{
	g_auto(Tools) tools = { 0 };
	if (!cli_parse(&syntax, &argc, &argv, error) || !tools_open(&tools, &given.tools, error))
		return false;
	ReaderChoice reader;
	g_autoptr(TraceFiles) files = cli_find_trace(argc, argv, &reader, error);
	if (!files)
		return false;
	const char *top = g_ascii_isalnum(*files->name) ? files->name : "trace";
	g_auto(Outfile) output = { 0 };
	g_autoptr(Store) store = open_archive(&output, argv[argc - 1], files, top, error)
	                                 ? cli_index_trace(files, reader, error)
	                                 : NULL;
	if (!store)
		return false;

	if (has_offsets(files))
		warn("an archive does not keep --offset; whoever opens it must give that again");
	cli_progress("Gathering the source");
	const PackRequest request = { top,
		                      output.name,
		                      tools.views,
		                      tools.finder,
		                      (const char *const *)given.tools.dictionaries,
		                      outfile_show_progress,
		                      warn };
	if (!pack_write(store, &request, output.file, error) || !outfile_finish(&output, error))
		return false;
	cli_note_trace_contents();
	if (!given.output)
		puts(output.name);
	return true;
}

int cli_pack(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	return pack(argc, argv, &error) ? CLI_DONE : cli_fail(error);
}
