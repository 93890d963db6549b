#include "base/paths.h"
#include "base/text.h"
#include "cli/cli.h"
#include "config.h"
#include "recorder/session/host.h"
#include "recorder/vm/arch.h"
#include "recorder/vm/debian.h"
#include "recorder/vm/initramfs.h"
#include "recorder/vm/tool.h"
#include "source/kernel.h"

#include <stdio.h>
#include <unistd.h>

/* Returns what it found; or NULL, with what is lacking and how to mend it. */
typedef char *(*Check)(GError **error);

static char *require(const char *path, const char *lack, GError **error)
{
	if (g_file_test(path, G_FILE_TEST_EXISTS))
		return g_strdup(path);
	td_fail(error, TD_ERROR_SYSTEM, "there is no %s; %s", path, lack);
	return NULL;
}

static char *check_files(GError **error)
{
	g_autofree char *page = paths_data("static");
	return require(page, "install tracedeck again", error);
}

static char *check_highlighter(GError **error)
{
	return require(TD_PRISM_FOLDER, "run 'sudo apt install node-prismjs'", error);
}

static char *check_cache(GError **error)
{
	g_autofree char *folder = paths_cache("", error);
	if (!folder || access(folder, W_OK) == 0)
		return g_steal_pointer(&folder);
	td_fail(error, TD_ERROR_SYSTEM, "%s is not writable; set XDG_CACHE_HOME to a folder that is", folder);
	return NULL;
}

static char *check_source(GError **error)
{
	g_autofree char *release = host_release();
	g_auto(TracedKernel) kernel = { 0 };
	traced_kernel_from_release(&kernel, release);
	char *source = traced_kernel_installed_source(&kernel);
	if (!source)
		td_fail(error, TD_ERROR_SYSTEM,
		        "no kernel source is installed; run 'sudo apt install linux-source'");
	return source;
}

static char *check_compiler(GError **error)
{
	g_autofree char *make = tool_find("make", "make", error);
	return make ? tool_find("gcc", "gcc", error) : NULL;
}

static char *check_qemu(GError **error)
{
	return arch_check(error) ? tool_find(ARCH_QEMU, ARCH_QEMU_PACKAGE, error) : NULL;
}

static char *check_kmod(GError **error)
{
	return tool_find("depmod", "kmod", error);
}

static char *check_guest_kernel(GError **error)
{
	return debian_release(NULL, error);
}

static char *check_kvm(GError **error)
{
	g_autofree char *path = paths_system("dev/kvm");
	g_autofree char *device = require(
	        path, "guests are emulated, which is slower; turn virtualisation on in the firmware", error);
	if (!device)
		return NULL;
	if (g_strcmp0(g_getenv("TRACEDECK_ACCEL"), "tcg") == 0) {
		td_fail(error, TD_ERROR_SYSTEM, "TRACEDECK_ACCEL=tcg makes guests emulated; unset it");
		return NULL;
	}
	if (access(device, R_OK | W_OK) == 0)
		return g_strdup_printf("%s is open to you; a guest that does not boot with it is emulated",
		                       device);
	td_fail(error, TD_ERROR_SYSTEM,
	        "you may not use %s, so guests are emulated; run 'sudo adduser $USER kvm' and log in again",
	        device);
	return NULL;
}

static char *check_headers(GError **error)
{
	return host_has_dkms_module() ? g_strdup("not needed: DKMS has built the module")
	                              : host_headers(error);
}

static char *check_btf(GError **error)
{
	g_autofree char *path = paths_system("sys/kernel/btf/vmlinux");
	return require(path,
	               "boot a kernel with CONFIG_DEBUG_INFO_BTF, such as the one from 'sudo apt install "
	               "linux-image-amd64'",
	               error);
}

static char *check_kprobes(GError **error)
{
	g_autofree char *path = paths_system("sys/bus/event_source/devices/kprobe");
	return require(path,
	               "boot a kernel with CONFIG_KPROBE_EVENTS, such as the one from 'sudo apt install "
	               "linux-image-amd64'",
	               error);
}

