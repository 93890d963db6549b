#include "recorder/session/command.h"

#include "base/cleanup.h"
#include "base/fd.h"
#include "base/paths.h"
#include "base/sudo.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <grp.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <poll.h>
#include <pwd.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>

enum {
	MAX_GROUPS = 1024,
	PATIENCE_MS = 2000,
	CANNOT_RUN = 127
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)

struct Command {
	char **argv;
	char *program;
	char **environment;
	int inherited; /* or -1 */
	bool changes_user;
	uid_t uid;
	gid_t gid;
	gid_t groups[MAX_GROUPS];
	int group_count;
	pid_t pid; /* 0 once reaped */
	bool traced;
	bool released;
};

static void take_invoking_user(Command *command)
{
	command->changes_user = sudo_user(&command->uid, &command->gid);
	const struct passwd *user = command->changes_user ? getpwuid(command->uid) : NULL;
	if (!user)
		return;
	command->environment = g_environ_setenv(command->environment, "HOME", user->pw_dir, true);
	command->environment = g_environ_setenv(command->environment, "USER", user->pw_name, true);
	command->environment = g_environ_setenv(command->environment, "LOGNAME", user->pw_name, true);
	command->group_count = MAX_GROUPS;
	if (getgrouplist(user->pw_name, command->gid, command->groups, &command->group_count) < 0)
		command->group_count = MAX_GROUPS;
}

Command *command_new(char **argv, GError **error)
{
	g_autoptr(Command) command = g_new0(Command, 1);
	command->argv = argv;
	command->inherited = -1;
	command->program = g_find_program_in_path(argv[0]);
	if (!command->program) {
		td_fail(error, TD_ERROR_NOT_FOUND,
		        "there is no program '%s' to run; check its name, its mode and PATH", argv[0]);
		return NULL;
	}
	command->environment = g_get_environ();
	take_invoking_user(command);
	return g_steal_pointer(&command);
}

void command_inherit(Command *command, int fd, const char *variable)
{
	g_autofree char *number = g_strdup_printf("%d", fd);
	command->environment = g_environ_setenv(command->environment, variable, number, true);
	command->inherited = fd;
}

static GArray *private_descriptors(void)
{
	GArray *descriptors = g_array_new(false, false, sizeof(int));
	g_autoptr(GPtrArray) names = paths_list("/proc/self/fd", NULL);
	for (guint i = 0; names && i < names->len; i++) {
		int fd = g_ascii_strtoll(names->pdata[i], NULL, 10);
		if (fcntl(fd, F_GETFD) == FD_CLOEXEC)
			g_array_append_val(descriptors, fd);
	}
	return descriptors;
}

static bool become_user(const Command *command)
{
	return !command->changes_user || (setgroups(command->group_count, command->groups) == 0 &&
	                                  setgid(command->gid) == 0 && setuid(command->uid) == 0);
}

/* The recorder's descriptors are closed by hand, so that the trace shows none of them. */
static G_NORETURN void run_child(const Command *command, const GArray *private, const sigset_t *mask)
{
	for (guint i = 0; i < private->len; i++)
		close(g_array_index(private, int, i));
	sigprocmask(SIG_SETMASK, mask, NULL);
	if ((!command->traced || ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0) && become_user(command)) {
		/* A process stops after its system call has been reported, so the first one recorded is
		 * execve(). */
		if (!command->traced)
			kill(getpid(), SIGSTOP);
		execvpe(command->program, command->argv, command->environment);
	}
	dprintf(STDERR_FILENO, "tracedeck: cannot run %s: %s\n", command->program, strerrordesc_np(errno));
	_exit(CANNOT_RUN);
}

static bool wait_until_held(Command *command, GError **error)
{
	int status;
	while (TEMP_FAILURE_RETRY(waitpid(command->pid, &status, WUNTRACED)) > 0 && WIFSTOPPED(status)) {
		if (!command->traced || WSTOPSIG(status) == SIGTRAP)
			return true;
		ptrace(PTRACE_CONT, command->pid, NULL, (void *)(intptr_t)WSTOPSIG(status));
	}
	command->pid = 0;
	return td_fail(error, TD_ERROR_INPUT, "%s ended before the recording began; try it on its own first",
	               command->argv[0]);
}

static uint64_t entry_address(pid_t pid)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/auxv", pid);
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	for (Elf64_auxv_t item; fd >= 0 && fd_read_all(fd, &item, sizeof item);)
		if (item.a_type == AT_ENTRY)
			return item.a_un.a_val;
	return 0;
}

