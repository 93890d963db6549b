#include "base/paths.h"
#include "recorder/vm/boot.h"
#include "recorder/vm/cached.h"
#include "recorder/vm/plan.h"
#include "recorder/vm/tool.h"
#include "recorder/vm/vm.h"

#include <unistd.h>

/* Gathered in memory and copied in one go. The files report no size, which cp copes with and tar does not. */
static const char script[] =
        "set -e; cd /; mkdir /run/snapshot\n"
        "for file in proc/kallsyms proc/modules proc/sys/kernel/osrelease sys/kernel/btf/* "
        "sys/kernel/debug/kprobes/blacklist sys/kernel/tracing/available_events; do\n"
        "	if [ -e \"$file\" ]; then echo \"$file\"; fi\n"
        "done | xargs cp --parents --no-preserve=mode -t /run/snapshot\n"
        "tar -C /run/snapshot -cf \"$1/snapshot.tar\" .\n";

static bool make_link(const char *target, const char *folder, const char *name, GError **error)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);
	return paths_link(target, path, error);
}

static bool link_modules(const GuestPlan *plan, const Job *job, const char *folder, GError **error)
{
	g_autofree char *modules = g_build_filename(folder, "lib/modules", NULL);
	g_autofree char *extra = g_build_filename(modules, "extra", NULL);
	for (guint i = 0; i < plan->own_modules->len; i++) {
		g_autofree char *name = g_path_get_basename(plan->own_modules->pdata[i]);
		if (!make_link(plan->own_modules->pdata[i], extra, name, error))
			return false;
	}
	return make_link(job->modules_folder, modules, plan->kernel->release, error);
}

static bool fill_snapshot(const char *folder, const void *data, GError **error)
{
	const GuestPlan *plan = data;
	tool_announce("asking Linux %s for its symbols and types, once", plan->kernel->release);
	g_auto(Job) job = { .recorder_module = g_strdup("") };
	const char *argv[] = { "/bin/sh", "-c", script, "sh", folder, NULL };
	if (!guest_plan_job(plan, argv, (const char *[]){ folder, NULL }, &job, error))
		return false;
	int status = guest_boot(plan, &job, false, error);
	if (status != 0)
		return status > 0 &&
		       td_fail(error, TD_ERROR_SYSTEM,
		               "reading the guest's symbols ended with status %d; try again", status);

	g_autofree char *archive = g_build_filename(folder, "snapshot.tar", NULL);
	g_autofree char *done =
	        tool_run(folder, (const char *[]){ "tar", "-xof", "snapshot.tar", NULL }, error);
	unlink(archive);
	return done && link_modules(plan, &job, folder, error);
}

char *vm_kernel_snapshot(const VmOptions *options, GError **error)
{
	VmOptions software = {
		.enabled = true, .kernel = options->kernel, .modules = options->modules, .warn = options->warn
	};
	g_autoptr(GuestPlan) plan = guest_plan_new(&software, error);
	if (!plan)
		return NULL;
	g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
	g_checksum_update(checksum, (const guchar *)script, -1);
	cached_add_stamp(checksum, plan->kernel->image);
	for (guint i = 0; i < plan->module_files->len; i++)
		cached_add_stamp(checksum, plan->module_files->pdata[i]);
	g_autofree char *key = cached_name(checksum);
	return cached_folder("kernel-snapshots", key, fill_snapshot, plan, error);
}
