#include "base/paths.h"
#include "config.h"
#include "http/routes.h"
#include "source/beneath.h"

#define MAX_FILE_BYTES (16 << 20)

static const struct {
	const char *suffix, *content_type;
} content_types[] = {
	{ ".html", "text/html; charset=utf-8" },
	{ ".js", "text/javascript; charset=utf-8" },
	{ ".css", "text/css; charset=utf-8" },
	{ ".svg", "image/svg+xml" },
	{ ".png", "image/png" },
};

static Reply send_file(const char *folder, const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(content_types); i++) {
		GBytes *body = g_str_has_suffix(name, content_types[i].suffix)
		                       ? beneath_read(folder, name, MAX_FILE_BYTES)
		                       : NULL;
		if (body)
			return reply_bytes(content_types[i].content_type, body);
	}
	return reply_refusal(404, "there is nothing at this address; the list of traces is at /");
}

/* A stranger gets the page too: it signs in with a token in the link's fragment, or explains the refusal. */
static Reply send_page(const Request *request, const char *folder, const char *name)
{
	Reply reply = send_file(folder, name);
	reply.policy = POLICY_PAGE;
	if (request->visitor == VISITOR_STRANGER)
		reply.status = 403;
	return reply;
}

Reply route_file(const Services *services, const Request *request)
{
	const char *path = request->path;
	g_autofree char *folder = paths_data("static");
	if (g_str_equal(path, "/"))
		return send_page(request, folder, "index.html");
	if (g_str_has_prefix(path, "/t/") && !strchr(path + strlen("/t/"), '/')) {
		/* The page itself explains a link to a trace that is not served. */
		Reply reply = send_page(request, folder, "explorer.html");
		if (reply.status == 200 && !shelf_may_have(services->shelf, path + strlen("/t/")))
			reply.status = 404;
		return reply;
	}
	if (g_str_has_prefix(path, "/prism/"))
		return send_file(TD_PRISM_FOLDER "/components", path + strlen("/prism/"));
	return send_file(folder, g_str_has_prefix(path, "/static/") ? path + strlen("/static/") : "");
}
