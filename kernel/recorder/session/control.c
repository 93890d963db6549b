/* A request is the verb as one byte, then the subject. A reply is a byte, 0 or 1 + a TdError, then a text. */
#include "recorder/session/control.h"

#include "base/cleanup.h"

#include <errno.h>
#include <glib-unix.h>
#include <stdint.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

enum {
	MAX_MESSAGE = 4096
};

const char *const control_verbs[] = { "status",     "flush",  "stop",    "add-pid",
	                              "remove-pid", "enable", "disable", NULL };

static const struct sockaddr_un address = { AF_UNIX, "/run/tracedeck.control" };

/* One client is served at a time, and the others wait in the socket's queue. */
struct Control {
	ControlHandler *handler;
	void *data;
	int listener;
	int client;
	guint source;
};

static bool send_message(int fd, uint8_t kind, const char *text)
{
	char message[MAX_MESSAGE] = { kind };
	g_strlcpy(message + 1, text, sizeof message - 1);
	return send(fd, message, 1 + strlen(message + 1), MSG_NOSIGNAL) > 0;
}

static char *receive_message(int fd, uint8_t *kind)
{
	char message[MAX_MESSAGE];
	ssize_t size = TEMP_FAILURE_RETRY(recv(fd, message, sizeof message, 0));
	if (size <= 0)
		return NULL;
	*kind = message[0];
	return g_strndup(message + 1, size - 1);
}

static gboolean on_client(int listener, GIOCondition condition, void *data);

static gboolean on_request(int client, G_GNUC_UNUSED GIOCondition condition, void *data)
{
	Control *control = data;
	uint8_t verb;
	g_autofree char *subject = receive_message(client, &verb);
	if (subject && verb < CONTROL_VERBS) {
		g_autoptr(GError) error = NULL;
		g_autofree char *reply = control->handler(control->data, verb, subject, &error);
		send_message(client, reply ? 0 : 1 + error->code, reply ? reply : error->message);
		if (verb == CONTROL_STOP) {
			/* The client waits for control_free() to hang up, so that it returns to a finished
			 * trace. */
			control->source = 0;
			return G_SOURCE_REMOVE;
		}
	}
	close(client);
	control->client = -1;
	control->source = g_unix_fd_add(control->listener, G_IO_IN, on_client, control);
	return G_SOURCE_REMOVE;
}

static gboolean on_client(int listener, G_GNUC_UNUSED GIOCondition condition, void *data)
{
	Control *control = data;
	control->client = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
	if (control->client < 0)
		return G_SOURCE_CONTINUE;
	control->source = g_unix_fd_add(control->client, G_IO_IN, on_request, control);
	return G_SOURCE_REMOVE;
}

Control *control_listen(ControlHandler *handler, void *data, GError **error)
{
	g_autoptr(Control) control = g_new(Control, 1);
	*control = (Control){ .handler = handler, .data = data, .client = -1 };
	control->listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	/* A socket that is there already was left by a recorder that was killed. */
	unlink(address.sun_path);
	if (control->listener < 0 ||
	    bind(control->listener, (const struct sockaddr *)&address, sizeof address) != 0 ||
	    chmod(address.sun_path, 0600) != 0 || listen(control->listener, SOMAXCONN) != 0) {
		td_fail_errno(error, "'tracedeck record control' will not work, since %s cannot be made",
		              address.sun_path);
		return NULL;
	}
	control->source = g_unix_fd_add(control->listener, G_IO_IN, on_client, control);
	return g_steal_pointer(&control);
}

void control_free(Control *control)
{
	if (!control)
		return;
	g_clear_handle_id(&control->source, g_source_remove);
	unlink(address.sun_path);
	if (control->client >= 0)
		close(control->client);
	if (control->listener >= 0)
		close(control->listener);
	g_free(control);
}

char *control_send(ControlVerb verb, const char *subject, GError **error)
{
	g_auto(Fd) fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
	if (fd < 0 || connect(fd, (const struct sockaddr *)&address, sizeof address) != 0) {
		if (errno == EACCES)
			td_fail(error, TD_ERROR_SYSTEM, "only root can control a recording; use sudo");
		else
			td_fail(error, TD_ERROR_NOT_FOUND,
			        "no recording is running here; one that uses --vm is controlled from inside "
			        "its guest");
		return NULL;
	}
	uint8_t outcome = 0;
	g_autofree char *reply = send_message(fd, verb, subject) ? receive_message(fd, &outcome) : NULL;
	if (!reply)
		td_fail(error, TD_ERROR_NOT_FOUND, "the recording ended before it could answer");
	else if (outcome)
		td_fail(error, outcome - 1, "%s", reply);
	else
		g_free(receive_message(fd, &outcome)); /* until the recorder hangs up */
	return outcome ? NULL : g_steal_pointer(&reply);
}
