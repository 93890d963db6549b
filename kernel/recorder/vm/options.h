/* What the user asked of the guest: the --vm options. */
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

	void (*warn)(const char *format, ...) G_GNUC_PRINTF(1, 2);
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
