#include "http/door.h"

#include "base/sudo.h"

#include <unistd.h>

int door_open(Access *access, GError **error)
{
	g_autoptr(GInetAddress) loopback = g_inet_address_new_loopback(G_SOCKET_FAMILY_IPV4);
	int port = SOCKETS_ANY_PORT;
	int fd = sockets_listen(loopback, &port, error);
	access->door_url = g_strdup_printf("http://127.0.0.1:%d/", port);
	return fd;
}

static bool is_own_user(int socket)
{
	uid_t user, invoker;
	gid_t group;
	return sockets_find_peer_user(socket, &user) &&
	       (user == getuid() || (sudo_user(&invoker, &group) && user == invoker));
}

Reply door_answer(const Access *access, const Request *request)
{
	const char *origin = request_header(request, "origin");
	if (!origin || !address_is_local_origin(access->address, origin) ||
	    !address_has_host(access->address, request_header(request, "host")))
		return reply_refusal(403, "this port answers only tracedeck's own page");
	Reply reply = reply_json(
	        json_pack("{ss?}", "secret", is_own_user(request->socket) ? access->owner_secret : NULL));
	return reply_with_header(reply, "Access-Control-Allow-Origin", origin);
}