static uint64_t find_main(Elf *elf, Elf_Scn *section)
{
	GElf_Shdr header;
	GElf_Sym symbol;
	if (!gelf_getshdr(section, &header) || (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
		return 0;
	Elf_Data *symbols = elf_getdata(section, NULL);
	for (int i = 0; gelf_getsym(symbols, i, &symbol); i++)
		if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_value &&
		    g_strcmp0(elf_strptr(elf, header.sh_link, symbol.st_name), "main") == 0)
			return symbol.st_value;
	return 0;
}

/* 0 for a stripped program, whose entry point is reached just after the loader has finished. */
static int64_t entry_to_main(pid_t pid)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/exe", pid);
	g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
	elf_version(EV_CURRENT);
	g_autoptr(Elf) elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
	GElf_Ehdr header;
	if (!gelf_getehdr(elf, &header))
		return 0;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		uint64_t address = find_main(elf, section);
		if (address)
			return address - header.e_entry;
	}
	return 0;
}

/* A hardware breakpoint changes neither the program's memory nor its registers. */
static bool run_to_main(Command *command, GError **error)
{
	struct perf_event_attr attributes = {
		.type = PERF_TYPE_BREAKPOINT,
		.size = sizeof attributes,
		.sample_period = 1,
		.bp_type = HW_BREAKPOINT_X,
		.bp_addr = entry_address(command->pid) + entry_to_main(command->pid),
		.bp_len = sizeof(long),
		.exclude_kernel = 1,
		.remove_on_exec = 1,
		.sigtrap = 1,
	};
	g_auto(Fd) breakpoint =
	        syscall(SYS_perf_event_open, &attributes, command->pid, -1, -1, PERF_FLAG_FD_CLOEXEC);
	if (breakpoint < 0 || ptrace(PTRACE_CONT, command->pid, NULL, NULL) != 0)
		return td_fail(error, TD_ERROR_SYSTEM,
		               "cannot set a breakpoint in %s (%s); record without --from-main",
		               command->argv[0], g_strerror(errno));
	return wait_until_held(command, error);
}

bool command_start(Command *command, bool hold_at_main, const sigset_t *mask, GError **error)
{
	if (command->inherited >= 0)
		fcntl(command->inherited, F_SETFD, 0);
	g_autoptr(GArray) private = private_descriptors();
	command->traced = hold_at_main;
	/* If whoever started us ignores it, the kernel would reap the command before we could. */
	(void)signal(SIGCHLD, SIG_DFL);
	pid_t pid = fork();
	if (pid < 0)
		return td_fail_errno(error, "cannot start %s", command->argv[0]);
	if (pid == 0)
		run_child(command, private, mask);
	command->pid = pid;
	return wait_until_held(command, error) && (!hold_at_main || run_to_main(command, error));
}

int command_pid(const Command *command)
{
	return command->pid;
}

void command_release(Command *command)
{
	command->released = true;
	if (command->traced)
		ptrace(PTRACE_DETACH, command->pid, NULL, NULL);
	else
		kill(command->pid, SIGCONT);
}

char *command_reap(Command *command)
{
	int status = 0;
	TEMP_FAILURE_RETRY(waitpid(command->pid, &status, 0));
	command->pid = 0;
	if (WIFSIGNALED(status))
		return g_strdup_printf("%s was ended by signal %d (%s)", command->argv[0], WTERMSIG(status),
		                       g_strsignal(WTERMSIG(status)));
	return status ? g_strdup_printf("%s ended with status %d", command->argv[0], WEXITSTATUS(status))
	              : NULL;
}

int process_watch(int pid)
{
	return syscall(SYS_pidfd_open, pid, 0);
}

static bool ends_on(const Command *command, int signal_number)
{
	g_auto(Fd) watch = process_watch(command->pid);
	kill(command->pid, signal_number);
	return poll(&(struct pollfd){ .fd = watch, .events = POLLIN }, 1, PATIENCE_MS) > 0;
}

void command_free(Command *command)
{
	if (!command)
		return;
	/* An interactive shell ignores SIGTERM. */
	if (command->pid &&
	    (ends_on(command, command->released ? SIGTERM : SIGKILL) || ends_on(command, SIGHUP)))
		g_free(command_reap(command));
	g_strfreev(command->environment);
	g_free(command->program);
	g_free(command);
}
