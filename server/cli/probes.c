#include "cli/cli.h"
#include "recorder/spec/plan.h"

#include "base/cleanup.h"
#include "base/text.h"
#include "recorder/spec/listing.h"
#include "recorder/spec/starter.h"
#include "recorder/vm/vm.h"

typedef struct {
	VmOptions vm;
	char **debug_paths;
	char **sources;
	char *format;
	char *output;
	char *root;
	bool as_json;
} Options;

static void options_clear(Options *options)
{
	vm_options_clear(&options->vm);
	g_strfreev(options->debug_paths);
	g_strfreev(options->sources);
	g_free(options->format);
	g_free(options->output);
	g_free(options->root);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static KernelFiles kernel_files(const Options *options)
{
	return (KernelFiles){ .root = options->root,
		              .debug_paths = (const char *const *)options->debug_paths };
}

static void print_rows(const GArray *rows, bool as_json)
{
	g_autoptr(json_t) list = json_array();
	for (guint i = 0; i < rows->len; i++) {
		const ListingRow *row = &g_array_index(rows, ListingRow, i);
		bool is_set = g_str_equal(row->kind, "set");
		const char *colon = strchr(row->name, ':');
		if (as_json)
			json_array_append_new(list, json_pack("{ss so so}", "kind", row->kind, "name",
			                                      text_to_json(row->name),
			                                      is_set ? "description" : "prototype",
			                                      text_to_json(row->text)));
		else if (is_set)
			cli_print("%-10s  %-13s  %s", row->kind, row->name, row->text);
		else if (colon)
			cli_print("%-10s  %s [%.*s]", row->kind, row->text, (int)(colon - row->name),
			          row->name);
		else
			cli_print("%-10s  %s", row->kind, row->text);
	}
	if (as_json)
		cli_print_json(list, JSON_INDENT(2));
}

static bool list(const Options *options, char **operands, GError **error)
{
	KernelFiles files = kernel_files(options);
	g_autoptr(Kernel) kernel = kernel_new(&files);
	g_autoptr(GArray) rows = listing_find(kernel, operands[0], error);
	if (rows)
		print_rows(rows, options->as_json);
	return rows != NULL;
}

static void print_events(const Plan *plan, bool as_json)
{
	const GPtrArray *points = plan_points(plan);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(json_t) names = json_array();
	for (guint i = 0; i < points->len; i++) {
		const GPtrArray *events = ((const PlanPoint *)points->pdata[i])->events;
		for (guint j = 0; j < events->len; j++) {
			char *name = ((const PlanEvent *)events->pdata[j])->name;
			if (!g_hash_table_add(seen, name))
				continue;
			json_array_append_new(names, text_to_json(name));
			if (!as_json)
				puts(name);
		}
	}
	g_autoptr(json_t) answer = json_pack("{sO}", "events", names);
	if (as_json)
		cli_print_json(answer, JSON_INDENT(2));
}

static bool check(const Options *options, char **operands, GError **error)
{
	KernelFiles files = kernel_files(options);
	g_autoptr(Plan) plan = plan_new(&files);
	for (; *operands; operands++)
		if (!plan_add_probes(plan, *operands, error))
			return false;
	cli_warn_each(plan_warnings(plan));
	print_events(plan, options->as_json);
	return true;
}

static bool save_new_file(const char *path, const char *text, GError **error)
{
	g_autoptr(FILE) file = fopen(path, "wxe");
	if (!file && errno == EEXIST)
		return td_fail(error, TD_ERROR_INPUT, "%s exists already; remove it, or choose another name",
		               path);
	return (file && fputs(text, file) >= 0 && fflush(file) == 0) ||
	       td_fail_errno(error, "cannot write %s", path);
}

static bool create(const Options *options, char **operands, GError **error)
{
	KernelFiles files = kernel_files(options);
	g_autoptr(Kernel) kernel = kernel_new(&files);
	g_autoptr(SourceFinder) finder = source_finder_new((const char *const *)options->sources, error);
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	cli_progress("Looking for the source...");
	g_autofree char *text = finder ? starter_write(kernel, finder, operands, warnings, error) : NULL;
	cli_progress(NULL);
	if (!text)
		return false;
	cli_warn_each(warnings);
	if (options->output)
		return save_new_file(options->output, text, error);
	fputs(text, stdout);
	return true;
}

typedef struct {
	const char *name;
	bool (*run)(const Options *options, char **operands, GError **error);
	int fewest;
	int most;
	const char *usage;
} Action;

static const Action *choose_action(int argc, char **argv, GError **error)
{
	static const Action actions[] = {
		{ "list", list, 0, 1, "at most one PATTERN; quote it so that the shell leaves it alone" },
		{ "check", check, 1, G_MAXINT, "a probe file or the name of a set" },
		{ "new", create, 1, G_MAXINT, "the name of a function" },
	};
	for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(actions); i++) {
		if (!g_str_equal(argv[1], actions[i].name))
			continue;
		if (argc - 2 >= actions[i].fewest && argc - 2 <= actions[i].most)
			return &actions[i];
		td_fail(error, TD_ERROR_USAGE, "'probes %s' takes %s", actions[i].name, actions[i].usage);
		return NULL;
	}
	td_fail(error, TD_ERROR_USAGE, "probes needs list, check or new; see 'tracedeck probes --help'");
	return NULL;
}

static bool settle_options(Options *options, const Action *action, GError **error)
{
	if (!cli_wants_json(options->format, &options->as_json, error) ||
	    !vm_options_check(&options->vm, error))
		return false;
	if (action->run == create ? options->format != NULL : options->output || options->sources)
		return td_fail(error, TD_ERROR_USAGE, "'probes %s' does not take %s; leave it out",
		               action->name,
		               action->run == create ? "--format"
		               : options->output     ? "-o"
		                                     : "--source");
	if (!vm_wanted(&options->vm))
		return true;
	options->root = vm_kernel_snapshot(&options->vm, error);
	return options->root != NULL;
}

int cli_probes(int argc, char **argv)
{
	g_auto(Options) options = { .vm.warn = cli_warn };
	const GOptionEntry entries[] = {
		VM_KERNEL_OPTIONS(&options.vm),
		{ "debug-info", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.debug_paths,
		  "A vmlinux or .ko file with DWARF, or a folder of them", "PATH" },
		{ "format", 0, 0, G_OPTION_ARG_STRING, &options.format, "For list and check: text or json",
		  "FORMAT" },
		{ "source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.sources,
		  "For new: the kernel's or a module's source", "DIR|ARCHIVE" },
		{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, "For new: the file to create",
		  "FILE" },
		{ 0 },
	};
	const CliSyntax syntax = {
		.operands = "list [PATTERN] | check FILE... | new FUNCTION...",
		.summary = "list   Shows the ready sets, or what can be probed under names that match\n"
		           "check  Compiles probe files for the kernel, and names their events\n"
		           "new    Writes a probe file for functions or tracepoints, ready to edit",
		.example = "tracedeck probes new --vm do_dup2 -o dup.xml",
		.options = entries,
	};
	g_autoptr(GError) error = NULL;
	const Action *action =
	        cli_parse(&syntax, &argc, &argv, &error) ? choose_action(argc, argv, &error) : NULL;
	if (!action || !settle_options(&options, action, &error) || !action->run(&options, argv + 2, &error))
		return cli_fail(error);
	return CLI_DONE;
}
