#include "base/worker.h"

#include "base/cleanup.h"
#include "base/fd.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHANNEL_FD STDIN_FILENO
#define LIFELINE_FD 3
#define CHANNEL_BUFFER_BYTES (1 << 20)

struct Worker {
	GPid pid; /* 0 once it has been waited for */
	int channel;
	int lifeline;
	int log; /* what it printed, kept for its last words */
};

static void prepare_child(void *memory_bytes)
{
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
#ifndef TD_SANITIZED /* a sanitizer maps terabytes for its own use */
	setrlimit(RLIMIT_DATA, &(struct rlimit){ *(size_t *)memory_bytes, *(size_t *)memory_bytes });
#else
	(void)memory_bytes;
#endif
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);

	/*
	 * A busy worker would not notice that its parent died, and PR_SET_PDEATHSIG follows the thread that
	 * forked. So a pipe that only the parent holds open raises SIGIO, which is fatal, when it closes.
	 */
	fcntl(LIFELINE_FD, F_SETOWN, getpid());
	fcntl(LIFELINE_FD, F_SETFL, O_ASYNC);
}

Worker *worker_start(const char *subcommand, size_t memory_bytes, GError **error)
{
	int channel[2] = { -1, -1 };
	int lifeline[2] = { -1, -1 };
	bool opened = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0 &&
	              pipe2(lifeline, O_CLOEXEC) == 0;
	g_autoptr(Worker) worker = g_new0(Worker, 1);
	worker->channel = channel[0];
	worker->lifeline = lifeline[1];
	worker->log = opened ? memfd_create("worker-log", MFD_CLOEXEC) : -1;
	g_auto(Fd) child_channel = channel[1];
	g_auto(Fd) child_lifeline = lifeline[0];
	if (worker->log < 0) {
		td_fail_errno(error, "cannot start a worker process");
		return NULL;
	}
	setsockopt(child_channel, SOL_SOCKET, SO_SNDBUF, &(int){ CHANNEL_BUFFER_BYTES }, sizeof(int));

	const char *argv[] = { "/proc/self/exe", "tracedeck", subcommand, NULL };
	if (!g_spawn_async_with_pipes_and_fds(
	            NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO, prepare_child,
	            &memory_bytes, child_channel, worker->log, worker->log, &child_lifeline,
	            &(int){ LIFELINE_FD }, 1, &worker->pid, NULL, NULL, NULL, error))
		return NULL;
	return g_steal_pointer(&worker);
}

/* Returns the wait status. A worker that has already ended keeps its own. */
static int stop(Worker *worker)
{
	int status = 0;
	if (worker->pid) {
		kill(worker->pid, SIGKILL);
		TEMP_FAILURE_RETRY(waitpid(worker->pid, &status, 0));
		worker->pid = 0;
	}
	return status;
}

void worker_free(Worker *worker)
{
	if (!worker)
		return;
	stop(worker);
	close(worker->channel);
	close(worker->lifeline);
	close(worker->log);
	g_free(worker);
}

bool worker_has_ended(Worker *worker)
{
	if (worker->pid && waitpid(worker->pid, NULL, WNOHANG) != 0)
		worker->pid = 0;
	return !worker->pid;
}

static void *open_dismissal(G_GNUC_UNUSED void *unused)
{
	return GINT_TO_POINTER(eventfd(0, EFD_CLOEXEC));
}

/* Becomes readable, and stays so, once the workers are dismissed. */
static int dismissal_fd(void)
{
	static GOnce once = G_ONCE_INIT;
	return GPOINTER_TO_INT(g_once(&once, open_dismissal, NULL));
}

void worker_dismiss_all(void)
{
	eventfd_write(dismissal_fd(), 1);
}

static char *last_words(const Worker *worker)
{
	char tail[400];
	struct stat status;
	off_t size = fstat(worker->log, &status) == 0 ? status.st_size : 0;
	ssize_t length = pread(worker->log, tail, sizeof tail - 1, MAX(size - (off_t)sizeof tail + 1, 0));
	tail[MAX(length, 0)] = '\0';
	const char *line = strrchr(g_strchomp(tail), '\n');
	line = line ? line : tail;
	/* libbabeltrace2 starts its assertions with a drawing. */
	while (*line && !g_ascii_isalnum(*line))
		line++;
	char *words = g_utf8_make_valid(line, -1);
	if (g_str_has_suffix(words, "."))
		words[strlen(words) - 1] = '\0';
	return words;
}

