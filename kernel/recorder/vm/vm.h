/*
 * The throwaway QEMU guest behind --vm. It sees this machine's files read-only under the same paths, and
 * starts in the same working folder with the same environment. A command with these options does
 *
 *     if (!vm_options_check(&vm, error)) ...
 *     if (vm_wanted(&vm))
 *             return vm_run_tracedeck(&vm, unparsed_argv, output_folder, error);
 *
 * and is then run again with the same arguments in the guest, as root, where vm_wanted() is false.
 */
#pragma once

#include "base/error.h"

typedef struct {
	gboolean enabled;
	char *kernel;
	char **modules;
	char **devices;
	char *qmp;
	gboolean writable;
	gboolean shell;
	int cpus;      /* 0 for the default */
	int memory_mb; /* 0 for the default */
} VmOptions;

void vm_options_clear(VmOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VmOptions, vm_options_clear)

/* Entries for a GOptionEntry array, given a VmOptions pointer. */
/* clang-format off */
#define VM_KERNEL_OPTIONS(vm) \
	{ "vm", 0, 0, G_OPTION_ARG_NONE, &(vm)->enabled, "Use a throwaway QEMU guest's kernel; needs no root", NULL }, \
	VM_SOFTWARE_OPTIONS(vm)

#define VM_OPTIONS(vm) \
	VM_KERNEL_OPTIONS(vm), \
	VM_MACHINE_OPTIONS(vm), \
	{ "vm-shell", 0, 0, G_OPTION_ARG_NONE, &(vm)->shell, "Run an interactive shell as the command", NULL }

#define VM_SOFTWARE_OPTIONS(vm) \
	{ "vm-kernel", 0, 0, G_OPTION_ARG_FILENAME, &(vm)->kernel, \
	  "The guest's kernel: a version such as 6.12, a Debian package or a build tree", "KERNEL" }, \
	{ "vm-module", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(vm)->modules, \
	  "Load a module in the guest: a name, a .ko file, or a .c file or folder to build", "MODULE" }

#define VM_MACHINE_OPTIONS(vm) \
	{ "vm-device", 0, 0, G_OPTION_ARG_STRING_ARRAY, &(vm)->devices, \
	  "Give the guest a QEMU device, such as usb-mouse", "DEVICE" }, \
	{ "vm-qmp", 0, 0, G_OPTION_ARG_FILENAME, &(vm)->qmp, "Let QEMU be controlled through this QMP socket", "PATH" }, \
	{ "vm-writable", 0, 0, G_OPTION_ARG_NONE, &(vm)->writable, "Let the guest write to the working folder", NULL }, \
	{ "vm-cpus", 0, 0, G_OPTION_ARG_INT, &(vm)->cpus, "The guest's CPUs (2)", "N" }, \
	{ "vm-memory", 0, 0, G_OPTION_ARG_INT, &(vm)->memory_mb, "The guest's memory (1024)", "MB" }
/* clang-format on */

/* Refuses values out of range, and --vm-* options without --vm. */
bool vm_options_check(const VmOptions *options, GError **error);

/* Whether --vm was given and this process is not in the guest yet. */
bool vm_wanted(const VmOptions *options);

/* Whether QEMU emulates the CPU that this process runs on, so that its timings are not real ones. */
bool vm_is_emulated(void);

/*
 * Boots a guest, runs argv in it and returns its exit status (128 + N after signal N), or -1 with an error.
 * Standard input, output and error are passed through, and so are SIGINT, SIGTERM, SIGHUP, SIGUSR1 and
 * SIGUSR2. writable lists existing folders that the guest may write to; it is NULL-terminated, or NULL.
 */
int vm_run(const VmOptions *options, const char *const *argv, const char *const *writable, GError **error);

/* The user's shell. */
const char *vm_shell(void);

/* vm_run() of this program. arguments begins with the subcommand; output_folder exists, or is NULL. */
int vm_run_tracedeck(const VmOptions *options, char *const *arguments, const char *output_folder,
                     GError **error);

/*
 * A cached folder with copies of what the guest's kernel says about itself once the chosen modules are
 * loaded, under their usual paths: proc/kallsyms, proc/modules, proc/sys/kernel/osrelease, sys/kernel/btf/,
 * the kprobes blacklist and the list of tracepoints. lib/modules/RELEASE is a link to its modules, and
 * lib/modules/extra/ holds links to the out-of-tree ones. Only the first call boots a guest.
 */
char *vm_kernel_snapshot(const VmOptions *options, GError **error);
