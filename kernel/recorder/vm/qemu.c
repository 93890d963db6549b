#include "recorder/vm/qemu.h"

#include "base/cleanup.h"
#include "base/paths.h"
#include "recorder/vm/arch.h"
#include "recorder/vm/tool.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum {
	DEFAULT_CPUS = 2,
	DEFAULT_MEMORY_MB = 1024,
	MAX_LOG_BYTES = 1 << 20
};

/* The descriptors that QEMU inherits. */
enum {
	PORT_FD = 3,
	CONSOLE_FD,
	INITRAMFS_FD
};

G_GNUC_PRINTF(3, 4) static void add(GStrvBuilder *argv, const char *option, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *value = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_strv_builder_add_many(argv, option, value, NULL);
}

static char *escape_commas(const char *text)
{
	GString *escaped = g_string_new(text);
	g_string_replace(escaped, ",", ",,", 0);
	return g_string_free(escaped, false);
}

static bool is_usb_controller(const char *device)
{
	return g_regex_match_simple("^[^,]*[eoux]hci", device, 0, 0) && !g_str_has_prefix(device, "sdhci");
}

unsigned qemu_count_usb_devices(char *const *devices)
{
	unsigned count = 0;
	for (; devices && *devices; devices++)
		count += g_str_has_prefix(*devices, "usb-") && !is_usb_controller(*devices);
	return count;
}

static void add_devices(GStrvBuilder *argv, char *const *devices)
{
	bool has_controller = false;
	for (char *const *device = devices; device && *device; device++)
		has_controller |= is_usb_controller(*device);
	if (!has_controller && qemu_count_usb_devices(devices))
		add(argv, "-device", "piix3-usb-uhci");
	for (; devices && *devices; devices++)
		add(argv, "-device", "%s", *devices);
}

static void add_share(GStrvBuilder *argv, const char *tag, const char *folder, const char *extra)
{
	g_autofree char *path = escape_commas(folder);
	add(argv, "-fsdev", "local,id=%s,path=%s,security_model=none,multidevs=remap%s", tag, path, extra);
	add(argv, "-device", "virtio-9p-pci,fsdev=%s,mount_tag=%s", tag, tag);
}

static void add_machine(GStrvBuilder *argv, const QemuSetup *setup)
{
	const VmOptions *options = setup->options;
	g_strv_builder_add_many(argv, "-nodefaults", "-no-user-config", "-no-reboot", "-display", "none",
	                        "-nic", "none", NULL);
	add(argv, "-machine", ARCH_MACHINE);
	/*
	 * With a thread for each CPU, QEMU may keep the translation of code that another CPU has just
	 * changed. Every probe is patched in by way of a breakpoint, and a stale one traps for ever.
	 */
	add(argv, "-accel", "%s", setup->kvm ? "kvm" : "tcg,thread=single");
	add(argv, "-cpu", "%s", setup->kvm ? "host" : ARCH_EMULATED_CPU);
	add(argv, "-smp", "%d", options->cpus ? options->cpus : DEFAULT_CPUS);
	add(argv, "-m", "%d", options->memory_mb ? options->memory_mb : DEFAULT_MEMORY_MB);

	g_autofree char *emulation = setup->kvm ? g_strdup("") : arch_emulation_parameters();
	add(argv, "-kernel", "%s", setup->kernel->image);
	add(argv, "-initrd", "/proc/self/fd/%d", INITRAMFS_FD);
	/* The first process starts the other CPUs. Emulated CPUs that wait for each other make a boot slow.
	 */
	add(argv, "-append", ARCH_PARAMETERS " loglevel=5 panic=-1 cryptomgr.notests maxcpus=1 %s",
	    emulation);
}

static GStrv command_line(const QemuSetup *setup)
{
	g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
	g_strv_builder_add(argv, setup->program);
	add_machine(argv, setup);
	add(argv, "-chardev", "file,id=console,path=/proc/self/fd/%d", CONSOLE_FD);
	add(argv, "-serial", "chardev:console");
	add(argv, "-chardev", "socket,id=port,fd=%d", PORT_FD);
	add(argv, "-device", "virtio-serial-pci,max_ports=2");
	add(argv, "-device", "virtserialport,chardev=port,nr=1");
	add_share(argv, "host", "/", ",readonly=on");
	for (unsigned i = 0; setup->writable[i]; i++) {
		g_autofree char *tag = g_strdup_printf(GUEST_WRITABLE_TAG, i);
		add_share(argv, tag, setup->writable[i], "");
	}
	add_devices(argv, setup->options->devices);
	if (setup->options->qmp) {
		g_autofree char *path = escape_commas(setup->options->qmp);
		add(argv, "-chardev", "socket,id=qmp,path=%s,server=on,wait=off", path);
		add(argv, "-mon", "chardev=qmp,mode=control");
	}
	return g_strv_builder_end(argv);
}

