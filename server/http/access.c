#include "http/access.h"

#include <sys/random.h>

#define SECRET_BYTES 16
#define COOKIE_PREFIX "tracedeck-"
#define MAX_LOCATION_BYTES (12 << 10) /* it shares a connection's memory with the request */
#define COOKIE_LIFE_S (30 * 24 * 60 * 60)

static char *draw_secret(GError **error)
{
	unsigned char bytes[SECRET_BYTES];
	if (getentropy(bytes, sizeof bytes) != 0) {
		td_fail_errno(error, "cannot get random bytes for a token");
		return NULL;
	}
	GString *text = g_string_new(NULL);
	for (size_t i = 0; i < sizeof bytes; i++)
		g_string_append_printf(text, "%02x", bytes[i]);
	return g_string_free(text, false);
}

static char *choose_secret(const char *variable, GError **error)
{
	const char *given = g_getenv(variable);
	if (!given)
		return draw_secret(error);
	if (g_regex_match_simple("^[-_a-zA-Z0-9]{16,128}$", given, G_REGEX_DOLLAR_ENDONLY, 0))
		return g_strdup(given);
	td_fail(error, TD_ERROR_USAGE,
	        "%s must be 16 to 128 letters, digits, - or _; 'openssl rand -hex 16' makes a good one",
	        variable);
	return NULL;
}

static bool choose_secrets(Access *access, GError **error)
{
	access->owner_secret = choose_secret("TRACEDECK_OWNER_SECRET", error);
	if (!access->owner_secret || !access->address->is_shared)
		return access->owner_secret;
	access->guest_token = choose_secret("TRACEDECK_GUEST_TOKEN", error);
	if (g_strcmp0(access->guest_token, access->owner_secret) == 0)
		return td_fail(error, TD_ERROR_USAGE,
		               "TRACEDECK_GUEST_TOKEN equals TRACEDECK_OWNER_SECRET, so guests could write; "
		               "change one");
	return access->guest_token;
}

Access *access_new(const Address *address, GError **error)
{
	Access *access = g_new0(Access, 1);
	access->address = address;
	if (!choose_secrets(access, error))
		g_clear_pointer(&access, access_free);
	return access;
}

void access_free(Access *access)
{
	g_free(access->owner_secret);
	g_free(access->guest_token);
	g_free(access->door_url);
	g_free(access);
}

/* Takes as long wherever the two differ. */
static bool is_secret(const char *given, const char *secret)
{
	if (!given || !secret || strlen(given) != strlen(secret))
		return false;
	volatile unsigned char difference = 0;
	for (size_t i = 0; secret[i]; i++)
		difference |= given[i] ^ secret[i];
	return !difference;
}

static bool has_cookie(const Access *access, const Request *request)
{
	g_auto(GStrv) cookies = g_strsplit(request_header(request, "cookie") ?: "", ";", -1);
	for (char **cookie = cookies; *cookie; cookie++) {
		const char *equals = strchr(g_strstrip(*cookie), '=');
		if (equals && g_str_has_prefix(*cookie, COOKIE_PREFIX) &&
		    is_secret(equals + 1, access->guest_token))
			return true;
	}
	return false;
}

/* A host's cookies go to all of its ports, so each server names its own. */
Reply access_remember(const Access *access, Reply reply)
{
	if (!access->guest_token)
		return reply;
	const Address *address = access->address;
	bool is_secure = address->has_tls ||
	                 (address->public_url && g_str_equal(g_uri_get_scheme(address->public_url), "https"));
	g_autofree char *value = g_strdup_printf(
	        COOKIE_PREFIX "%d=%s; Path=%s/; Max-Age=%d; HttpOnly; SameSite=Lax%s", address->port,
	        access->guest_token, address->base_path, COOKIE_LIFE_S, is_secure ? "; Secure" : "");
	return reply_with_header(reply, "Set-Cookie", value);
}

/* The page has a header of its own, since a proxy's password takes Authorization. */
static const char *token_of(const Request *request)
{
	const char *authorization = request_header(request, "authorization");
	bool is_bearer =
	        authorization && g_ascii_strncasecmp(authorization, "Bearer ", strlen("Bearer ")) == 0;
	return request_header(request, "tracedeck-token")
	               ?: is_bearer ? authorization + strlen("Bearer ")
	                            : NULL;
}

