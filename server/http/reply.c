#include "http/reply.h"

#include "base/text.h"

#define JSON_TYPE "application/json; charset=utf-8"
#define MAX_FILE_NAME_CHARACTERS 120

void reply_clear(Reply *reply)
{
	g_clear_pointer(&reply->headers, g_ptr_array_unref);
	g_bytes_unref(reply->body);
	if (reply->stream.free_state)
		reply->stream.free_state(reply->stream.state);
	*reply = (Reply){ 0 };
}

Reply reply_bytes(const char *content_type, GBytes *body)
{
	return (Reply){ .status = 200, .content_type = content_type, .body = body };
}

Reply reply_stream(const char *content_type, StreamNext next, void *state, GDestroyNotify free_state)
{
	return (Reply){ .status = 200, .content_type = content_type, .stream = { next, state, free_state } };
}

Reply reply_with_status(Reply reply, unsigned status)
{
	reply.status = status;
	return reply;
}

Reply reply_with_header(Reply reply, const char *name, const char *value)
{
	if (!reply.headers)
		reply.headers = g_ptr_array_new_with_free_func(g_free);
	g_ptr_array_add(reply.headers, g_strdup(name));
	g_ptr_array_add(reply.headers, g_strdup(value));
	return reply;
}

Reply reply_as_download(Reply reply, const char *file_name)
{
	g_autoptr(GString) shown = g_string_new(NULL);
	text_append_terminal(shown, file_name, strlen(file_name));
	long length = g_utf8_strlen(shown->str, -1);
	g_autofree char *name =
	        g_utf8_substring(shown->str, MAX(0, length - MAX_FILE_NAME_CHARACTERS), length);
	g_autofree char *exact = g_uri_escape_string(g_strdelimit(name, "/\\", '_'), NULL, false);
	g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-.", '_');
	g_autofree char *value =
	        g_strdup_printf("attachment; filename=\"%s\"; filename*=UTF-8''%s", name, exact);
	return reply_with_header(reply, "Content-Disposition", value);
}

Reply reply_json(json_t *body)
{
	char *text = json_dumps(body, JSON_COMPACT | JSON_REAL_PRECISION(6));
	json_decref(body);
	return reply_bytes(JSON_TYPE, g_bytes_new_take(text, strlen(text)));
}

Reply reply_json_text(GString *body)
{
	return reply_bytes(JSON_TYPE, g_string_free_to_bytes(body));
}

static Reply failure(unsigned status, const char *sentence, json_t *extra)
{
	json_t *body = json_pack("{so}", "error", text_to_json(sentence));
	json_object_update_new(body, extra);
	return reply_with_status(reply_json(body), status);
}

Reply reply_error(const GError *error, json_t *extra)
{
	static const unsigned statuses[] = {
		[TD_ERROR_USAGE] = 400, [TD_ERROR_INPUT] = 422,  [TD_ERROR_NOT_FOUND] = 404,
		[TD_ERROR_LIMIT] = 422, [TD_ERROR_SYSTEM] = 500, [TD_ERROR_CONFLICT] = 409,
	};
	return failure(error->domain == TD_ERROR ? statuses[error->code] : 500, error->message, extra);
}

Reply reply_refusal(unsigned status, const char *sentence)
{
	return failure(status, sentence, NULL);
}

Reply reply_busy(void)
{
	return reply_with_header(reply_refusal(503, "the server is busy with other guests; try again"),
	                         "Retry-After", "1");
}