static bool report_death(Worker *worker, GError **error)
{
	int status = stop(worker);
	g_autofree char *words = last_words(worker);
	if (strstr(words, "failed to allocate"))
		return td_fail(error, TD_ERROR_LIMIT, "ran out of memory");
	int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
	if (signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP)
		return td_fail(error, TD_ERROR_SYSTEM, "was killed");
	const char *how = !signal ? "ended early" : signal == SIGABRT ? "aborted" : "crashed";
	return td_fail(error, TD_ERROR_INPUT, "%s%s%s", how, *words ? ": " : "", words);
}

static bool send_message(int fd, const void *message, size_t size)
{
	uint64_t length = size;
	struct iovec parts[] = { { &length, sizeof length }, { (void *)message, size } };
	for (size_t i = 0; i < G_N_ELEMENTS(parts);) {
		struct msghdr rest = { .msg_iov = parts + i, .msg_iovlen = G_N_ELEMENTS(parts) - i };
		ssize_t sent = TEMP_FAILURE_RETRY(sendmsg(fd, &rest, MSG_NOSIGNAL));
		if (sent < 0)
			return false;
		for (; i < G_N_ELEMENTS(parts) && (size_t)sent >= parts[i].iov_len; i++)
			sent -= parts[i].iov_len;
		if (i < G_N_ELEMENTS(parts)) {
			parts[i].iov_base = (char *)parts[i].iov_base + sent;
			parts[i].iov_len -= sent;
		}
	}
	return true;
}

bool worker_send(Worker *worker, const void *message, size_t size, GError **error)
{
	return send_message(worker->channel, message, size) || report_death(worker, error);
}

void worker_post(Worker *worker, const void *message, size_t size)
{
	send_message(worker->channel, message, size);
}

static bool read_before(Worker *worker, void *data, size_t size, int64_t deadline_us, GError **error)
{
	for (char *at = data; size > 0;) {
		struct pollfd ready[] = { { worker->channel, POLLIN, 0 }, { dismissal_fd(), POLLIN, 0 } };
		int64_t left_ms = (deadline_us - g_get_monotonic_time()) / 1000;
		if (TEMP_FAILURE_RETRY(poll(ready, G_N_ELEMENTS(ready), MAX(left_ms, 0))) == 0) {
			stop(worker);
			return td_fail(error, TD_ERROR_LIMIT, "ran out of time");
		}
		ssize_t done = ready[1].revents ? 0 : TEMP_FAILURE_RETRY(read(worker->channel, at, size));
		if (done <= 0)
			return report_death(worker, error);
		at += done;
		size -= done;
	}
	return true;
}

GBytes *worker_receive(Worker *worker, size_t max_size, int timeout_ms, GError **error)
{
	int64_t deadline_us = g_get_monotonic_time() + timeout_ms * 1000LL;
	uint64_t size = 0;
	if (!read_before(worker, &size, sizeof size, deadline_us, error))
		return NULL;
	if (size > max_size) {
		stop(worker);
		td_fail(error, TD_ERROR_LIMIT, "produced more than %zu bytes", max_size);
		return NULL;
	}
	g_autofree char *message = g_malloc(size);
	if (!read_before(worker, message, size, deadline_us, error))
		return NULL;
	return g_bytes_new_take(g_steal_pointer(&message), size);
}

GBytes *worker_receive_from_parent(void)
{
	uint64_t size;
	if (!fd_read_all(CHANNEL_FD, &size, sizeof size))
		return NULL;
	g_autofree char *message = g_malloc(size);
	return fd_read_all(CHANNEL_FD, message, size) ? g_bytes_new_take(g_steal_pointer(&message), size)
	                                              : NULL;
}

bool worker_send_to_parent(const void *message, size_t size)
{
	return send_message(CHANNEL_FD, message, size);
}
