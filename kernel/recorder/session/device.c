#include "recorder/session/device.h"

#include "base/cleanup.h"
#include "recorder/session/host.h"
#include "recorder/vm/job.h"
#include "recorder/vm/kbuild.h"
#include "recorder/vm/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>

#define DEVICE_PATH "/dev/tracedeck"

bool device_check_user(GError **error)
{
	if (geteuid() == 0)
		return true;
	return td_fail(
	        error, TD_ERROR_SYSTEM,
	        "recording the running kernel needs root; use sudo, or add --vm to record in a throwaway "
	        "guest");
}

static bool explain_load_failure(const char *path, int cause, GError **error)
{
	if (cause == EKEYREJECTED || cause == ENOKEY || (cause == EPERM && host_lockdown() != LOCKDOWN_NONE))
		return td_fail(
		        error, TD_ERROR_SYSTEM,
		        "the kernel is locked down (Secure Boot) and takes only signed modules; sign %s with "
		        "a key enrolled by mokutil, turn Secure Boot off, or add --vm",
		        path);
	if (cause == EPERM || cause == ENOSYS)
		return td_fail(error, TD_ERROR_SYSTEM,
		               "this system does not let even root load modules (a container, or "
		               "kernel.modules_disabled); record on the host, or add --vm");
	return td_fail(error, TD_ERROR_SYSTEM,
	               "the kernel refused the module %s (%s); see dmesg, or add --vm", path,
	               g_strerror(cause));
}

/* A guest has the one that was built before its boot. */
static char *find_module(GError **error)
{
	if (g_file_test(GUEST_RECORDER_MODULE, G_FILE_TEST_EXISTS))
		return g_strdup(GUEST_RECORDER_MODULE);
	g_autofree char *headers = host_headers(error);
	return headers ? kbuild_trusted_recorder_module(headers, error) : NULL;
}

static bool load_dkms_module(Device *device, GError **error)
{
	g_autofree char *modprobe = tool_find("modprobe", "kmod", error);
	if (!modprobe)
		return false;
	g_autoptr(GError) cause = NULL;
	g_autofree char *said = tool_run(NULL, (const char *[]){ modprobe, "tracedeck", NULL }, &cause);
	device->loaded_by_us = said != NULL;
	return said ||
	       td_fail(error, TD_ERROR_SYSTEM,
	               "cannot load the module that DKMS installed (%s); run 'tracedeck doctor', or add --vm",
	               cause->message);
}

static bool load_module(Device *device, GError **error)
{
	if (host_has_dkms_module())
		return load_dkms_module(device, error);
	g_autofree char *path = find_module(error);
	if (!path)
		return false;
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return td_fail_errno(error, "cannot read %s", path);
	device->loaded_by_us = syscall(SYS_finit_module, fd, "", 0) == 0;
	return device->loaded_by_us || errno == EEXIST || explain_load_failure(path, errno, error);
}

static bool explain_open_failure(int cause, GError **error)
{
	if (cause == EBUSY)
		return td_fail(
		        error, TD_ERROR_SYSTEM,
		        "another recording is running; wait for it, or end it with 'tracedeck record control "
		        "stop'");
	if (cause == EPERM && host_lockdown() == LOCKDOWN_CONFIDENTIALITY)
		return td_fail(
		        error, TD_ERROR_SYSTEM,
		        "the kernel is locked down for confidentiality, which forbids probes; boot with "
		        "lockdown=integrity, or add --vm");
	return td_fail(error, TD_ERROR_SYSTEM,
	               "cannot open " DEVICE_PATH " (%s); record as root outside any container, or add --vm",
	               g_strerror(cause));
}

Device *device_open(GError **error)
{
	g_autoptr(Device) device = g_new(Device, 1);
	*device = (Device){ .fd = -1 };
	if (!g_file_test(DEVICE_PATH, G_FILE_TEST_EXISTS) && !load_module(device, error))
		return NULL;
	device->fd = open(DEVICE_PATH, O_RDWR | O_CLOEXEC);
	if (device->fd < 0) {
		explain_open_failure(errno, error);
		return NULL;
	}
	return g_steal_pointer(&device);
}

void device_hang_up(Device *device)
{
	if (!device || device->fd < 0)
		return;
	close(device->fd);
	device->fd = -1;
}

void device_close(Device *device)
{
	if (!device)
		return;
	device_hang_up(device);
	if (device->loaded_by_us)
		syscall(SYS_delete_module, "tracedeck", O_NONBLOCK);
	g_free(device);
}

bool device_setup(Device *device, struct td_setup *setup, GError **error)
{
	setup->version = TD_ABI_VERSION;
	if (ioctl(device->fd, TD_SETUP, setup) == 0)
		return true;
	if (errno == ENOMEM)
		return td_fail(error, TD_ERROR_LIMIT,
		               "the buffers would take over half of the free memory; choose a smaller "
		               "--buffer-size");
	if (errno == EPROTO || errno == ENOTTY || errno == ENXIO)
		return td_fail(
		        error, TD_ERROR_SYSTEM,
		        "the loaded module is from another version of tracedeck; run 'rmmod tracedeck'");
	return td_fail_errno(error, "the module cannot set up a recording");
}

bool device_follow(Device *device, int pid, bool followed, GError **error)
{
	struct td_follow request = { .pid = pid, .followed = followed };
	if (ioctl(device->fd, TD_FOLLOW, &request) == 0)
		return true;
	if (errno == EDEADLK)
		return td_fail(error, TD_ERROR_USAGE,
		               "process %d is the recorder, which never records itself", pid);
	return td_fail(error, TD_ERROR_NOT_FOUND, "there is no process %d; 'ps -e' lists them", pid);
}

void device_must(Device *device, unsigned long request, unsigned long argument)
{
	if (ioctl(device->fd, request, argument) != 0)
		g_error("the module refused request %lu: %s", _IOC_NR(request), g_strerror(errno));
}
