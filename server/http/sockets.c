#include "http/sockets.h"

#include "base/cleanup.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>

#define FIRST_DEFAULT_PORT 8420
#define DEFAULT_PORTS 50

GInetAddress *sockets_parse_address(const char *text)
{
	return g_inet_address_new_from_string(g_ascii_strcasecmp(text, "localhost") == 0 ? "127.0.0.1"
	                                                                                 : text);
}

/* -1 leaves the cause in errno. */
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

int sockets_listen(GInetAddress *address, int *port, GError **error)
{
	bool is_default = *port == SOCKETS_DEFAULT_PORT;
	int last_port = is_default ? FIRST_DEFAULT_PORT + DEFAULT_PORTS - 1 : *port;
	int fd;
	for (*port = is_default ? FIRST_DEFAULT_PORT : *port; (fd = listen_on(address, port)) < 0; ++*port) {
		int cause = errno;
		if (cause == EADDRINUSE && *port != last_port)
			continue;
		g_autofree char *name = g_inet_address_to_string(address);
		td_fail(error, TD_ERROR_SYSTEM, "cannot listen on port %d of %s (%s); %s", *port, name,
		        g_strerror(cause),
		        cause == EADDRNOTAVAIL ? "give --listen an address of this machine"
		                               : "choose another with --port, or --port 0 for any free one");
		return -1;
	}
	return fd;
}

static bool has_default_route(const char *routes, const char *interface)
{
	g_autofree char *line = g_strdup_printf("\n%s\t00000000\t", interface);
	return routes && strstr(routes, line);
}

char *sockets_own_address(void)
{
	g_autofree char *routes = NULL;
	g_file_get_contents("/proc/net/route", &routes, NULL, NULL);
	char text[INET_ADDRSTRLEN] = "";
	struct ifaddrs *interfaces = NULL;
	if (getifaddrs(&interfaces) != 0)
		return g_strdup(g_get_host_name());
	for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
		if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
		    (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
			continue;
		bool is_best = has_default_route(routes, each->ifa_name);
		if (is_best || !*text)
			inet_ntop(AF_INET, &((struct sockaddr_in *)each->ifa_addr)->sin_addr, text,
			          sizeof text);
		if (is_best)
			break;
	}
	freeifaddrs(interfaces);
	return g_strdup(*text ? text : g_get_host_name());
}

bool sockets_find_peer_user(int socket, uid_t *user)
{
	struct sockaddr_in own = { 0 }, peer = { 0 };
	if (getsockname(socket, &own, &(socklen_t){ sizeof own }) != 0 ||
	    getpeername(socket, &peer, &(socklen_t){ sizeof peer }) != 0)
		return false;
	/* Only an established socket (state 01) has an owner: a closed one is listed as root's. */
	g_autofree char *wanted =
	        g_strdup_printf(": %08X:%04X %08X:%04X 01 ", peer.sin_addr.s_addr, ntohs(peer.sin_port),
	                        own.sin_addr.s_addr, ntohs(own.sin_port));
	g_autoptr(FILE) table = fopen("/proc/net/tcp", "re");
	for (char line[256]; table && fgets(line, sizeof line, table);) {
		const char *found = strstr(line, wanted);
		char number[16];
		if (found && sscanf(found + strlen(wanted), "%*s %*s %*s %15s", number) == 1) {
			*user = g_ascii_strtoull(number, NULL, 10);
			return true;
		}
	}
	return false;
}
