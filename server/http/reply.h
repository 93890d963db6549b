/* A request and its reply, free of libmicrohttpd. */
#pragma once

#include "base/error.h"

#include <jansson.h>

/* What a document may load and run. */
typedef enum {
	POLICY_INERT, /* nothing: data, and whatever comes from a trace or a view */
	POLICY_PAGE,  /* our own scripts, styles and API */
} Policy;

typedef struct {
	char *path;        /* decoded */
	GHashTable *query; /* decoded names to values */
} Request;

typedef struct {
	unsigned status;
	const char *content_type;
	Policy policy;
	GBytes *body;
} Reply;

/* NULL if the parameter is not there. */
static inline const char *request_parameter(const Request *request, const char *name)
{
	return g_hash_table_lookup(request->query, name);
}

/* Each takes over the body that it is given. */
Reply reply_bytes(const char *content_type, GBytes *body);
Reply reply_json(json_t *body);
Reply reply_json_text(GString *body);

/* {"error": sentence}, with the members of extra (which may be NULL) and the status that fits the error. */
Reply reply_error(const GError *error, json_t *extra);
Reply reply_refusal(unsigned status, const char *sentence);
