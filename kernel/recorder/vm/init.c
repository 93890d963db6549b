#include "recorder/vm/init.h"

#include "base/cleanup.h"
#include "base/fd.h"

#include <fcntl.h>
#include <glob.h>
#include <net/if.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>

#define HOST_NAME "tracedeck-guest"

enum {
	PORT_TRIES = 3000,
	PORT_PAUSE_US = 10000
};

/* The port appears a moment after its driver is loaded. */
static int open_port(GError **error)
{
	for (int i = 0; i < PORT_TRIES; i++, g_usleep(PORT_PAUSE_US)) {
		glob_t found;
		int port = glob("/dev/vport*p1", 0, NULL, &found) == 0
		                   ? open(found.gl_pathv[0], O_RDWR | O_CLOEXEC)
		                   : -1;
		globfree(&found);
		if (port >= 0)
			return port;
	}
	td_fail(error, TD_ERROR_SYSTEM, "the guest has no virtio port");
	return -1;
}

static void raise_loopback(void)
{
	g_auto(Fd) fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	ioctl(fd, SIOCSIFFLAGS, &(struct ifreq){ .ifr_name = "lo", .ifr_flags = IFF_UP });
}

static void set(const char *path, const char *value)
{
	g_auto(Fd) fd = open(path, O_WRONLY | O_CLOEXEC);
	fd_write_all(fd, value, strlen(value));
}

static void start_other_cpus(void)
{
	glob_t found;
	glob("/sys/devices/system/cpu/cpu[1-9]*/online", 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++)
		set(found.gl_pathv[i], "1");
	globfree(&found);
}

static int run_job(int port, const Job *job, GError **error)
{
	int64_t time_us = job->settings.time_us;
	settimeofday(&(struct timeval){ time_us / G_USEC_PER_SEC, time_us % G_USEC_PER_SEC }, NULL);
	G_GNUC_UNUSED int named = sethostname(HOST_NAME, strlen(HOST_NAME));
	raise_loopback();
	g_setenv("PATH", g_environ_getenv(job->environment, "PATH"), true);
	if (!init_mount_job_folders(job, error) || !init_load_modules(job, error))
		return -1;
	umask(job->settings.umask);
	return init_run_command(port, job, error);
}

void init_run(GError **error)
{
	if (getpid() != 1 || !g_getenv(GUEST_INIT_VARIABLE)) {
		td_fail(error, TD_ERROR_USAGE,
		        "guest-init is the guest's first process; use 'tracedeck guest'");
		return;
	}
	g_auto(Fd) port = init_mount_kernel_folders(error) ? open_port(error) : -1;
	if (port < 0)
		return;
	start_other_cpus();
	g_auto(Job) job = { 0 };
	if (frame_send(port, FRAME_BOOTED, 0, NULL, 0) && job_receive(port, &job)) {
		g_autoptr(GError) cause = NULL;
		int status = run_job(port, &job, &cause);
		sync();
		if (cause)
			frame_send(port, FRAME_FAILED, 0, cause->message, strlen(cause->message));
		else
			frame_send(port, FRAME_EXITED, status, NULL, 0);
		/* The host ends QEMU once it has read everything. */
		for (;;)
			pause();
	}
	td_fail(error, TD_ERROR_SYSTEM, "the host has gone");
}
