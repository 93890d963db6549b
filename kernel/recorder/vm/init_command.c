#include "base/cleanup.h"
#include "recorder/vm/init.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum {
	STREAMS = 3,
	STATUS_CANNOT_RUN = 126,
	STATUS_NOT_FOUND = 127
};

typedef struct {
	int port;
	pid_t pid;
	bool terminal;
	int streams[STREAMS]; /* our ends of the command's descriptors 0 to 2; -1 once closed */
	GByteArray *input;    /* received and not yet written */
	int status;           /* -1 while it runs */
} Command;

static void close_stream(Command *command, int number)
{
	if (command->streams[number] >= 0)
		close(command->streams[number]);
	command->streams[number] = -1;
}

static bool open_pipe(Command *command, int *theirs, int number)
{
	int ends[2];
	if (pipe2(ends, O_CLOEXEC) != 0)
		return false;
	bool input = number == STDIN_FILENO;
	command->streams[number] = ends[input ? 1 : 0];
	theirs[number] = ends[input ? 0 : 1];
	/* So that /dev/stdout can be opened after a change of user. */
	fchmod(theirs[number], 0666);
	return true;
}

static bool open_terminal(Command *command, int *theirs, const JobSettings *settings)
{
	int master, slave;
	if (openpty(&master, &slave, NULL, &settings->modes, &settings->window) != 0)
		return false;
	for (int number = 0; number < (settings->terminal_errors ? STREAMS : STDERR_FILENO); number++) {
		theirs[number] = fcntl(slave, F_DUPFD_CLOEXEC, 0);
		if (number != STDERR_FILENO)
			command->streams[number] = fcntl(master, F_DUPFD_CLOEXEC, 0);
	}
	close(master);
	close(slave);
	return true;
}

static G_NORETURN void become_command(const Job *job, const int *theirs)
{
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	setsid();
	for (int number = 0; number < STREAMS; number++)
		dup2(theirs[number], number);
	if (job->settings.terminal)
		ioctl(STDIN_FILENO, TIOCSCTTY, 0);
	if (chdir(job->working_folder) != 0) {
		dprintf(STDERR_FILENO, "tracedeck: the guest cannot enter %s (%s); work in another folder\n",
		        job->working_folder, g_strerror(errno));
		_exit(STATUS_CANNOT_RUN);
	}
	execvpe(job->argv[0], job->argv, job->environment);
	int cause = errno;
	dprintf(STDERR_FILENO, "tracedeck: cannot run %s in the guest: %s\n", job->argv[0],
	        g_strerror(cause));
	_exit(cause == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN);
}

static bool start(Command *command, const Job *job, GError **error)
{
	int theirs[STREAMS] = { -1, -1, -1 };
	if (command->terminal && !open_terminal(command, theirs, &job->settings))
		return td_fail_errno(error, "cannot open a terminal in the guest");
	for (int number = 0; number < STREAMS; number++)
		if (theirs[number] < 0 && !open_pipe(command, theirs, number))
			return td_fail_errno(error, "cannot make a pipe in the guest");
	command->pid = fork();
	if (command->pid == 0)
		become_command(job, theirs);
	for (int number = 0; number < STREAMS; number++) {
		close(theirs[number]);
		if (command->streams[number] >= 0)
			fcntl(command->streams[number], F_SETFL, O_NONBLOCK);
	}
	return command->pid > 0 || td_fail_errno(error, "cannot start a process in the guest");
}

/* False when there is nothing more for now. */
static bool pass_output(Command *command, int number)
{
	char chunk[FRAME_CHUNK_BYTES];
	ssize_t got = read(command->streams[number], chunk, sizeof chunk);
	if (got > 0)
		return frame_send(command->port, FRAME_OUTPUT, number, chunk, got);
	if (got == 0 || errno != EAGAIN)
		close_stream(command, number);
	return false;
}

static void pass_input(Command *command)
{
	ssize_t done = write(command->streams[STDIN_FILENO], command->input->data, command->input->len);
	if (done < 0 && errno != EAGAIN)
		close_stream(command, STDIN_FILENO);
	if (done > 0 && g_byte_array_remove_range(command->input, 0, done)->len == 0)
		frame_send(command->port, FRAME_WANT_INPUT, 0, NULL, 0);
}

static void obey_host(Command *command)
{
	FrameHeader frame;
	g_autofree char *data = frame_receive(command->port, &frame);
	if (!data)
		command->status = STATUS_SIGNALLED + SIGHUP;
	else if (frame.kind == FRAME_INPUT && frame.size > 0)
		g_byte_array_append(command->input, (const guint8 *)data, frame.size);
	else if (frame.kind == FRAME_INPUT)
		close_stream(command, STDIN_FILENO);
	else if (frame.kind == FRAME_CLOSE_OUTPUT)
		close_stream(command, frame.value);
	else if (frame.kind == FRAME_WINDOW)
		ioctl(command->streams[STDOUT_FILENO], TIOCSWINSZ, data);
	else if (frame.kind == FRAME_SIGNAL) {
		/* A terminal would send these two to the whole group. */
		bool keyboard = frame.value == SIGINT || frame.value == SIGQUIT;
		if (!keyboard || kill(-command->pid, frame.value) != 0)
			kill(command->pid, frame.value);
		frame_send(command->port, FRAME_HEARD, 0, NULL, 0);
	}
}

/* As the first process, this also reaps every orphan. */
static void reap(Command *command, int signals)
{
	struct signalfd_siginfo info;
	G_GNUC_UNUSED ssize_t got = read(signals, &info, sizeof info);
	int status;
	for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;)
		if (pid == command->pid)
			command->status =
			        WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNALLED + WTERMSIG(status);
}

static void serve_once(Command *command, int signals)
{
	struct pollfd ready[] = {
		{ command->input->len ? command->streams[STDIN_FILENO] : -1, POLLOUT, 0 },
		{ command->streams[STDOUT_FILENO], POLLIN, 0 },
		{ command->streams[STDERR_FILENO], POLLIN, 0 },
		{ command->port, POLLIN, 0 },
		{ signals, POLLIN, 0 },
	};
	poll(ready, G_N_ELEMENTS(ready), -1);
	if (ready[STDIN_FILENO].revents)
		pass_input(command);
	for (int number = STDOUT_FILENO; number < STREAMS; number++)
		if (ready[number].revents)
			pass_output(command, number);
	if (ready[STREAMS].revents)
		obey_host(command);
	if (ready[STREAMS + 1].revents)
		reap(command, signals);
}

int init_run_command(int port, const Job *job, GError **error)
{
	sigset_t blocked;
	sigemptyset(&blocked);
	sigaddset(&blocked, SIGCHLD);
	sigprocmask(SIG_BLOCK, &blocked, NULL);
	g_auto(Fd) signals = signalfd(-1, &blocked, SFD_CLOEXEC);
	g_autoptr(GByteArray) input = g_byte_array_new();
	Command command = { port, 0, job->settings.terminal, { -1, -1, -1 }, input, -1 };
	if (signals < 0)
		td_fail_errno(error, "the guest's kernel has no signalfd");
	if (signals < 0 || !start(&command, job, error))
		return -1;

	frame_send(port, FRAME_STARTED, 0, NULL, 0);
	frame_send(port, FRAME_WANT_INPUT, 0, NULL, 0);
	while (command.status < 0)
		serve_once(&command, signals);

	/* Whatever the command left running could write for ever. */
	if (getpid() == 1)
		kill(-1, SIGKILL);
	for (int number = STDOUT_FILENO; number < STREAMS; number++)
		while (command.streams[number] >= 0 && pass_output(&command, number))
			continue;
	return command.status;
}
