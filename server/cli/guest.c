#include "cli/cli.h"
#include "recorder/vm/vm.h"

int cli_guest(int argc, char **argv)
{
	g_auto(VmOptions) vm = { .enabled = true, .warn = cli_warn };
	const GOptionEntry options[] = { VM_SOFTWARE_OPTIONS(&vm), VM_MACHINE_OPTIONS(&vm), { 0 } };
	const CliSyntax syntax = {
		.operands = "[-- COMMAND...]",
		.summary = "Runs a command, or else your shell, as root in a throwaway QEMU guest that sees "
		           "your files\n"
		           "read-only. 'tracedeck record' there records the guest's kernel.",
		.example = "tracedeck guest --vm-kernel 6.12 --vm-module ./driver.c -- dmesg",
		.options = options,
	};
	g_autoptr(GError) error = NULL;
	if (!cli_parse(&syntax, &argc, &argv, &error) || !vm_options_check(&vm, &error))
		return cli_fail(error);
	if (!vm_wanted(&vm)) {
		td_fail(&error, TD_ERROR_USAGE, "this is the guest already; run the command by itself");
		return cli_fail(error);
	}
	char **command = argv + (argc > 1 && g_str_equal(argv[1], "--") ? 2 : 1);
	const char *shell[] = { vm_shell(), NULL };
	int status = vm_run(&vm, *command ? (const char *const *)command : shell, NULL, &error);
	return status < 0 ? cli_fail(error) : status;
}
