#include "recorder/vm/boot.h"

#include "base/cleanup.h"
#include "recorder/vm/arch.h"
#include "recorder/vm/initramfs.h"
#include "recorder/vm/qemu.h"
#include "recorder/vm/relay.h"
#include "recorder/vm/tool.h"

enum {
	KVM_BOOT_TIMEOUT_S = 20,
	EMULATED_BOOT_TIMEOUT_S = 300
};

static RelayEnd boot(const QemuSetup *setup, Job *job, bool with_input, int *status, GError **error)
{
	g_autoptr(Qemu) qemu = qemu_start(setup, error);
	if (!qemu)
		return RELAY_FAILED;
	int timeout_s = setup->kvm ? KVM_BOOT_TIMEOUT_S : EMULATED_BOOT_TIMEOUT_S;
	RelayEnd end = relay_run(qemu->port, job, with_input, timeout_s, status, error);
	g_autofree char *oops = qemu_find_oops(qemu);
	if (oops)
		setup->options->warn("%s", oops);
	if (end == RELAY_SILENT)
		td_fail(error, TD_ERROR_SYSTEM, "the guest did not boot within %d s; try another --vm-kernel",
		        timeout_s);
	else if (end == RELAY_UNBORN || end == RELAY_LOST)
		qemu_explain_end(qemu, error);
	return end;
}

int guest_boot(const GuestPlan *plan, Job *job, bool with_input, GError **error)
{
	g_autofree char *self = g_file_read_link("/proc/self/exe", error);
	g_autofree char *qemu = self ? tool_find(ARCH_QEMU, ARCH_QEMU_PACKAGE, error) : NULL;
	g_auto(Fd) initramfs = qemu ? initramfs_create(plan->kernel, self, error) : -1;
	if (initramfs < 0)
		return -1;
	bool kvm = g_strcmp0(g_getenv("TRACEDECK_ACCEL"), "tcg") != 0 && access("/dev/kvm", R_OK | W_OK) == 0;
	QemuSetup setup = { plan->options, plan->kernel, qemu, job->writable, initramfs, kvm };
	int status = -1;
	RelayEnd end = boot(&setup, job, with_input, &status, error);
	if (kvm && end == RELAY_SILENT)
		plan->options->warn(
		        "KVM does not work here, so the guest is emulated; set TRACEDECK_ACCEL=tcg "
		        "to skip the wait");
	/* The command has not begun in either case. */
	if (kvm && (end == RELAY_SILENT || end == RELAY_UNBORN)) {
		g_clear_error(error);
		setup.kvm = false;
		end = boot(&setup, job, with_input, &status, error);
	}
	return end == RELAY_EXITED ? status : -1;
}
