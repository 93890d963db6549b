/* How `tracedeck record control` reaches the running recorder: one request and one reply on a root-only
 * socket. */
#pragma once

#include "base/error.h"

typedef enum {
	CONTROL_STATUS,
	CONTROL_FLUSH,
	CONTROL_STOP,
	/* These take a subject. */
	CONTROL_ADD_PID,
	CONTROL_REMOVE_PID,
	CONTROL_ENABLE,
	CONTROL_DISABLE,
	CONTROL_VERBS,
} ControlVerb;

/* By verb, and NULL-terminated. */
extern const char *const control_verbs[];

/* Returns the text of the reply, which may be empty, or NULL with an error. */
typedef char *ControlHandler(void *data, ControlVerb verb, const char *subject, GError **error);

typedef struct Control Control;

/* Answers from GLib's default main context. Only the process that has the device open may call this. */
Control *control_listen(ControlHandler *handler, void *data, GError **error);
void control_free(Control *control);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Control, control_free)

/* The other end: returns what the handler did. */
char *control_send(ControlVerb verb, const char *subject, GError **error);
