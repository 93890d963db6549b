/* A reply, free of libmicrohttpd. */
#pragma once

#include "http/feed.h"

/* What a document may load and run. */
typedef enum {
	POLICY_INERT, /* nothing: data, and whatever comes from a trace or a view */
	POLICY_PAGE,  /* our own scripts, styles and API */
} Policy;

/* Appends the next piece, a block of events or so; false with the last. Runs on any thread, one call at a
 * time.
 */
typedef bool (*StreamNext)(void *state, GString *out);

typedef struct {
	unsigned status; /* 0 until there is a reply */
	const char *content_type;
	Policy policy;
	GPtrArray *headers; /* name, value, name...; may be NULL */
	GBytes *body;       /* or NULL, with a feed or a stream */
	Feed *feed;
	struct {
		StreamNext next;
		void *state;
		GDestroyNotify free_state;
	} stream;
} Reply;

void reply_clear(Reply *reply);

/* Each takes over the body that it is given. */
Reply reply_bytes(const char *content_type, GBytes *body);
Reply reply_json(json_t *body);
Reply reply_json_text(GString *body);

/* A piece is made only when the client has taken the one before. The state outlives the route's Subject. */
Reply reply_stream(const char *content_type, StreamNext next, void *state, GDestroyNotify free_state);

/* Each returns the reply that it is given, changed. */
Reply reply_with_status(Reply reply, unsigned status);
Reply reply_with_header(Reply reply, const char *name, const char *value);
Reply reply_as_download(Reply reply, const char *file_name); /* any text will do as the name */

/* {"error": sentence}, with the members of extra (which may be NULL) and the status that fits the error. */
Reply reply_error(const GError *error, json_t *extra);
Reply reply_refusal(unsigned status, const char *sentence);

/* Tells the client to ask again in a moment. */
Reply reply_busy(void);
