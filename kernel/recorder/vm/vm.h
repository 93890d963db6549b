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

#include "recorder/vm/options.h"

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
