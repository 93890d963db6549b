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

typedef struct {
	RelayEnd end;
	int status;
	bool raced_booting;
} Outcome;

static Outcome boot(const QemuSetup *setup, Job *job, bool with_input, GError **error)
{
	Outcome outcome = { .end = RELAY_FAILED };
	g_autoptr(Qemu) qemu = qemu_start(setup, error);
	if (!qemu)
		return outcome;
	int timeout_s = setup->kvm ? KVM_BOOT_TIMEOUT_S : EMULATED_BOOT_TIMEOUT_S;
	outcome.end = relay_run(qemu->port, job, with_input, timeout_s, &outcome.status, error);
	outcome.raced_booting = outcome.end == RELAY_UNBORN && qemu_lost_a_race(qemu);
	g_autofree char *oops = outcome.raced_booting ? NULL : qemu_find_oops(qemu);
	if (oops)
		setup->options->warn("%s", oops);
	if (outcome.end == RELAY_SILENT)
		td_fail(error, TD_ERROR_SYSTEM, "the guest did not boot within %d s; try another --vm-kernel",
		        timeout_s);
	else if (outcome.end == RELAY_UNBORN || outcome.end == RELAY_LOST)
		qemu_explain_end(qemu, error);
	return outcome;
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
	Outcome outcome = boot(&setup, job, with_input, error);
	if (kvm && outcome.end == RELAY_SILENT)
		plan->options->warn("KVM does not work here, so the guest is emulated; set "
		                    "TRACEDECK_ACCEL=tcg to skip the "
		                    "wait");
	/* The command has not begun in any of these cases. */
	if (outcome.raced_booting || (kvm && (outcome.end == RELAY_SILENT || outcome.end == RELAY_UNBORN))) {
		g_clear_error(error);
		setup.kvm = false;
		outcome = boot(&setup, job, with_input, error);
	}
	return outcome.end == RELAY_EXITED ? outcome.status : -1;
}
