/* From probe sets, probe files and function names to what the module attaches and the metadata declares. */
#pragma once

#include "recorder/spec/kernel_files.h"
#include "recorder/spec/plan_point.h"

typedef struct Plan Plan;

/* files may be NULL. Reads nothing yet. One thread at a time uses a Plan. */
Plan *plan_new(const KernelFiles *files);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Gives <user-caller/> to every function and system call event that is added from now on. */
void plan_want_user_callers(Plan *plan);

/* A ready set by name ("default" when the user names no probes), or a probe file. A repeat adds nothing. */
bool plan_add_probes(Plan *plan, const char *set_or_file, GError **error);

/* --function: [MODULE:]NAME[@FILE][+OFFSET] with * and ? in NAME, or FILE.c:LINE. */
bool plan_add_function(Plan *plan, const char *name, GError **error);

/* For a call graph: the same, but the events hold no parameters. */
bool plan_add_calls(Plan *plan, const char *pattern, GError **error);

/* These belong to the plan. A function or tracepoint may have several points; a system call has one. */
const GPtrArray *plan_points(const Plan *plan);   /* PlanPoint */
const GPtrArray *plan_warnings(const Plan *plan); /* sentences */

/* The text of dictionary/probes.xml. The caller frees it. */
char *plan_dictionary(const Plan *plan);
