#include "recorder/vm/relay.h"

#include "base/paths.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* This many requests to stop, or this many of the escape key in a row, end a guest that does not listen. */
enum {
	INSISTENCE = 3,
	ESCAPE_KEY = ']' & 0x1f
};

/* A command may take its time to stop, but the guest's first process answers at once unless the kernel hangs.
 */
enum {
	ANSWER_TIMEOUT_S = 15
};

static const int relayed_signals[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGWINCH };

/* A read from a terminal by a job in the background then fails, rather than stopping the recording. */
static const int ignored_signals[] = { SIGPIPE, SIGTTIN };

/* What the signal handler needs. */
static int signal_pipe[2];
static struct termios cooked_modes;
static volatile sig_atomic_t terminal_is_raw, stop_requests;

typedef struct {
	int port;
	Job *job;
	bool booted, started;
	bool is_stopping, awaits_answer;
	bool input_open, input_wanted;
	int escapes;
	bool ended;
	RelayEnd end;
	int status;
} Relay;

static void restore_terminal(void)
{
	if (terminal_is_raw)
		tcsetattr(STDIN_FILENO, TCSANOW, &cooked_modes);
	terminal_is_raw = false;
}

static void make_terminal_raw(void)
{
	struct termios modes = cooked_modes;
	cfmakeraw(&modes);
	terminal_is_raw = true;
	tcsetattr(STDIN_FILENO, TCSANOW, &modes);
}

static bool asks_to_stop(int number)
{
	return number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGQUIT;
}

/* Gives up here rather than in the loop, which may be stuck writing to a full pipe. */
static void on_signal(int number)
{
	int saved = errno;
	if (asks_to_stop(number) && ++stop_requests >= INSISTENCE) {
		restore_terminal();
		_exit(STATUS_SIGNALLED + number);
	}
	unsigned char byte = number;
	G_GNUC_UNUSED ssize_t written = write(signal_pipe[1], &byte, 1);
	errno = saved;
}

static void finish(Relay *relay, RelayEnd end, int status)
{
	relay->ended = true;
	relay->end = end;
	relay->status = status;
}

static void send_signal(Relay *relay, int number)
{
	relay->awaits_answer = true;
	frame_send(relay->port, FRAME_SIGNAL, number, NULL, 0);
}

static void relay_signal(Relay *relay)
{
	unsigned char number;
	struct winsize window;
	if (read(signal_pipe[0], &number, 1) != 1)
		return;
	if (!relay->started) {
		if (asks_to_stop(number))
			finish(relay, RELAY_EXITED, STATUS_SIGNALLED + number);
	} else if (number != SIGWINCH) {
		relay->is_stopping |= asks_to_stop(number);
		send_signal(relay, number);
	} else if (terminal_is_raw && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0) {
		frame_send(relay->port, FRAME_WINDOW, 0, &window, sizeof window);
	}
}

static void relay_input(Relay *relay)
{
	char chunk[FRAME_CHUNK_BYTES];
	ssize_t got = relay->input_open ? read(STDIN_FILENO, chunk, sizeof chunk) : 0;
	if (got < 0 && (errno == EINTR || errno == EAGAIN))
		return;
	for (ssize_t i = 0; terminal_is_raw && i < got; i++) {
		relay->escapes = chunk[i] == ESCAPE_KEY ? relay->escapes + 1 : 0;
		if (relay->escapes == INSISTENCE)
			finish(relay, RELAY_EXITED, STATUS_SIGNALLED + SIGKILL);
	}
	relay->input_open = got > 0;
	relay->input_wanted = false;
	frame_send(relay->port, FRAME_INPUT, 0, chunk, MAX(got, 0));
}

