/* The HTTP server. One thread watches the connections; pools answer the requests. */
#pragma once

#include "http/access.h"
#include "http/routes.h"

typedef struct HttpServer HttpServer;

HttpServer *http_server_start(const Services *services, const HttpOptions *options, GError **error);

/* Its address and secrets. */
const Access *http_server_access(const HttpServer *server);

/* Waits for the routes that are running, which see their requests as abandoned. Cuts all else short. */
void http_server_stop(HttpServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpServer, http_server_stop)
