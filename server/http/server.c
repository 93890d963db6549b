#include "http/server.h"

#include <errno.h>
#include <gio/gio.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <unistd.h>

#define FIRST_DEFAULT_PORT 8420
#define DEFAULT_PORTS 50
#define ANSWERING_THREADS 64
#define IDLE_TIMEOUT_S 120
#define REQUEST_MAX_BYTES (128 << 10)

/* An inert document keeps its origin so that the page can reach into its frame; it still runs no script. */
static const char *const policies[] = {
	[POLICY_INERT] = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
	                 "base-uri 'none'; "
	                 "form-action 'none'; frame-ancestors 'self'; sandbox allow-same-origin",
	[POLICY_PAGE] =
	        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
	        "connect-src 'self'; frame-src 'self'; font-src 'self'; base-uri 'none'; form-action 'none'; "
	        "frame-ancestors 'none'",
};

static const char *const common_headers[][2] = {
	{ "Cache-Control", "no-cache" },
	{ "Cross-Origin-Resource-Policy", "same-origin" },
	{ "Referrer-Policy", "no-referrer" },
	{ "X-Content-Type-Options", "nosniff" },
};

struct HttpServer {
	const Services *services;
	struct MHD_Daemon *daemon;
	char *url;
	GMutex lock;
	GThreadPool *answerers; /* NULL once stopping */
};

typedef struct {
	struct MHD_Connection *connection;
	Request request;
	bool has_nul;
	Reply reply; /* its body is NULL until it is made */
} Exchange;

static enum MHD_Result send_reply(struct MHD_Connection *connection, Reply reply)
{
	size_t size;
	const void *body = g_bytes_get_data(reply.body, &size);
	struct MHD_Response *response =
	        MHD_create_response_from_buffer(size, (void *)body, MHD_RESPMEM_PERSISTENT);
	if (!response)
		return MHD_NO;
	MHD_add_response_header(response, "Content-Type", reply.content_type);
	MHD_add_response_header(response, "Content-Security-Policy", policies[reply.policy]);
	for (size_t i = 0; i < G_N_ELEMENTS(common_headers); i++)
		MHD_add_response_header(response, common_headers[i][0], common_headers[i][1]);
	if (reply.status == MHD_HTTP_METHOD_NOT_ALLOWED)
		MHD_add_response_header(response, "Allow", "GET, HEAD");
	enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
	MHD_destroy_response(response);
	return result;
}

static GInetAddress *parse_address(const char *text)
{
	return g_inet_address_new_from_string(g_ascii_strcasecmp(text, "localhost") == 0 ? "127.0.0.1"
	                                                                                 : text);
}

/* Another name for this machine could be one that a hostile page's DNS points here. The port may be a
 * tunnel's. */
static bool is_own_host(const char *host)
{
	g_autoptr(GSocketConnectable) parsed = host ? g_network_address_parse(host, 80, NULL) : NULL;
	g_autoptr(GInetAddress) address =
	        parsed ? parse_address(g_network_address_get_hostname(G_NETWORK_ADDRESS(parsed))) : NULL;
	return address && g_inet_address_get_is_loopback(address);
}

static enum MHD_Result add_parameter(void *data, G_GNUC_UNUSED enum MHD_ValueKind kind, const char *name,
                                     G_GNUC_UNUSED size_t name_size, const char *value, size_t value_size)
{
	Exchange *exchange = data;
	exchange->has_nul |= value && strlen(value) != value_size;
	g_hash_table_insert(exchange->request.query, g_strdup(name), g_strdup(value ? value : ""));
	return MHD_YES;
}

