/* Everything that a guest needs, found or built before it boots, so that a mistake costs no boot. */
#pragma once

#include "recorder/vm/job.h"
#include "recorder/vm/kernel.h"
#include "recorder/vm/options.h"

typedef struct {
	const VmOptions *options;
	GuestKernel *kernel;
	GPtrArray *module_files;       /* in the order of loading, with those they depend on */
	GHashTable *module_parameters; /* by file */
	GPtrArray *own_modules;        /* the files among them that are not the kernel's */
} GuestPlan;

GuestPlan *guest_plan_new(const VmOptions *options, GError **error);
void guest_plan_free(GuestPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GuestPlan, guest_plan_free)

/* Fills a zeroed job, all but its recorder_module. */
bool guest_plan_job(const GuestPlan *plan, const char *const *argv, const char *const *writable, Job *job,
                    GError **error);