/* Ctrl-C is for the guest's command, so QEMU leaves our process group. SIGTERM lets it remove its
 * socket. */
static void detach(void *parent)
{
	setpgid(0, 0);
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	if (getppid() != GPOINTER_TO_INT(parent))
		_exit(1);
}

Qemu *qemu_start(const QemuSetup *setup, GError **error)
{
	int ends[2] = { -1, -1 };
	(void)socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
	g_auto(Fd) far_end = ends[1];
	g_autoptr(Qemu) qemu = g_new0(Qemu, 1);
	qemu->port = ends[0];
	qemu->console = memfd_create("console", MFD_CLOEXEC);
	qemu->messages = memfd_create("messages", MFD_CLOEXEC);
	if (qemu->port < 0 || qemu->console < 0 || qemu->messages < 0) {
		td_fail_errno(error, "cannot connect to the guest");
		return NULL;
	}
	g_auto(GStrv) argv = command_line(setup);
	const int ours[] = { far_end, qemu->console, setup->initramfs };
	const int theirs[] = { PORT_FD, CONSOLE_FD, INITRAMFS_FD };
	if (!g_spawn_async_with_pipes_and_fds(NULL, (const char *const *)argv, NULL,
	                                      G_SPAWN_DO_NOT_REAP_CHILD, detach, GINT_TO_POINTER(getpid()),
	                                      -1, qemu->messages, qemu->messages, ours, theirs,
	                                      G_N_ELEMENTS(ours), &qemu->pid, NULL, NULL, NULL, error))
		return NULL;
	return g_steal_pointer(&qemu);
}

void qemu_free(Qemu *qemu)
{
	if (!qemu)
		return;
	close(qemu->port);
	if (qemu->pid > 0) {
		kill(qemu->pid, SIGTERM);
		TEMP_FAILURE_RETRY(waitpid(qemu->pid, NULL, 0));
	}
	close(qemu->console);
	close(qemu->messages);
	g_free(qemu);
}

/* The end of a log, as text. */
static char *read_log(int fd)
{
	struct stat status = { 0 };
	(void)fstat(fd, &status);
	size_t size = MIN(status.st_size, MAX_LOG_BYTES);
	g_autofree char *bytes = g_malloc0(size + 1);
	ssize_t got = pread(fd, bytes, size, status.st_size - (off_t)size);
	return g_utf8_make_valid(bytes, MAX(got, 0));
}

/* "WHAT (the line without its time); its console's output is in FILE". */
static char *describe_console(const char *what, const char *line, const char *console)
{
	const char *after_time = line[0] == '[' ? strstr(line, "] ") : NULL;
	g_autofree char *folder = paths_cache("", NULL);
	g_autofree char *path = folder ? g_build_filename(folder, "guest-console.log", NULL) : NULL;
	bool saved = path && g_file_set_contents(path, console, -1, NULL);
	return g_strdup_printf("%s (%s)%s%s", what, after_time ? after_time + 2 : line,
	                       saved ? "; its console's output is in " : "", saved ? path : "");
}

static const char *const oops_signs[] = { "BUG: ", "kernel BUG at", "general protection fault",
	                                  "Oops: ", NULL };

char *qemu_find_oops(const Qemu *qemu)
{
	g_autofree char *console = read_log(qemu->console);
	g_autofree char *line = tool_find_line(console, oops_signs);
	return line ? describe_console("the guest's kernel reported a bug", line, console) : NULL;
}

/* QEMU's last words, passing over its warnings. */
static char *last_complaint(const Qemu *qemu)
{
	g_autofree char *messages = read_log(qemu->messages);
	g_auto(GStrv) lines = g_strsplit(messages, "\n", -1);
	for (guint i = g_strv_length(lines); i-- > 0;)
		if (*lines[i] && !strstr(lines[i], "warning: "))
			return g_strdup(lines[i]);
	return NULL;
}

void qemu_explain_end(const Qemu *qemu, GError **error)
{
	g_autofree char *console = read_log(qemu->console);
	g_autofree char *panic = tool_find_line(console, (const char *[]){ "Kernel panic", NULL });
	g_autofree char *complaint = last_complaint(qemu);
	if (panic) {
		g_autofree char *sentence = describe_console("the guest's kernel panicked", panic, console);
		td_fail(error, TD_ERROR_SYSTEM, "%s", sentence);
	} else if (complaint) {
		td_fail(error, TD_ERROR_SYSTEM, "QEMU stopped (%s); check the --vm options", complaint);
	} else {
		td_fail(error, TD_ERROR_SYSTEM,
		        "the guest was shut down or killed before its command ended; end the command "
		        "instead");
	}
}