static char *check_modules(GError **error)
{
	g_autofree char *path = paths_system("proc/sys/kernel/modules_disabled"), *disabled = NULL;
	if (g_file_get_contents(path, &disabled, NULL, NULL) && disabled[0] == '0')
		return g_strdup("root may load them");
	td_fail(error, TD_ERROR_SYSTEM, "this kernel loads no modules; %s, or record with --vm",
	        disabled ? "reboot without kernel.modules_disabled" : "boot one with CONFIG_MODULES");
	return NULL;
}

static char *check_lockdown(GError **error)
{
	Lockdown lockdown = host_lockdown();
	if (lockdown == LOCKDOWN_NONE || (lockdown == LOCKDOWN_INTEGRITY && host_has_dkms_module()))
		return g_strdup(lockdown == LOCKDOWN_NONE ? "none" : "integrity; DKMS signs the module");
	g_autofree char *source = paths_data("kernel");
	if (lockdown == LOCKDOWN_INTEGRITY)
		td_fail(error, TD_ERROR_SYSTEM,
		        "Secure Boot takes only signed modules; run 'sudo apt install dkms', "
		        "'sudo dkms install %s' and 'sudo mokutil --import /var/lib/dkms/mok.pub', then "
		        "reboot",
		        source);
	else
		td_fail(error, TD_ERROR_SYSTEM,
		        "confidentiality forbids probes; boot with lockdown=integrity");
	return NULL;
}

static const struct {
	const char *heading; /* starts a group */
	const char *name;
	Check check;
} checks[] = {
	{ "Exploring traces", "files", check_files },
	{ NULL, "highlighter", check_highlighter },
	{ NULL, "cache", check_cache },
	{ NULL, "source", check_source },
	{ "Recording", "compiler", check_compiler },
	{ "Recording in a guest (--vm)", "qemu", check_qemu },
	{ NULL, "busybox", initramfs_find_busybox },
	{ NULL, "kmod", check_kmod },
	{ NULL, "guest-kernel", check_guest_kernel },
	{ NULL, "kvm", check_kvm },
	{ "Recording the running kernel (as root)", "headers", check_headers },
	{ NULL, "btf", check_btf },
	{ NULL, "kprobes", check_kprobes },
	{ NULL, "modules", check_modules },
	{ NULL, "lockdown", check_lockdown },
};

static void print_finding(size_t index, bool is_ok, const char *finding)
{
	if (checks[index].heading)
		printf("%s%s\n", index ? "\n" : "", checks[index].heading);
	cli_print("  %-5s %-13s %s", is_ok ? "ok" : "LACKS", checks[index].name, finding);
}

static void examine(bool as_json)
{
	json_t *rows = json_array();
	for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
		g_autoptr(GError) lack = NULL;
		g_autofree char *found = checks[i].check(&lack);
		const char *finding = found ? found : lack->message;
		if (!as_json)
			print_finding(i, found != NULL, finding);
		json_array_append_new(rows, json_pack("{ss sb so}", "name", checks[i].name, "ok",
		                                      found != NULL, "finding", text_to_json(finding)));
	}
	if (as_json)
		cli_print_json(rows, JSON_INDENT(2));
	json_decref(rows);
}

int cli_doctor(int argc, char **argv)
{
	g_autofree char *format_name = NULL;
	const GOptionEntry entries[] = {
		{ "format", 0, 0, G_OPTION_ARG_STRING, &format_name, "text (the default) or json", "FORMAT" },
		G_OPTION_ENTRY_NULL,
	};
	const CliSyntax syntax = {
		"", "Says what works on this machine, and how to mend each lack. Installs nothing.",
		"tracedeck doctor", entries
	};
	g_autoptr(GError) error = NULL;
	bool as_json = false;
	if (cli_parse(&syntax, &argc, &argv, &error) && cli_wants_json(format_name, &as_json, &error) &&
	    argc > 1)
		td_fail(&error, TD_ERROR_USAGE, "doctor takes no operand; see 'tracedeck doctor --help'");
	if (error)
		return cli_fail(error);
	examine(as_json);
	return CLI_DONE;
}
