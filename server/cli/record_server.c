#include "cli/record_server.h"

#include "base/fd.h"
#include "base/sudo.h"
#include "cli/cli.h"

#include <errno.h>
#include <libxml/parser.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* sudo leaves root's home in the environment, and the cache and the tours belong in the user's. */
static bool leave_root(GError **error)
{
	uid_t before = getuid();
	if (!sudo_give_up(error))
		return false;
	const struct passwd *user = getuid() == before ? NULL : getpwuid(getuid());
	if (user)
		g_setenv("HOME", user->pw_dir, true);
	return true;
}

static bool serve(const ServingOptions *options, const char *folder, int line, GError **error)
{
	pid_t recorder = getppid();
	if (!leave_root(error) || !serving_catch_signals(error))
		return false;
	signal(SIGINT, SIG_IGN);
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	if (getppid() != recorder)
		return true;
	xmlInitParser();
	g_autoptr(Serving) serving = serving_new(options, error);
	if (!serving)
		return false;
	shelf_set_options(serving_shelf(serving), &(ShelfOptions){ .follow = true, .end_fd = &line });
	if (!shelf_add(serving_shelf(serving), folder, error) || !serving_start(serving, error))
		return false;
	fd_write_all(line, "", 1);
	serving_wait_for_signal();
	return true;
}

static int reap(RecordServer *server)
{
	int status = 0;
	TEMP_FAILURE_RETRY(waitpid(server->pid, &status, 0));
	close(server->line);
	return WIFEXITED(status) ? WEXITSTATUS(status) : CLI_FAILED;
}

int record_server_start(RecordServer *server, const ServingOptions *options, const char *folder)
{
	g_autoptr(GError) error = NULL;
	int ends[2];
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 || (server->pid = fork()) < 0) {
		td_fail_errno(&error, "cannot start the server");
		return cli_fail(error);
	}
	if (server->pid == 0) {
		close(ends[0]);
		_exit(serve(options, folder, ends[1], &error) ? CLI_DONE : cli_fail(error));
	}
	close(ends[1]);
	server->line = ends[0];
	return fd_read_all(server->line, &(char){ 0 }, 1) ? CLI_DONE : reap(server) ?: CLI_FAILED;
}

static void await_signal(const RecordServer *server)
{
	static const int awaited[] = { SIGINT, SIGTERM, SIGHUP, SIGCHLD };
	sigset_t signals;
	sigemptyset(&signals);
	for (size_t i = 0; i < G_N_ELEMENTS(awaited); i++)
		sigaddset(&signals, awaited[i]);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	shutdown(server->line, SHUT_WR);
	fputs("The recording has ended, and is still being served. Press Ctrl-C to stop.\n", stderr);
	for (int received = SIGCHLD; received == SIGCHLD; sigwait(&signals, &received)) {
		siginfo_t child = { 0 };
		if (waitid(P_PID, server->pid, &child, WEXITED | WNOHANG | WNOWAIT) != 0 || child.si_pid)
			return;
	}
}

/* Its one SIGHUP has then been spent on ending the recording. */
static bool terminal_was_closed(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (!isatty(fd) && errno == EIO)
			return true;
	return false;
}

void record_server_finish(RecordServer *server, bool has_trace)
{
	if (has_trace && !terminal_was_closed())
		await_signal(server);
	kill(server->pid, SIGTERM);
	reap(server);
}
