#include "http/address.h"

#include "query/position.h"

static bool read_interface(Address *address, const char *text, GError **error)
{
	address->interface = sockets_parse_address(text                 ? text
	                                           : address->is_shared ? "0.0.0.0"
	                                                                : "127.0.0.1");
	if (address->is_shared)
		return address->interface ||
		       td_fail(error, TD_ERROR_USAGE,
		               "--listen takes a numeric address such as 192.168.1.5 or ::, not '%s'", text);
	if (address->interface && g_inet_address_get_is_loopback(address->interface))
		return true;
	return td_fail(error, TD_ERROR_USAGE,
	               "--listen takes a loopback address such as 127.0.0.1 or ::1, not '%s'; add --share to "
	               "let others in",
	               text);
}

static bool read_port(Address *address, const char *text, GError **error)
{
	uint64_t port = 0;
	if (text && !position_parse_count("--port", text, UINT16_MAX, &port, error))
		return false;
	address->port = text ? (int)port : SOCKETS_DEFAULT_PORT;
	return true;
}

static bool read_public_url(Address *address, const char *text, GError **error)
{
	if (!text)
		return true;
	GUri *url = address->public_url = g_uri_parse(text, G_URI_FLAGS_NONE, NULL);
	if (url && g_regex_match_simple("^https?://[^/@?#\\s:][^@?#\\s]*$", text, G_REGEX_DOLLAR_ENDONLY, 0))
		return true;
	return td_fail(error, TD_ERROR_USAGE,
	               "--public-url takes an address such as https://example.org/traces/, not '%s'", text);
}

static char *tidy_path(const char *path)
{
	char *tidy = g_canonicalize_filename(path + strspn(path, "/"), "/");
	if (!tidy[1])
		*tidy = '\0';
	return tidy;
}

static bool read_base_path(Address *address, const char *text, GError **error)
{
	g_autofree char *public_path =
	        tidy_path(address->public_url ? g_uri_get_path(address->public_url) : "");
	address->base_path = tidy_path(text ? text : public_path);
	if (!g_regex_match_simple("^[-/.~\\w]*$", address->base_path, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY,
	                          0) ||
	    !g_str_is_ascii(address->base_path))
		return td_fail(
		        error, TD_ERROR_USAGE,
		        "the base path '%s' may hold only letters, digits and - _ . ~ /, as in /traces",
		        address->base_path);
	if (*public_path && !g_str_equal(public_path, address->base_path))
		return td_fail(error, TD_ERROR_USAGE,
		               "--base-path differs from the path of --public-url; leave --base-path out");
	return true;
}

Address *address_new(const HttpOptions *options, GError **error)
{
	if (!options->tls_cert != !options->tls_key) {
		td_fail(error, TD_ERROR_USAGE, "--tls-cert and --tls-key go together; give both");
		return NULL;
	}
	g_autoptr(Address) address = g_new0(Address, 1);
	address->is_shared = options->share;
	address->has_tls = options->tls_cert != NULL;
	address->is_proxied = options->base_path || options->public_url;
	bool is_sound = read_interface(address, options->listen, error) &&
	                read_port(address, options->port, error) &&
	                read_public_url(address, options->public_url, error) &&
	                read_base_path(address, options->base_path, error);
	return is_sound ? g_steal_pointer(&address) : NULL;
}

void address_free(Address *address)
{
	g_clear_object(&address->interface);
	g_clear_pointer(&address->public_url, g_uri_unref);
	g_free(address->base_path);
	g_free(address);
}

static const char *scheme_of(const Address *address)
{
	return address->has_tls ? "https" : "http";
}

static char *join_url(const Address *address, const char *scheme, const char *host, int port)
{
	g_autofree char *path = g_strconcat(address->base_path, "/", NULL);
	return g_uri_join(G_URI_FLAGS_NONE, scheme, NULL, host, port, path, NULL, NULL);
}

char *address_local_url(const Address *address)
{
	g_autoptr(GInetAddress) loopback =
	        g_inet_address_new_loopback(g_inet_address_get_family(address->interface));
	g_autofree char *host = g_inet_address_to_string(
	        g_inet_address_get_is_any(address->interface) ? loopback : address->interface);
	return join_url(address, scheme_of(address), host, address->port);
}

char *address_outer_url(const Address *address)
{
	GUri *url = address->public_url;
	if (url)
		return join_url(address, g_uri_get_scheme(url), g_uri_get_host(url), g_uri_get_port(url));
	if (!g_inet_address_get_is_any(address->interface))
		return address_local_url(address);
	g_autofree char *host = sockets_own_address();
	return join_url(address, scheme_of(address), host, address->port);
}

static bool is_same_name(const char *a, const char *b)
{
	return a && b && g_ascii_strcasecmp(a, b) == 0;
}

static bool is_loopback(const char *name)
{
	g_autoptr(GInetAddress) numeric = name ? sockets_parse_address(name) : NULL;
	return numeric && g_inet_address_get_is_loopback(numeric);
}

/* Any other name could be one that a hostile page's DNS points here. A number cannot be. */
bool address_has_host(const Address *address, const char *host)
{
	g_autoptr(GSocketConnectable) parsed = host ? g_network_address_parse(host, 80, NULL) : NULL;
	if (!parsed)
		return false;
	const char *name = g_network_address_get_hostname(G_NETWORK_ADDRESS(parsed));
	if (is_loopback(name) ||
	    (address->public_url && is_same_name(name, g_uri_get_host(address->public_url))))
		return true;
	g_autofree char *multicast_name = g_strconcat(g_get_host_name(), ".local", NULL);
	return address->is_shared &&
	       (g_hostname_is_ip_address(name) || is_same_name(name, g_get_host_name()) ||
	        is_same_name(name, multicast_name));
}

static int port_of(GUri *url)
{
	return g_uri_get_port(url) >= 0                      ? g_uri_get_port(url)
	       : g_str_equal(g_uri_get_scheme(url), "https") ? 443
	                                                     : 80;
}

bool address_is_public_origin(const Address *address, const char *origin)
{
	GUri *public = address->public_url;
	g_autoptr(GUri) url = public ? g_uri_parse(origin, G_URI_FLAGS_NONE, NULL) : NULL;
	return url && g_str_equal(g_uri_get_scheme(url), g_uri_get_scheme(public)) &&
	       is_same_name(g_uri_get_host(url), g_uri_get_host(public)) && port_of(url) == port_of(public);
}

/* The same port of another loopback address may be another user's server. */
bool address_is_local_origin(const Address *address, const char *origin)
{
	g_autoptr(GUri) url = g_uri_parse(origin, G_URI_FLAGS_NONE, NULL);
	g_autoptr(GInetAddress) host =
	        url && g_uri_get_host(url) ? sockets_parse_address(g_uri_get_host(url)) : NULL;
	return host && g_inet_address_equal(host, address->interface) && port_of(url) == address->port &&
	       g_str_equal(g_uri_get_scheme(url), scheme_of(address));
}
