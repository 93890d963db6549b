/* Who is asking, and whether they may; docs/security.md gives the rules. Any thread. */
#pragma once

#include "http/address.h"
#include "http/reply.h"
#include "http/request.h"

struct Access {
	const Address *address;
	char *owner_secret;
	char *guest_token; /* NULL unless shared: then whoever can connect may read */
	char *door_url;    /* see door.h; NULL if there is none */
};

/* Draws the secrets, unless the environment gives them. */
Access *access_new(const Address *address, GError **error);
void access_free(Access *access);

/* Sets the request's visitor and takes the base path off it. A reply with a status is the answer. */
Reply access_admit(const Access *access, Request *request);

/* Adds the cookie by which a browser reads a shared server from now on. */
Reply access_remember(const Access *access, Reply reply);

/* Links to the start page. */
char *access_owner_link(const Access *access);
char *access_guest_link(const Access *access, const char *url, bool is_proxied);
