#include "recorder/vm/vm.h"

#include "recorder/vm/boot.h"
#include "recorder/vm/kbuild.h"
#include "recorder/vm/plan.h"

int vm_run(const VmOptions *options, const char *const *argv, const char *const *writable, GError **error)
{
	g_autoptr(GuestPlan) plan = guest_plan_new(options, error);
	g_auto(Job) job = { 0 };
	if (!plan || !guest_plan_job(plan, argv, writable, &job, error))
		return -1;
	job.recorder_module = kbuild_recorder_module_for(plan->kernel->headers, error);
	return job.recorder_module ? guest_boot(plan, &job, true, error) : -1;
}

const char *vm_shell(void)
{
	const char *shell = g_getenv("SHELL");
	return shell && *shell ? shell : "/bin/sh";
}

int vm_run_tracedeck(const VmOptions *options, char *const *arguments, const char *output_folder,
                     GError **error)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_strv_builder_add(builder, GUEST_FOLDER "/bin/tracedeck");
	g_strv_builder_addv(builder, (const char **)arguments);
	if (options->shell && g_strv_contains((const char *const *)arguments, "--")) {
		td_fail(error, TD_ERROR_USAGE,
		        "--vm-shell is the command; leave out either it or what follows --");
		return -1;
	}
	if (options->shell)
		g_strv_builder_add_many(builder, "--", vm_shell(), "-i", NULL);
	g_auto(GStrv) argv = g_strv_builder_end(builder);
	return vm_run(options, (const char *const *)argv, (const char *[]){ output_folder, NULL }, error);
}
