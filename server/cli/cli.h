/* What the subcommands share. Each takes its own name as argv[0] and returns the exit status. */
#pragma once

#include "base/error.h"

#include <jansson.h>

enum {
	CLI_DONE = 0,
	CLI_FAILED = 1,
	CLI_USAGE = 2,
};

typedef struct {
	const char *operands; /* for the usage line; "TRACE" among them brings the options of cli/trace.h */
	const char *summary;
	const char *example; /* a whole command line */
	const GOptionEntry *options;
} CliSyntax;

/* Takes the options out of argv, leaving argv[0] and the operands. Answers --help by itself. */
bool cli_parse(const CliSyntax *syntax, int *argc, char ***argv, GError **error);

/* The index of value in the NULL-terminated choices; 0 for a NULL value; -1 and a usage error otherwise. */
int cli_choice(const char *option, const char *value, const char *const *choices, GError **error);

/* cli_choice() for a --format of text or json. */
bool cli_wants_json(const char *format, bool *as_json, GError **error);

/* A line on standard output, with control characters made visible. */
void cli_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* On standard output, and all ASCII, so that no text can steer a terminal. layout has json_dumpf()'s flags.
 */
void cli_print_json(const json_t *value, size_t layout);

/* Prints the error and returns its exit status. */
int cli_fail(const GError *error);

/* These print a line on standard error, with control characters made visible. */
void cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
void cli_warn_each(const GPtrArray *sentences);
void cli_note(const char *sentence);
void cli_inform(const char *sentence); /* with nothing before it */

/* Rewrites one line of standard error if that is a terminal. NULL clears it. */
void cli_progress(const char *line);

int cli_cache(int argc, char **argv);
int cli_doctor(int argc, char **argv);
int cli_events(int argc, char **argv);
int cli_export(int argc, char **argv);
int cli_guest(int argc, char **argv);
int cli_info(int argc, char **argv);
int cli_mark(int argc, char **argv);
int cli_pack(int argc, char **argv);
int cli_probes(int argc, char **argv);
int cli_record(int argc, char **argv);
int cli_render(int argc, char **argv);
int cli_report(int argc, char **argv);
int cli_serve(int argc, char **argv);
int cli_source(int argc, char **argv);
int cli_view(int argc, char **argv);

/* Not for users: what tracedeck runs in its own child processes and in the guest. */
int cli_guest_init(int argc, char **argv);
int cli_read_worker(int argc, char **argv);
int cli_relay_worker(int argc, char **argv);
int cli_render_worker(int argc, char **argv);
