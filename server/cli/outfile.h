/* A file that a subcommand makes from a trace. It appears whole, or not at all. */
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct {
	FILE *file;
	char *name;
	char *path, *draft_path; /* NULL for standard output, a pipe or a device */
} Outfile;

/* name may be "-". It must not lie in trace_folder, or be trace_operand. */
bool outfile_open(Outfile *output, const char *name, const char *trace_operand, const char *trace_folder,
                  GError **error);
bool outfile_finish(Outfile *output, GError **error);
void outfile_clear(Outfile *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outfile, outfile_clear)

/* On a terminal only. */
void outfile_show_progress(double fraction);
