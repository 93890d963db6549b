#include "http/server.h"

#include "http/door.h"
#include "http/exchange.h"

#include <sys/resource.h>

#define ANSWERING_THREADS 64
#define CROWD_THREADS 16 /* each may be making a large reply */
#define IDLE_TIMEOUT_S 120
#define DOOR_TIMEOUT_S 10
#define DOOR_CONNECTIONS 64
#define MAX_CONNECTIONS 4000
#define SPARE_DESCRIPTORS 256
/* For the request line and headers. Every connection costs this much, and a class makes thousands. */
#define HEAD_MAX_BYTES (128 << 10)
#define SHARED_HEAD_MAX_BYTES (32 << 10)

#define PAGE_POLICY                                                                                          \
	"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "              \
	"frame-src 'self'; font-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "   \
	"connect-src 'self'"

static bool start_door(HttpServer *server, GError **error)
{
	int fd = door_open(server->access, error);
	if (fd < 0)
		return false;
	server->door = MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
	                                exchange_handle_at_door, server, MHD_OPTION_LISTEN_SOCKET, fd,
	                                MHD_OPTION_NOTIFY_COMPLETED, exchange_end, server,
	                                MHD_OPTION_CONNECTION_TIMEOUT, DOOR_TIMEOUT_S,
	                                MHD_OPTION_CONNECTION_LIMIT, DOOR_CONNECTIONS, MHD_OPTION_END);
	return server->door || td_fail_errno(error, "cannot start the HTTP server");
}

static bool read_pem(const char *option, const char *path, char **text, GError **error)
{
	g_autoptr(GError) cause = NULL;
	return !path || g_file_get_contents(path, text, NULL, &cause) ||
	       td_fail(error, TD_ERROR_INPUT, "cannot read the file of %s: %s", option, cause->message);
}

/* A shared server raises its limit of open files as far as it needs and may. */
static unsigned allow_connections(bool is_shared)
{
	struct rlimit files = { 0 };
	getrlimit(RLIMIT_NOFILE, &files);
	if (is_shared) {
		files.rlim_cur =
		        MAX(files.rlim_cur, MIN(files.rlim_max, MAX_CONNECTIONS + SPARE_DESCRIPTORS));
		setrlimit(RLIMIT_NOFILE, &files);
	}
	return MIN(MAX_CONNECTIONS, files.rlim_cur - MIN(SPARE_DESCRIPTORS, files.rlim_cur / 2));
}

static bool start_daemon(HttpServer *server, const HttpOptions *options, GError **error)
{
	Address *address = server->address;
	int fd = sockets_listen(address->interface, &address->port, error);
	if (fd < 0)
		return false;
	struct MHD_OptionItem tls[] = {
		{ address->has_tls ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0, server->certificate },
		{ MHD_OPTION_HTTPS_MEM_KEY, 0, server->key },
		{ MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1" },
		{ MHD_OPTION_END, 0, NULL },
	};
	server->daemon = MHD_start_daemon(
	        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME |
	                (address->has_tls ? MHD_USE_TLS : 0),
	        0, NULL, NULL, exchange_handle, server, MHD_OPTION_LISTEN_SOCKET, fd,
	        MHD_OPTION_NOTIFY_COMPLETED, exchange_end, server, MHD_OPTION_CONNECTION_TIMEOUT,
	        IDLE_TIMEOUT_S, MHD_OPTION_CONNECTION_LIMIT, allow_connections(address->is_shared),
	        MHD_OPTION_CONNECTION_MEMORY_LIMIT,
	        (size_t)(address->is_shared ? SHARED_HEAD_MAX_BYTES : HEAD_MAX_BYTES),
	        MHD_OPTION_URI_LOG_CALLBACK, exchange_count_parameters, NULL, MHD_OPTION_UNESCAPE_CALLBACK,
	        exchange_unescape, NULL, MHD_OPTION_ARRAY, tls, MHD_OPTION_END);
	if (server->daemon)
		return true;
	if (address->has_tls)
		return td_fail(error, TD_ERROR_INPUT,
		               "cannot start TLS; %s must be a PEM certificate, and %s its PEM key without a "
		               "password",
		               options->tls_cert, options->tls_key);
	return td_fail_errno(error, "cannot start the HTTP server");
}

HttpServer *http_server_start(const Services *services, const HttpOptions *options, GError **error)
{
	g_autoptr(HttpServer) server = g_new0(HttpServer, 1);
	server->services = services;
	g_mutex_init(&server->lock);
	server->for_owner = g_thread_pool_new(exchange_work, NULL, ANSWERING_THREADS, false, NULL);
	server->for_guests = g_thread_pool_new(
	        exchange_work, NULL, options->share ? CROWD_THREADS : ANSWERING_THREADS, false, NULL);
	server->crowd = options->share ? crowd_new() : NULL;
	server->address = address_new(options, error);
	server->access = server->address ? access_new(server->address, error) : NULL;
	if (!server->access || !read_pem("--tls-cert", options->tls_cert, &server->certificate, error) ||
	    !read_pem("--tls-key", options->tls_key, &server->key, error) ||
	    (!options->share && !start_door(server, error)))
		return NULL;
	server->page_policy = g_strjoin(" ", PAGE_POLICY, server->access->door_url, NULL);
	return start_daemon(server, options, error) ? g_steal_pointer(&server) : NULL;
}

const Access *http_server_access(const HttpServer *server)
{
	return server->access;
}

void http_server_stop(HttpServer *server)
{
	/* libmicrohttpd must not be stopped while a connection is suspended. */
	g_mutex_lock(&server->lock);
	server->is_stopping = true;
	g_mutex_unlock(&server->lock);
	g_thread_pool_free(server->for_owner, false, true);
	g_thread_pool_free(server->for_guests, false, true);
	feed_close(server->services->presenter);
	g_clear_pointer(&server->daemon, MHD_stop_daemon);
	g_clear_pointer(&server->door, MHD_stop_daemon);
	g_clear_pointer(&server->crowd, crowd_free);
	g_clear_pointer(&server->access, access_free);
	g_clear_pointer(&server->address, address_free);
	g_mutex_clear(&server->lock);
	g_free(server->page_policy);
	g_free(server->certificate);
	g_free(server->key);
	g_free(server);
}
