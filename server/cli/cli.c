#include "cli/cli.h"

#include "base/text.h"
#include "cli/trace.h"

#include <stdio.h>
#include <unistd.h>

bool cli_parse(const CliSyntax *syntax, int *argc, char ***argv, GError **error)
{
	g_autofree char *command = g_strconcat("tracedeck ", (*argv)[0], NULL);
	g_autofree char *example = g_strdup_printf("Example:\n  %s\n", syntax->example);
	g_autoptr(GOptionContext) context = g_option_context_new(syntax->operands);
	g_set_prgname(command);
	g_option_context_set_summary(context, syntax->summary);
	g_option_context_set_description(context, example);
	if (syntax->options)
		g_option_context_add_main_entries(context, syntax->options, NULL);
	if (strstr(syntax->operands, "TRACE"))
		g_option_context_add_main_entries(context, cli_trace_entries, NULL);

	g_autoptr(GError) cause = NULL;
	if (g_option_context_parse(context, argc, argv, &cause))
		return true;
	return td_fail(error, TD_ERROR_USAGE, "%s; see '%s --help'", cause->message, command);
}

int cli_choice(const char *option, const char *value, const char *const *choices, GError **error)
{
	for (int i = 0; choices[i]; i++)
		if (!value || g_str_equal(value, choices[i]))
			return i;
	g_autofree char *list = g_strjoinv(", ", (char **)choices);
	td_fail(error, TD_ERROR_USAGE, "%s does not take '%s'; choose one of %s", option, value, list);
	return -1;
}

bool cli_wants_json(const char *format, bool *as_json, GError **error)
{
	int choice = cli_choice("--format", format, (const char *const[]){ "text", "json", NULL }, error);
	*as_json = choice == 1;
	return choice >= 0;
}

void cli_print(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_autoptr(GString) line = text_append_visible(g_string_new(NULL), text);
	puts(line->str);
}

void cli_print_json(const json_t *value, size_t layout)
{
	json_dumpf(value, stdout, layout | JSON_ENSURE_ASCII);
	putchar('\n');
}

static void print_message(const char *prefix, const char *message)
{
	g_autoptr(GString) line = g_string_new(prefix);
	text_append_visible(line, message);
	cli_progress(NULL);
	fprintf(stderr, "%s\n", line->str);
}

int cli_fail(const GError *error)
{
	print_message("tracedeck: ", error->message);
	return g_error_matches(error, TD_ERROR, TD_ERROR_USAGE) ? CLI_USAGE : CLI_FAILED;
}

void cli_inform(const char *sentence)
{
	print_message("", sentence);
}

void cli_note(const char *sentence)
{
	print_message("tracedeck: note: ", sentence);
}

void cli_warn_each(const GPtrArray *sentences)
{
	for (guint i = 0; i < sentences->len; i++)
		cli_warn("%s", (const char *)sentences->pdata[i]);
}

void cli_warn(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	print_message("tracedeck: warning: ", message);
}

void cli_progress(const char *line)
{
	static bool shown;
	if (!isatty(STDERR_FILENO) || (!line && !shown))
		return;
	g_autoptr(GString) out = g_string_new("\r\033[K");
	if (line)
		text_append_visible(out, line);
	fputs(out->str, stderr);
	shown = line != NULL;
}
