#include "view/render/sandbox.h"

#include "base/worker.h"
#include "view/render/protocol.h"

#include <errno.h>
#include <iconv.h>
#include <seccomp.h>

/* iconv loads a module for each legacy encoding when it is first used, and keeps it while a converter is
 * open. */
static void load_encodings(void)
{
	static const char *const names[] = { "WINDOWS-1250", "WINDOWS-1251", "WINDOWS-1252", "ISO-8859-2",
		                             "ISO-8859-15",  "SHIFT_JIS",    "GBK" };
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		(void)iconv_open("UTF-8", names[i]);
		(void)iconv_open(names[i], "UTF-8");
	}
}

void sandbox_enter(void)
{
	static const char *const allowed[] = {
		"read",
		"write",
		"writev",
		"sendmsg",
		"brk",
		"mmap",
		"mmap2",
		"mremap",
		"munmap",
		"mprotect",
		"madvise",
		"futex",
		"sched_yield",
		"getpid",
		"gettid",
		"getrandom",
		"clock_gettime",
		"clock_gettime64",
		"gettimeofday",
		"time",
		"setitimer",
		"rt_sigaction",
		"rt_sigprocmask",
		"rt_sigreturn",
		"sigreturn",
		"sigaltstack",
		"restart_syscall",
		"exit",
		"exit_group",
	};
	load_encodings();
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
	if (!filter)
		return;
	for (size_t i = 0; i < G_N_ELEMENTS(allowed); i++)
		seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(allowed[i]), 0);
	seccomp_load(filter);
	seccomp_release(filter);
}

GBytes *sandbox_read(const char *name, GError **error)
{
	g_autofree char *question = g_strdup_printf("%c%s", ASK_FOR_FILE, name);
	g_autoptr(GBytes) answer =
	        worker_send_to_parent(question, strlen(question)) ? worker_receive_from_parent() : NULL;
	size_t size = 0;
	const char *bytes = answer ? g_bytes_get_data(answer, &size) : NULL;
	if (size > 0 && bytes[0] == REPLY_DONE)
		return g_bytes_new_from_bytes(answer, 1, size - 1);
	td_fail(error, TD_ERROR_INPUT, "%.*s", size > 0 ? (int)size - 1 : 0, size > 0 ? bytes + 1 : "");
	return NULL;
}