static bool owns_terminal(void)
{
	return isatty(STDOUT_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

static void send_job(Relay *relay)
{
	JobSettings *settings = &relay->job->settings;
	settings->terminal =
	        relay->input_open && owns_terminal() && tcgetattr(STDIN_FILENO, &cooked_modes) == 0;
	settings->terminal_errors = settings->terminal && isatty(STDERR_FILENO);
	settings->modes = cooked_modes;
	ioctl(STDOUT_FILENO, TIOCGWINSZ, &settings->window);
	settings->time_us = g_get_real_time();
	relay->booted = true;
	job_send(relay->port, relay->job);
}

/* Our caller may have left the descriptor non-blocking. */
static bool write_output(int fd, const char *data, size_t size)
{
	while (size > 0) {
		ssize_t done = write(fd, data, size);
		if (done >= 0) {
			data += done;
			size -= done;
		} else if (errno == EAGAIN || errno == EINTR) {
			poll(&(struct pollfd){ fd, POLLOUT, 0 }, 1, -1);
		} else {
			return false;
		}
	}
	return true;
}

static void relay_frame(Relay *relay, GError **error)
{
	FrameHeader frame;
	g_autofree char *data = frame_receive(relay->port, &frame);
	if (!data) {
		finish(relay, relay->booted ? RELAY_LOST : RELAY_UNBORN, 0);
		return;
	}
	switch (frame.kind) {
	case FRAME_BOOTED:
		send_job(relay);
		break;
	case FRAME_STARTED:
		relay->started = true;
		if (relay->job->settings.terminal)
			make_terminal_raw();
		break;
	case FRAME_OUTPUT:
		if (!write_output(frame.value == STDOUT_FILENO ? STDOUT_FILENO : STDERR_FILENO, data,
		                  frame.size))
			frame_send(relay->port, FRAME_CLOSE_OUTPUT, frame.value, NULL, 0);
		break;
	case FRAME_WANT_INPUT:
		relay->input_wanted = true;
		if (!relay->input_open)
			relay_input(relay);
		break;
	case FRAME_HEARD:
		relay->awaits_answer = false;
		break;
	case FRAME_EXITED:
		finish(relay, RELAY_EXITED, frame.value & 0xff);
		break;
	default:
		td_fail(error, TD_ERROR_SYSTEM, "%s", data);
		finish(relay, RELAY_FAILED, 0);
	}
}

static void on_silence(Relay *relay, GError **error)
{
	if (!relay->booted) {
		finish(relay, RELAY_SILENT, 0);
	} else if (!relay->awaits_answer) {
		/* The kernel may yet hang while the command stops. Signal 0 only asks for an answer. */
		send_signal(relay, 0);
	} else {
		td_fail(error, TD_ERROR_SYSTEM,
		        "the guest hangs: it did not answer within %d s, and was ended", ANSWER_TIMEOUT_S);
		finish(relay, RELAY_FAILED, 0);
	}
}

static void relay_until_end(Relay *relay, int boot_timeout_s, GError **error)
{
	while (!relay->ended) {
		/* Keys are read even if the guest takes none, so that the escape works when it hangs. */
		bool reading = relay->input_open && (relay->input_wanted || terminal_is_raw);
		struct pollfd ready[] = {
			{ relay->port, POLLIN, 0 },
			{ signal_pipe[0], POLLIN, 0 },
			{ reading ? STDIN_FILENO : -1, POLLIN, 0 },
		};
		int timeout_s = relay->booted ? ANSWER_TIMEOUT_S : boot_timeout_s;
		bool is_due = !relay->booted || relay->is_stopping;
		if (poll(ready, G_N_ELEMENTS(ready), is_due ? timeout_s * 1000 : -1) == 0)
			on_silence(relay, error);
		if (ready[0].revents)
			relay_frame(relay, error);
		if (ready[1].revents && !relay->ended)
			relay_signal(relay);
		if (ready[2].revents && !relay->ended)
			relay_input(relay);
	}
}

RelayEnd relay_run(int port, Job *job, bool with_input, int boot_timeout_s, int *status, GError **error)
{
	if (!g_unix_open_pipe(signal_pipe, FD_CLOEXEC, error))
		return RELAY_FAILED;
	struct sigaction before[G_N_ELEMENTS(relayed_signals)], before_ignored[G_N_ELEMENTS(ignored_signals)];
	for (size_t i = 0; i < G_N_ELEMENTS(relayed_signals); i++) {
		sigaction(relayed_signals[i], &(struct sigaction){ .sa_handler = on_signal }, &before[i]);
		if (relayed_signals[i] == SIGHUP && before[i].sa_handler == SIG_IGN)
			sigaction(SIGHUP, &before[i], NULL); /* nohup */
	}
	for (size_t i = 0; i < G_N_ELEMENTS(ignored_signals); i++)
		sigaction(ignored_signals[i], &(struct sigaction){ .sa_handler = SIG_IGN },
		          &before_ignored[i]);

	Relay relay = { .port = port, .job = job, .input_open = with_input };
	relay_until_end(&relay, boot_timeout_s, error);

	restore_terminal();
	for (size_t i = 0; i < G_N_ELEMENTS(relayed_signals); i++)
		sigaction(relayed_signals[i], &before[i], NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(ignored_signals); i++)
		sigaction(ignored_signals[i], &before_ignored[i], NULL);
	close(signal_pipe[0]);
	close(signal_pipe[1]);
	*status = relay.status;
	return relay.end;
}
