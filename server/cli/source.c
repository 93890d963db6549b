#include "source/source.h"

#include "base/cleanup.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/trace.h"
#include "source/span.h"

#define LINES_BEFORE 4
#define LINES_AFTER 4
#define MAX_BODY_LINES 60

static void append_place(GString *out, const json_t *place)
{
	const char *function = json_get_text(place, "function");
	g_autofree char *line =
	        g_strdup_printf("%s:%lld%s%s", json_get_text(place, "file"), json_get_integer(place, "line"),
	                        function ? " in " : "", function ? function : "");
	text_append_visible(out, line);
	g_string_append_c(out, '\n');
}

/* Tabs become spaces here, since the margin would shift the terminal's own stops. */
static void append_code(GString *out, Span line)
{
	size_t start = out->len;
	line.end -= span_ends(line, "\r");
	for (const char *tab; (tab = span_find(line, "\t")); line.at = tab + 1) {
		text_append_terminal(out, line.at, tab - line.at);
		g_string_append_printf(out, "%*s", (int)(8 - g_utf8_strlen(out->str + start, -1) % 8), "");
	}
	text_append_terminal(out, line.at, span_length(line));
	g_string_append_c(out, '\n');
}

static void print_text(const json_t *answer)
{
	g_autoptr(GString) out = g_string_new(NULL);
	append_place(out, answer);
	json_int_t line = json_get_integer(answer, "line");
	json_int_t last =
	        CLAMP(json_get_integer(answer, "end_line"), line + LINES_AFTER, line + MAX_BODY_LINES);
	Span rest = span_of(json_get_text(answer, "text"));
	for (json_int_t number = 1; number <= last && span_length(rest); number++) {
		Span code = span_take_line(&rest);
		if (number < line - LINES_BEFORE)
			continue;
		g_string_append_printf(out, "%c%6lld  ", number == line ? '>' : ' ', number);
		append_code(out, code);
	}
	size_t i;
	const json_t *item, *candidates = json_object_get(answer, "candidates");
	if (json_array_size(candidates) > 1) {
		g_string_append(out, "\nChoose with --candidate:\n");
		json_array_foreach(candidates, i, item) {
			g_string_append_printf(out, "%7zu  ", i);
			append_place(out, item);
		}
	}
	if (json_array_size(json_object_get(answer, "parts")) > 1 &&
	    g_str_equal(json_get_text(answer, "part"), "kernel"))
		g_string_append(out, "\n--part user shows the line of the program that led here.\n");
	fputs(out->str, stdout);
	json_array_foreach(json_object_get(answer, "notes"), i, item)
		cli_warn("%s", json_string_value(item));
}

static json_t *find_with_progress(SourceFinder *finder, const Store *store, const Event *event,
                                  SourceRequest request, GError **error)
{
	for (;;) {
		g_autoptr(json_t) answer = source_find(finder, store, event, request, error);
		if (!source_is_pending(answer)) {
			cli_progress(NULL);
			return g_steal_pointer(&answer);
		}
		g_autofree char *line =
		        g_strdup_printf("%s %.0f%%", json_get_text(answer, "message"),
		                        100 * json_number_value(json_object_get(answer, "progress")));
		cli_progress(line);
	}
}

static struct {
	char *event, *format, *part;
	char **sources;
	int candidate;
} given;

static const GOptionEntry options[] = {
	{ "event", 0, 0, G_OPTION_ARG_STRING, &given.event, "The event, by its rank", "RANK" },
	{ "source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.sources,
	  "Look in this tree or archive first; may be repeated", "DIR|ARCHIVE" },
	{ "part", 0, 0, G_OPTION_ARG_STRING, &given.part,
	  "The kernel's line, or that of the program that led there", "kernel|user" },
	{ "candidate", 0, 0, G_OPTION_ARG_INT, &given.candidate,
	  "Which of several places to show (0 is the likeliest)", "N" },
	{ "format", 0, 0, G_OPTION_ARG_STRING, &given.format, "An excerpt, or the whole file as JSON",
	  "text|json" },
	G_OPTION_ENTRY_NULL,
};

static const CliSyntax syntax = {
	.operands = "TRACE",
	.summary = "Shows the source line that an event comes from.",
	.example = "tracedeck source samples/lttng-pipeline --event 7502",
	.options = options,
};

static bool run(int argc, char **argv, GError **error)
{
	bool as_json;
	if (!cli_parse(&syntax, &argc, &argv, error) || !cli_wants_json(given.format, &as_json, error) ||
	    cli_choice("--part", given.part, (const char *const[]){ "kernel", "user", NULL }, error) < 0)
		return false;
	if (given.candidate < 0)
		return td_fail(error, TD_ERROR_USAGE, "--candidate counts from 0");
	g_autoptr(SourceFinder) finder = source_finder_new((const char *const *)given.sources, error);
	g_autoptr(Store) store = finder ? cli_open_trace(argc, argv, error) : NULL;
	Event event;
	if (!store || !cli_pick_event(store, given.event, &event, error))
		return false;
	SourceRequest request = { .part = given.part, .candidate = given.candidate };
	g_autoptr(json_t) answer = find_with_progress(finder, store, &event, request, error);
	if (answer && as_json)
		cli_print_json(answer, JSON_COMPACT);
	else if (answer)
		print_text(answer);
	return answer;
}

int cli_source(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	return run(argc, argv, &error) ? CLI_DONE : cli_fail(error);
}
