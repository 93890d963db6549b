#include "http/request.h"

#include "base/paths.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#define STALE_UPLOAD_S (24 * 60 * 60)

void request_init(Request *request, const char *method, const char *path, int socket)
{
	*request = (Request){
		.method = g_strdup(g_str_equal(method, "HEAD") ? "GET" : method),
		.path = g_strdup(path),
		.query = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		.headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		.socket = socket,
		.body = g_string_new(NULL),
		.upload_fd = -1,
	};
}

void request_clear(Request *request)
{
	g_free(request->method);
	g_free(request->path);
	g_hash_table_unref(request->query);
	g_hash_table_unref(request->headers);
	g_string_free(request->body, true);
	if (request->upload_fd >= 0) {
		close(request->upload_fd);
		unlink(request->upload_path);
	}
	g_free(request->upload_path);
}

static bool check_size(uint64_t size, bool is_upload, GError **error)
{
	uint64_t most = is_upload ? REQUEST_MAX_UPLOAD_BYTES : REQUEST_MAX_BODY_BYTES;
	if (size <= most)
		return true;
	g_autofree char *text = g_format_size_full(most, G_FORMAT_SIZE_IEC_UNITS);
	return td_fail(error, TD_ERROR_LIMIT,
	               "the request's body is larger than the %s that this route takes", text);
}

/* What a server that was killed left behind. */
static void remove_stale_uploads(const char *folder)
{
	g_autoptr(GPtrArray) names = paths_list(folder, NULL);
	for (unsigned i = 0; names && i < names->len; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
		struct stat status;
		if (lstat(path, &status) == 0 && time(NULL) - status.st_mtime > STALE_UPLOAD_S)
			unlink(path);
	}
}

static bool open_upload(Request *request, GError **error)
{
	g_autofree char *folder = paths_cache("incoming", error);
	if (!folder)
		return false;
	remove_stale_uploads(folder);
	request->upload_path = g_build_filename(folder, "XXXXXX", NULL);
	request->upload_fd = g_mkstemp_full(request->upload_path, O_WRONLY | O_CLOEXEC, 0600);
	return request->upload_fd >= 0 || td_fail_errno(error, "cannot store the upload in %s", folder);
}

bool request_expect_body(Request *request, bool as_upload, GError **error)
{
	const char *length = request_header(request, "content-length");
	return check_size(length ? g_ascii_strtoull(length, NULL, 10) : 0, as_upload, error) &&
	       (!as_upload || open_upload(request, error));
}

bool request_receive(Request *request, const char *piece, size_t size, GError **error)
{
	request->received_bytes += size;
	if (!check_size(request->received_bytes, request->upload_path != NULL, error))
		return false;
	if (request->upload_path)
		return fd_write_all(request->upload_fd, piece, size) ||
		       td_fail_errno(error, "cannot store the upload as %s", request->upload_path);
	if (request_writes(request))
		g_string_append_len(request->body, piece, size);
	return true;
}

json_t *request_json(const Request *request, GError **error)
{
	json_error_t fault;
	json_t *value = json_loadb(request->body->str, request->body->len, JSON_REJECT_DUPLICATES, &fault);
	if (json_is_object(value))
		return value;
	if (value)
		td_fail(error, TD_ERROR_USAGE, "the request's body must be a JSON object");
	else
		td_fail(error, TD_ERROR_USAGE, "the request's body is not JSON: line %d: %s", fault.line,
		        fault.text);
	json_decref(value);
	return NULL;
}

void request_append_query(const Request *request, GString *out)
{
	g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(request->query), (GCompareFunc)strcmp);
	char separator = '?';
	for (const GList *name = names; name; name = name->next) {
		if (g_str_equal(name->data, "token"))
			continue;
		g_string_append_uri_escaped(g_string_append_c(out, separator), name->data, NULL, false);
		g_string_append_uri_escaped(g_string_append_c(out, '='),
		                            request_parameter(request, name->data), ",", false);
		separator = '&';
	}
}

bool request_is_abandoned(const Request *request)
{
	return poll(&(struct pollfd){ .fd = request->socket, .events = POLLRDHUP }, 1, 0) > 0;
}