static Visitor visitor_of(const Access *access, const Request *request)
{
	const char *token = token_of(request);
	if (is_secret(token, access->owner_secret))
		return VISITOR_OWNER;
	bool may_read = !access->guest_token || is_secret(token, access->guest_token) ||
	                is_secret(request_parameter(request, "token"), access->guest_token) ||
	                has_cookie(access, request);
	return may_read ? VISITOR_GUEST : VISITOR_STRANGER;
}

static bool is_origin_of(const char *origin, const char *host)
{
	const char *authority = strstr(origin, "://");
	return host && authority && g_ascii_strcasecmp(authority + strlen("://"), host) == 0;
}

/* A page can set none of these headers in a request to another origin. */
static bool is_from_another_site(const Access *access, const Request *request)
{
	const char *site = request_header(request, "sec-fetch-site"),
	           *origin = request_header(request, "origin");
	if (g_strcmp0(site, "same-origin") == 0)
		return false;
	if (site && !g_str_equal(site, "none"))
		return request_writes(request) ||
		       g_strcmp0(request_header(request, "sec-fetch-dest"), "document") != 0;
	return origin && !is_origin_of(origin, request_header(request, "host")) &&
	       !is_origin_of(origin, request_header(request, "x-forwarded-host")) &&
	       !address_is_public_origin(access->address, origin);
}

/* To a place relative to the request's folder, with its query but for the token. */
static Reply redirect(const Access *access, const Request *request, const char *suffix)
{
	g_autoptr(GString) target = g_string_new("./");
	g_string_append_uri_escaped(target, strrchr(request->path, '/') + 1, NULL, false);
	request_append_query(request, g_string_append(target, suffix));
	if (target->len > MAX_LOCATION_BYTES)
		return reply_refusal(414,
		                     "this link is too long to carry a token; open the server's own link "
		                     "first, and then this one without its token");
	Reply reply = reply_with_status(reply_bytes("text/plain", g_bytes_new(NULL, 0)), 303);
	reply = reply_with_header(reply, "Location", target->str);
	return request->visitor == VISITOR_STRANGER ? reply : access_remember(access, reply);
}

static Reply admit_to_api(const Access *access, const Request *request)
{
	if (is_from_another_site(access, request))
		return reply_refusal(403, "this request comes from another site's page; behind a proxy, give "
		                          "'tracedeck serve' its address with --public-url");
	if (request->visitor == VISITOR_STRANGER)
		return reply_refusal(403, "this server is shared by link; open the whole link that its owner "
		                          "sent, or ask for a new one if the server has been restarted");
	if (request_writes(request) && request->visitor != VISITOR_OWNER)
		return reply_refusal(403,
		                     "only the owner can change anything here; open the owner's link that "
		                     "'tracedeck serve' printed");
	return (Reply){ 0 };
}

Reply access_admit(const Access *access, Request *request)
{
	if (!address_has_host(access->address, request_header(request, "host")))
		return reply_refusal(403, "the Host header does not name this server; use the address that "
		                          "'tracedeck serve' printed, or give it this one with --public-url");
	request->access = access;
	request->visitor = visitor_of(access, request);

	const char *base = access->address->base_path;
	const char *rest = g_str_has_prefix(request->path, base) ? request->path + strlen(base) : NULL;
	if (*base && rest && !*rest)
		return redirect(access, request, "/");
	if (!rest || *rest != '/') {
		g_autofree char *sentence = g_strdup_printf(
		        "there is nothing at this address; the list of traces is at %s/", base);
		return reply_refusal(404, sentence);
	}
	memmove(request->path, rest, strlen(rest) + 1);
	if (request_is_for_api(request))
		return admit_to_api(access, request);
	if (request_writes(request))
		return reply_with_header(reply_refusal(405, "pages take only GET"), "Allow", "GET");
	return request_parameter(request, "token") ? redirect(access, request, "") : (Reply){ 0 };
}

char *access_owner_link(const Access *access)
{
	const Address *address = access->address;
	g_autofree char *url = address->public_url ? address_outer_url(address) : address_local_url(address);
	return g_strconcat(url, "#owner=", access->owner_secret, NULL);
}

/* A proxy logs queries, but is never sent a fragment. */
char *access_guest_link(const Access *access, const char *url, bool is_proxied)
{
	return g_strconcat(url, is_proxied ? "#" : "?", "token=", access->guest_token, NULL);
}
