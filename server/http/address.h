/* Where a server listens, and the names by which it is reached. Any thread, once it has its port. */
#pragma once

#include "http/sockets.h"

/* As on the command line; any text may be NULL. */
typedef struct {
	gboolean share;
	char *listen, *port, *base_path, *public_url, *tls_cert, *tls_key;
} HttpOptions;

typedef struct {
	GInetAddress *interface;
	int port;
	bool is_shared, has_tls, is_proxied;
	char *base_path;  /* "" or "/a/b" */
	GUri *public_url; /* may be NULL */
} Address;

/* Checks the options. The port may still be SOCKETS_ANY_PORT or SOCKETS_DEFAULT_PORT. */
Address *address_new(const HttpOptions *options, GError **error);
void address_free(Address *address);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Address, address_free)

/* The start page, such as "http://127.0.0.1:8420/": for this machine's browser, and for others'. */
char *address_local_url(const Address *address);
char *address_outer_url(const Address *address);

/* Whether a Host header names this server. Its port may be a tunnel's. */
bool address_has_host(const Address *address, const char *host);

/* Whether an Origin header is that of the public URL; or of this very port, on loopback. */
bool address_is_public_origin(const Address *address, const char *origin);
bool address_is_local_origin(const Address *address, const char *origin);
