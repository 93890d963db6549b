/*
 * How the owner's own browser learns the owner's secret without a link. Nothing in a request tells that
 * browser from a visitor behind a proxy or a tunnel, but those forward one known port. So the secret is
 * handed out on a second, random port of 127.0.0.1: only to this server's page, and only to its user.
 */
#pragma once

#include "http/access.h"

/* Listens, and sets the door's URL in access. The socket, or -1. */
int door_open(Access *access, GError **error);

Reply door_answer(const Access *access, const Request *request);
