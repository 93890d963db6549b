/* Listening, and what the system knows about addresses and connections. */
#pragma once

#include "base/error.h"

#include <gio/gio.h>
#include <sys/types.h>

#define SOCKETS_ANY_PORT 0
#define SOCKETS_DEFAULT_PORT (-1) /* 8420, or the next that is free */

/* A numeric address or "localhost"; else NULL. */
GInetAddress *sockets_parse_address(const char *text);

/* A listening socket, or -1. Sets *port to the one that it got. */
int sockets_listen(GInetAddress *address, int *port, GError **error);

/* The IPv4 address at which neighbours most likely reach this machine; failing that, its name. */
char *sockets_own_address(void);

/* Whose socket is at the other end of a connection over 127.0.0.1; false if the system does not tell. */
bool sockets_find_peer_user(int socket, uid_t *user);
