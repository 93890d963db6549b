/* A request, free of libmicrohttpd. */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdatomic.h>
#include <stdint.h>

#define REQUEST_MAX_PARAMETERS 100

typedef enum {
	VISITOR_STRANGER, /* gets the page's own files, and nothing from the API */
	VISITOR_GUEST,    /* reads */
	VISITOR_OWNER,    /* writes as well */
} Visitor;

typedef struct Access Access;

typedef struct {
	char *method;        /* HEAD comes as GET */
	char *path;          /* decoded, without the base path */
	GHashTable *query;   /* decoded names to values */
	GHashTable *headers; /* names in lower case to values */
	unsigned parameter_count;
	char *repeated; /* the name of a parameter that came twice, or NULL */
	const Access *access;
	Visitor visitor;
	int socket;
	const atomic_bool *is_server_stopping;

	GString *body;     /* empty for an upload */
	char *upload_path; /* in the cache; removed after the reply, unless the route has moved it */
	int upload_fd;
	uint64_t received_bytes;
} Request;

void request_init(Request *request, const char *method, const char *path, int socket,
                  const atomic_bool *is_server_stopping);
void request_clear(Request *request);

void request_add_parameter(Request *request, const char *name, const char *value);
void request_add_header(Request *request, const char *name, const char *value);

/* What holds for every route of the API: few parameters, each once, and each a bounded text. */
bool request_check_query(const Request *request, GError **error);

/* Prepares for the body, and refuses one that is announced as too large. */
bool request_expect_body(Request *request, bool as_upload, GError **error);
bool request_receive(Request *request, const char *piece, size_t size, GError **error);

/* The body, parsed. Anything but a JSON object is a usage error. */
json_t *request_json(const Request *request, GError **error);

/* "?a=1&b=2", sorted and without a token; nothing if that leaves none. */
void request_append_query(const Request *request, GString *out);

/* Whether the client has hung up or the server stops. One system call. Any thread, until the route returns.
 */
bool request_is_abandoned(const Request *request);

/* NULL if the parameter is not there. */
static inline const char *request_parameter(const Request *request, const char *name)
{
	return g_hash_table_lookup(request->query, name);
}

/* name is in lower case. NULL if the header is not there. */
static inline const char *request_header(const Request *request, const char *name)
{
	return g_hash_table_lookup(request->headers, name);
}

static inline bool request_writes(const Request *request)
{
	return !g_str_equal(request->method, "GET");
}

static inline bool request_is_for_api(const Request *request)
{
	return g_str_has_prefix(request->path, "/api/");
}
