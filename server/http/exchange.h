/* One request on its way through libmicrohttpd: the callbacks that server.c starts it with. */
#pragma once

#include "http/crowd.h"
#include "http/server.h"

#include <microhttpd.h>

struct HttpServer {
	const Services *services;
	Address *address;
	Access *access;
	char *page_policy, *certificate, *key;
	struct MHD_Daemon *daemon, *door;
	Crowd *crowd; /* NULL unless shared */

	GMutex lock;
	atomic_bool is_stopping;
	GThreadPool *for_owner, *for_guests; /* apart, so that no crowd delays the presenter */
};

/* The body of both pools. */
void exchange_work(void *data, void *pool_data);

/* On the thread that watches the connections, in this order. */
void *exchange_count_parameters(void *data, const char *url, struct MHD_Connection *connection);
size_t exchange_unescape(void *data, struct MHD_Connection *connection, char *text);
enum MHD_Result exchange_handle(void *server, struct MHD_Connection *connection, const char *path,
                                const char *method, const char *version, const char *upload,
                                size_t *upload_size, void **state);
enum MHD_Result exchange_handle_at_door(void *server, struct MHD_Connection *connection, const char *path,
                                        const char *method, const char *version, const char *upload,
                                        size_t *upload_size, void **state);
void exchange_end(void *server, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode why);
