#include "http/exchange.h"

#include "http/door.h"

#define PARTING_TIMEOUT_S 1
#define MAX_DROPPED_BYTES (16 << 20)
#define STREAM_BUFFER_BYTES (16 << 10)

/* An inert document keeps its origin so that the page can reach into its frame; it still runs no script. */
#define INERT_POLICY                                                                                         \
	"default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; "    \
	"form-action 'none'; frame-ancestors 'self'; sandbox allow-same-origin"

static const char *const common_headers[][2] = {
	{ "Cache-Control", "private, no-cache" },
	{ "Cross-Origin-Resource-Policy", "same-origin" },
	{ "Referrer-Policy", "no-referrer" },
	{ "X-Content-Type-Options", "nosniff" },
};

/* While its connection is suspended, it belongs to whoever will resume it. */
typedef struct {
	HttpServer *server;
	struct MHD_Connection *connection;
	Request request;
	bool is_head;
	uint64_t dropped_bytes;
	Reply reply;
	bool is_of_crowd;
	FeedListener listener;

	GString *piece; /* of a stream */
	size_t piece_sent;
	bool is_last_piece;
} Exchange;

static void make_reply(Exchange *exchange)
{
	const HttpServer *server = exchange->server;
	const Request *request = &exchange->request;
	exchange->is_of_crowd = server->crowd && request->visitor != VISITOR_OWNER;
	exchange->reply = exchange->is_of_crowd ? crowd_answer(server->crowd, server->services, request)
	                                        : route(server->services, request);
	if (server->crowd && request_writes(request))
		crowd_note_change(server->crowd);
}

static void make_piece(Exchange *exchange)
{
	exchange->is_last_piece = !exchange->reply.stream.next(exchange->reply.stream.state, exchange->piece);
}

void exchange_work(void *data, G_GNUC_UNUSED void *pool_data)
{
	Exchange *exchange = data;
	if (!exchange->server->is_stopping)
		(exchange->piece ? make_piece : make_reply)(exchange);
	MHD_resume_connection(exchange->connection);
}

/* False if the server is stopping. */
static bool hand_over(Exchange *exchange)
{
	HttpServer *server = exchange->server;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);
	if (server->is_stopping)
		return false;
	MHD_suspend_connection(exchange->connection);
	g_thread_pool_push(exchange->request.visitor == VISITOR_OWNER ? server->for_owner
	                                                              : server->for_guests,
	                   exchange, NULL);
	return true;
}

/* Gets the next piece, or else suspends the connection until there may be one. False if none will come. */
static bool ask_for_piece(Exchange *exchange)
{
	exchange->piece_sent = 0;
	g_string_truncate(exchange->piece, 0);
	if (request_is_abandoned(&exchange->request))
		return false;
	Feed *feed = exchange->reply.feed;
	return feed ? feed_next(feed, &exchange->listener, exchange->piece) : hand_over(exchange);
}

static ssize_t read_stream(void *data, G_GNUC_UNUSED uint64_t position, char *buffer, size_t room)
{
	Exchange *exchange = data;
	if (exchange->piece_sent == exchange->piece->len) {
		if (exchange->is_last_piece)
			return MHD_CONTENT_READER_END_OF_STREAM;
		if (!ask_for_piece(exchange))
			return MHD_CONTENT_READER_END_WITH_ERROR;
		if (!exchange->reply.feed)
			return 0; /* a pool's thread is writing the piece */
	}
	size_t size = MIN(room, exchange->piece->len - exchange->piece_sent);
	memcpy(buffer, exchange->piece->str + exchange->piece_sent, size);
	exchange->piece_sent += size;
	return size;
}

static void suspend(void *connection)
{
	MHD_suspend_connection(connection);
}

static void resume(void *connection)
{
	MHD_resume_connection(connection);
}

static struct MHD_Response *create_stream(Exchange *exchange)
{
	exchange->piece = g_string_new(NULL);
	exchange->listener =
	        (FeedListener){ &exchange->request, suspend, resume, exchange->connection, 0, 0 };
	struct MHD_Response *response = MHD_create_response_from_callback(
	        MHD_SIZE_UNKNOWN, STREAM_BUFFER_BYTES, read_stream, exchange, NULL);
	/* libmicrohttpd 0.9.75 would send a last chunk, which the client takes for the next reply's start. */
	if (response && exchange->is_head)
		MHD_set_response_options(response, MHD_RF_HTTP_1_0_COMPATIBLE_STRICT, MHD_RO_END);
	return response;
}

/* The response may outlive its exchange, so it holds the body itself. */
static struct MHD_Response *create_whole(GBytes *body)
{
	size_t size;
	const void *data = g_bytes_get_data(body, &size);
	struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
	        size, (void *)data, (MHD_ContentReaderFreeCallback)g_bytes_unref, body);
	if (response)
		g_bytes_ref(body);
	return response;
}

static bool add_headers(struct MHD_Response *response, const HttpServer *server, const Reply *reply)
{
	bool is_added =
	        MHD_add_response_header(response, "Content-Type", reply->content_type) &&
	        MHD_add_response_header(response, "Content-Security-Policy",
	                                reply->policy == POLICY_PAGE ? server->page_policy : INERT_POLICY);
	for (size_t i = 0; is_added && i < G_N_ELEMENTS(common_headers); i++)
		is_added = MHD_add_response_header(response, common_headers[i][0], common_headers[i][1]);
	for (unsigned i = 0; is_added && reply->headers && i < reply->headers->len; i += 2)
		is_added = MHD_add_response_header(response, reply->headers->pdata[i],
		                                   reply->headers->pdata[i + 1]);
	return is_added;
}

