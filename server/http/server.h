/* The HTTP server. One thread watches the connections; a pool answers the requests. */
#pragma once

#include "http/routes.h"

#define HTTP_ANY_PORT 0
#define HTTP_DEFAULT_PORT (-1) /* 8420, or the next that is free */

typedef struct HttpServer HttpServer;

/* address is a loopback address or "localhost". */
HttpServer *http_server_start(const Services *services, const char *address, int port, GError **error);

/* "http://127.0.0.1:8420/" */
const char *http_server_url(const HttpServer *server);

/* Waits for the requests that are being answered. */
void http_server_stop(HttpServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpServer, http_server_stop)
