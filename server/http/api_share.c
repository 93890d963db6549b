#include "base/cleanup.h"
#include "http/access.h"
#include "http/parameter.h"

#include <qrencode.h>

#define MAX_FOLLOWERS 1500
#define MAX_QUERY_BYTES (24 << 10)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(QRcode, QRcode_free)

Reply route_session(const Subject *subject)
{
	const Access *access = subject->request->access;
	json_t *session = json_pack("{sb sb si ss?}", "owner", subject->request->visitor == VISITOR_OWNER,
	                            "shared", access->address->is_shared, "port", access->address->port,
	                            "door", access->door_url);
	return access_remember(access, reply_json(session));
}

/* Rows of "1" for dark and "0" for light, without the margin; null for a text that is too long. */
static json_t *qr_rows(const char *text)
{
	g_autoptr(QRcode) code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
	if (!code)
		return json_null();
	json_t *rows = json_array();
	g_autofree char *row = g_malloc0(code->width + 1);
	for (int y = 0; y < code->width; y++) {
		for (int x = 0; x < code->width; x++)
			row[x] = code->data[y * code->width + x] & 1 ? '1' : '0';
		json_array_append_new(rows, json_string(row));
	}
	return rows;
}

Reply route_share(const Subject *subject)
{
	const Access *access = subject->request->access;
	if (!access->guest_token)
		return reply_refusal(404, "this server is not shared; start 'tracedeck serve' with --share");
	const char *start = access->address->public_url ? NULL : parameter_text(subject, "start");
	if (start && !g_regex_match_simple("^https?://[-\\w.:/~%[\\]]{1,300}/\\z", start, G_REGEX_RAW, 0))
		return reply_refusal(400, "start takes the URL of the start page, with its last slash");
	g_autofree char *url = start ? g_strdup(start) : address_outer_url(access->address);
	bool is_proxied = access->address->is_proxied ||
	                  request_header(subject->request, "x-forwarded-for") ||
	                  (start && !strstr(start, request_header(subject->request, "host")));
	g_autofree char *link = access_guest_link(access, url, is_proxied);
	return reply_json(json_pack("{ss so}", "link", link, "qr", qr_rows(link)));
}

Reply route_presenter(const Subject *subject)
{
	Feed *feed = subject->services->presenter;
	return reply_json(
	        json_pack("{so si}", "place", feed_latest(feed), "guests", feed_listener_count(feed)));
}

Reply route_presenter_move(const Subject *subject)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(json_t) body = request_json(subject->request, &error);
	if (!body)
		return reply_error(error, NULL);
	const char *id, *query;
	if (json_unpack(body, "{ss ss}", "trace", &id, "query", &query) != 0)
		return reply_refusal(400,
		                     "give the strings 'trace', an ID, and 'query', as in the page's URL");
	if (strlen(query) > MAX_QUERY_BYTES)
		return reply_refusal(413, "the page's state is too long to pass on; shorten the filter");
	if (!shelf_find(subject->services->shelf, id, &error))
		return reply_error(error, NULL);
	feed_publish(subject->services->presenter, json_pack("{ss ss}", "trace", id, "query", query));
	return route_presenter(subject);
}

Reply route_presenter_leave(const Subject *subject)
{
	feed_publish(subject->services->presenter, json_null());
	return route_presenter(subject);
}

Reply route_presenter_moves(const Subject *subject)
{
	Feed *feed = subject->services->presenter;
	if (feed_listener_count(feed) >= MAX_FOLLOWERS)
		return reply_busy();
	Reply reply = { .status = 200, .content_type = "text/event-stream", .feed = feed };
	return reply_with_header(reply, "X-Accel-Buffering", "no");
}