static enum MHD_Result send_reply(Exchange *exchange)
{
	const Reply *reply = &exchange->reply;
	struct MHD_Response *response = reply->body ? create_whole(reply->body) : create_stream(exchange);
	if (!response)
		return MHD_NO;
	enum MHD_Result result = add_headers(response, exchange->server, reply)
	                                 ? MHD_queue_response(exchange->connection, reply->status, response)
	                                 : MHD_NO;
	MHD_destroy_response(response);
	return result;
}

static enum MHD_Result add_value(void *data, enum MHD_ValueKind kind, const char *name, const char *value)
{
	Exchange *exchange = data;
	(kind == MHD_HEADER_KIND ? request_add_header : request_add_parameter)(&exchange->request, name,
	                                                                       value ?: "");
	return MHD_YES;
}

static Exchange *exchange_begin(HttpServer *server, struct MHD_Connection *connection, const char *path,
                                const char *method)
{
	Exchange *exchange = g_new0(Exchange, 1);
	exchange->server = server;
	exchange->connection = connection;
	exchange->is_head = g_str_equal(method, "HEAD");
	request_init(&exchange->request, method, path,
	             MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
	             &server->is_stopping);
	MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND | MHD_HEADER_KIND, add_value, exchange);
	return exchange;
}

void exchange_end(G_GNUC_UNUSED void *server, G_GNUC_UNUSED struct MHD_Connection *connection, void **state,
                  G_GNUC_UNUSED enum MHD_RequestTerminationCode why)
{
	Exchange *exchange = g_steal_pointer(state);
	if (!exchange)
		return;
	if (exchange->is_of_crowd)
		crowd_forget(exchange->server->crowd, &exchange->reply);
	if (exchange->reply.feed)
		feed_leave(exchange->reply.feed, &exchange->listener);
	reply_clear(&exchange->reply);
	request_clear(&exchange->request);
	if (exchange->piece)
		g_string_free(exchange->piece, true);
	g_free(exchange);
}

static Reply refuse_body(const GError *error)
{
	return reply_refusal(error->code == TD_ERROR_LIMIT ? 413 : 507, error->message);
}

/* What can be answered from the head alone. */
static Reply screen(Exchange *exchange)
{
	Request *request = &exchange->request;
	Reply reply = access_admit(exchange->server->access, request);
	if (reply.status)
		return reply;
	g_autoptr(GError) error = NULL;
	if (request_is_for_api(request) && !request_check_query(request, &error))
		return reply_error(error, NULL);
	bool is_upload = request_writes(request) && route_takes_upload(request);
	return request_expect_body(request, is_upload, &error) ? reply : refuse_body(error);
}

/* libmicrohttpd takes no reply in the middle of a body, so the rest of a refused one is dropped. */
static enum MHD_Result receive(Exchange *exchange, const char *piece, size_t size)
{
	g_autoptr(GError) error = NULL;
	if (!exchange->reply.status && !request_receive(&exchange->request, piece, size, &error))
		exchange->reply = refuse_body(error);
	if (exchange->reply.status == 413)
		exchange->dropped_bytes += size;
	return exchange->dropped_bytes > MAX_DROPPED_BYTES ? MHD_NO : MHD_YES;
}

static void close_when_idle(struct MHD_Connection *connection)
{
	MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, (unsigned)PARTING_TIMEOUT_S);
}

/* With epoll, libmicrohttpd overlooks a hang-up that arrives together with data. */
static void notice_hang_up(const Exchange *exchange)
{
	if (request_is_abandoned(&exchange->request))
		close_when_idle(exchange->connection);
}

/* libmicrohttpd 0.9.75 neither answers nor hangs up when the parameters outgrow a connection's memory. */
void *exchange_count_parameters(G_GNUC_UNUSED void *data, const char *url, struct MHD_Connection *connection)
{
	unsigned separators = 0;
	for (; url && *url; url++)
		separators += *url == '&';
	if (separators > 2 * REQUEST_MAX_PARAMETERS)
		close_when_idle(connection);
	return NULL;
}

/* A NUL would cut a path or a name short unseen. The byte in its place is in no route and in no UTF-8. */
size_t exchange_unescape(G_GNUC_UNUSED void *data, G_GNUC_UNUSED struct MHD_Connection *connection,
                         char *text)
{
	size_t size = MHD_http_unescape(text);
	for (char *nul = text; (nul = memchr(nul, '\0', text + size - nul));)
		*nul = '\xff';
	return size;
}

/* Called when the headers are in, for each piece of a body, at the request's end, and again once resumed. */
enum MHD_Result exchange_handle(void *server, struct MHD_Connection *connection, const char *path,
                                const char *method, G_GNUC_UNUSED const char *version, const char *upload,
                                size_t *upload_size, void **state)
{
	Exchange *exchange = *state;
	if (!exchange) {
		*state = exchange = exchange_begin(server, connection, path, method);
		notice_hang_up(exchange);
		exchange->reply = screen(exchange);
		return exchange->reply.status ? send_reply(exchange) : MHD_YES;
	}
	if (*upload_size) {
		size_t size = *upload_size;
		*upload_size = 0;
		notice_hang_up(exchange);
		return receive(exchange, upload, size);
	}
	if (exchange->reply.status)
		return send_reply(exchange);
	return hand_over(exchange) ? MHD_YES : MHD_NO;
}

enum MHD_Result exchange_handle_at_door(void *server, struct MHD_Connection *connection, const char *path,
                                        const char *method, G_GNUC_UNUSED const char *version,
                                        G_GNUC_UNUSED const char *upload, G_GNUC_UNUSED size_t *upload_size,
                                        void **state)
{
	Exchange *exchange = *state = exchange_begin(server, connection, path, method);
	exchange->reply = door_answer(exchange->server->access, &exchange->request);
	return send_reply(exchange);
}
