#include "http/request.h"

#include "base/fd.h"
#include "base/paths.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#define MAX_TEXT_BYTES (16 << 10)
#define MAX_BODY_BYTES (4 << 20)
#define MAX_UPLOAD_BYTES (64ULL << 30)
#define STALE_UPLOAD_S (24 * 60 * 60)

void request_init(Request *request, const char *method, const char *path, int socket,
                  const atomic_bool *is_server_stopping)
{
	*request = (Request){
		.method = g_strdup(g_str_equal(method, "HEAD") ? "GET" : method),
		.path = g_strdup(path),
		.query = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		.headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		.socket = socket,
		.is_server_stopping = is_server_stopping,
		.body = g_string_new(NULL),
		.upload_fd = -1,
	};
}

void request_clear(Request *request)
{
	g_free(request->method);
	g_free(request->path);
	g_free(request->repeated);
	g_hash_table_unref(request->query);
	g_hash_table_unref(request->headers);
	g_string_free(request->body, true);
	if (request->upload_fd >= 0) {
		close(request->upload_fd);
		unlink(request->upload_path);
	}
	g_free(request->upload_path);
}

void request_add_parameter(Request *request, const char *name, const char *value)
{
	request->parameter_count++;
	bool is_new = g_hash_table_insert(request->query, g_strdup(name), g_strdup(value));
	if (!is_new && *name && !request->repeated)
		request->repeated = g_strdup(name);
}

/* HTTP makes one list of the headers that have one name. */
void request_add_header(Request *request, const char *name, const char *value)
{
	char *key = g_ascii_strdown(name, -1);
	const char *earlier = request_header(request, key);
	const char *separator = g_str_equal(key, "cookie") ? "; " : ", ";
	char *list = earlier ? g_strconcat(earlier, separator, value, NULL) : g_strdup(value);
	g_hash_table_insert(request->headers, key, g_strstrip(list));
}

static bool check_parameter(const char *name, const char *value, GError **error)
{
	if (strlen(value) > MAX_TEXT_BYTES)
		return td_fail(error, TD_ERROR_USAGE, "%.100s is longer than %d bytes; shorten it", name,
		               MAX_TEXT_BYTES);
	return (g_utf8_validate(name, -1, NULL) && g_utf8_validate(value, -1, NULL)) ||
	       td_fail(error, TD_ERROR_USAGE,
	               "%.100s holds a NUL or is not UTF-8; a filter writes such a byte as in \"\\xff\"",
	               name);
}

bool request_check_query(const Request *request, GError **error)
{
	if (request->parameter_count > REQUEST_MAX_PARAMETERS)
		return td_fail(error, TD_ERROR_USAGE, "a request takes at most %d parameters",
		               REQUEST_MAX_PARAMETERS);
	if (request->repeated)
		return td_fail(error, TD_ERROR_USAGE, "%.100s is given twice; give it once",
		               request->repeated);
	GHashTableIter each;
	g_hash_table_iter_init(&each, request->query);
	for (void *name, *value; g_hash_table_iter_next(&each, &name, &value);)
		if (!check_parameter(name, value, error))
			return false;
	return true;
}

static bool check_size(const Request *request, uint64_t size, bool is_upload, GError **error)
{
	if (size && !request_writes(request))
		return td_fail(error, TD_ERROR_LIMIT, "GET takes no body; put the parameters in the URL");
	uint64_t most = is_upload ? MAX_UPLOAD_BYTES : MAX_BODY_BYTES;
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
	return check_size(request, length ? g_ascii_strtoull(length, NULL, 10) : 0, as_upload, error) &&
	       (!as_upload || open_upload(request, error));
}

bool request_receive(Request *request, const char *piece, size_t size, GError **error)
{
	request->received_bytes += size;
	if (!check_size(request, request->received_bytes, request->upload_path != NULL, error))
		return false;
	if (request->upload_path)
		return fd_write_all(request->upload_fd, piece, size) ||
		       td_fail_errno(error, "cannot store the upload as %s", request->upload_path);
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
	return *request->is_server_stopping ||
	       poll(&(struct pollfd){ .fd = request->socket, .events = POLLRDHUP }, 1, 0) > 0;
}