static Exchange *begin_exchange(struct MHD_Connection *connection, const char *path, const char *method)
{
	Exchange *exchange = g_new0(Exchange, 1);
	exchange->connection = connection;
	exchange->request =
	        (Request){ g_strdup(path), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) };
	MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, add_parameter, exchange);
	if (!is_own_host(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host")))
		exchange->reply = reply_refusal(403, "the Host header does not name this server; use the "
		                                     "address that 'tracedeck serve' printed");
	else if (!g_str_equal(method, "GET") && !g_str_equal(method, "HEAD"))
		exchange->reply = reply_refusal(405, "this server answers only GET and HEAD");
	else if (exchange->has_nul)
		exchange->reply = reply_refusal(400, "a parameter holds a NUL byte");
	return exchange;
}

static void end_exchange(G_GNUC_UNUSED void *server, G_GNUC_UNUSED struct MHD_Connection *connection,
                         void **state, G_GNUC_UNUSED enum MHD_RequestTerminationCode why)
{
	Exchange *exchange = g_steal_pointer(state);
	if (!exchange)
		return;
	g_free(exchange->request.path);
	g_hash_table_unref(exchange->request.query);
	g_bytes_unref(exchange->reply.body);
	g_free(exchange);
}

static void answer(void *data, void *server_data)
{
	Exchange *exchange = data;
	const HttpServer *server = server_data;
	bool is_api = g_str_has_prefix(exchange->request.path, "/api/");
	exchange->reply = (is_api ? route_api : route_file)(server->services, &exchange->request);
	MHD_resume_connection(exchange->connection);
}

/* Called when the headers are in, for each piece of a body, at the request's end, and again once resumed. */
static enum MHD_Result handle(void *data, struct MHD_Connection *connection, const char *path,
                              const char *method, G_GNUC_UNUSED const char *version,
                              G_GNUC_UNUSED const char *upload, size_t *upload_size, void **state)
{
	HttpServer *server = data;
	bool is_first_call = !*state;
	if (is_first_call)
		*state = begin_exchange(connection, path, method);
	Exchange *exchange = *state;
	if (exchange->reply.body)
		return send_reply(connection, exchange->reply);
	if (is_first_call || *upload_size) {
		*upload_size = 0;
		return MHD_YES;
	}
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
	if (!server->answerers)
		return MHD_NO;
	MHD_suspend_connection(connection);
	g_thread_pool_push(server->answerers, exchange, NULL);
	return MHD_YES;
}

/* A listening socket; or -1, with the cause in errno. Sets *port to the one that it got. */
static int listen_on(GInetAddress *address, int *port)
{
	union {
		struct sockaddr any;
		struct sockaddr_in v4;
		struct sockaddr_in6 v6;
	} native = { 0 };
	g_autoptr(GSocketAddress) wanted = g_inet_socket_address_new(address, *port);
	g_socket_address_to_native(wanted, &native, sizeof native, NULL);
	socklen_t size = g_socket_address_get_native_size(wanted);
	int fd = socket(native.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	if (fd < 0)
		return -1;
	setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int));
	if (bind(fd, &native.any, size) != 0 || listen(fd, SOMAXCONN) != 0 ||
	    getsockname(fd, &native.any, &size) != 0) {
		close(fd);
		return -1;
	}
	*port = ntohs(native.any.sa_family == AF_INET ? native.v4.sin_port : native.v6.sin6_port);
	return fd;
}

static int open_socket(HttpServer *server, const char *address_text, int port, GError **error)
{
	g_autoptr(GInetAddress) address = parse_address(address_text);
	if (!address || !g_inet_address_get_is_loopback(address)) {
		td_fail(error, TD_ERROR_USAGE,
		        "--listen takes a loopback address such as 127.0.0.1 or ::1, not '%s'; reach it from "
		        "elsewhere with 'ssh -L'",
		        address_text);
		return -1;
	}
	int last_port = port == HTTP_DEFAULT_PORT ? FIRST_DEFAULT_PORT + DEFAULT_PORTS - 1 : port;
	int fd;
	for (port = port == HTTP_DEFAULT_PORT ? FIRST_DEFAULT_PORT : port;
	     (fd = listen_on(address, &port)) < 0; port++) {
		if (errno != EADDRINUSE || port == last_port) {
			td_fail(error, TD_ERROR_SYSTEM,
			        "cannot listen on port %d of %s (%s); choose another with --port, or --port "
			        "0 for any free one",
			        port, address_text, g_strerror(errno));
			return -1;
		}
	}
	g_autofree char *host = g_inet_address_to_string(address);
	server->url = g_uri_join(G_URI_FLAGS_NONE, "http", NULL, host, port, "/", NULL, NULL);
	return fd;
}

HttpServer *http_server_start(const Services *services, const char *address, int port, GError **error)
{
	g_autoptr(HttpServer) server = g_new0(HttpServer, 1);
	server->services = services;
	g_mutex_init(&server->lock);
	server->answerers = g_thread_pool_new(answer, server, ANSWERING_THREADS, false, NULL);
	int fd = open_socket(server, address, port, error);
	if (fd < 0)
		return NULL;
	server->daemon = MHD_start_daemon(
	        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, handle, server,
	        MHD_OPTION_LISTEN_SOCKET, fd, MHD_OPTION_NOTIFY_COMPLETED, end_exchange, server,
	        MHD_OPTION_CONNECTION_TIMEOUT, IDLE_TIMEOUT_S, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
	        (size_t)REQUEST_MAX_BYTES, MHD_OPTION_END);
	if (!server->daemon) {
		td_fail_errno(error, "cannot start the HTTP server");
		return NULL;
	}
	return g_steal_pointer(&server);
}

const char *http_server_url(const HttpServer *server)
{
	return server->url;
}

void http_server_stop(HttpServer *server)
{
	/* libmicrohttpd must not be stopped while a connection is suspended. */
	g_mutex_lock(&server->lock);
	GThreadPool *answerers = g_steal_pointer(&server->answerers);
	g_mutex_unlock(&server->lock);
	g_thread_pool_free(answerers, false, true);
	if (server->daemon)
		MHD_stop_daemon(server->daemon);
	g_mutex_clear(&server->lock);
	g_free(server->url);
	g_free(server);
}
