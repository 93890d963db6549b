#include "http/reply.h"

#include "base/text.h"

#define JSON_TYPE "application/json; charset=utf-8"

Reply reply_bytes(const char *content_type, GBytes *body)
{
	return (Reply){ 200, content_type, POLICY_INERT, body };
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
	Reply reply = reply_json(body);
	reply.status = status;
	return reply;
}

Reply reply_error(const GError *error, json_t *extra)
{
	static const unsigned statuses[] = {
		[TD_ERROR_USAGE] = 400, [TD_ERROR_INPUT] = 422,  [TD_ERROR_NOT_FOUND] = 404,
		[TD_ERROR_LIMIT] = 422, [TD_ERROR_SYSTEM] = 500,
	};
	return failure(error->domain == TD_ERROR ? statuses[error->code] : 500, error->message, extra);
}

Reply reply_refusal(unsigned status, const char *sentence)
{
	return failure(status, sentence, NULL);
}
