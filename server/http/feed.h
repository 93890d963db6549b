/*
 * One value, told to many listeners as server-sent events. A listener that falls behind gets only the
 * latest, so nothing queues up, and one that waits holds no thread. Any thread.
 */
#pragma once

#include "http/request.h"

typedef struct Feed Feed;

typedef struct {
	const Request *request;
	void (*sleep)(void *data);
	void (*wake)(void *data);
	void *data;
	uint64_t seen_value, seen_beat; /* start as 0 */
} FeedListener;

/* The value starts as null. */
Feed *feed_new(void);
void feed_free(Feed *feed);

/* Takes the value over. */
void feed_publish(Feed *feed, json_t *value);

/* A copy. */
json_t *feed_latest(Feed *feed);

/* Those who have called feed_next() and not feed_leave(). */
unsigned feed_listener_count(Feed *feed);

/*
 * Appends what the listener has yet to hear. If that is nothing it calls sleep, and wake once there is more
 * or the client has gone. False once the feed is closed.
 */
bool feed_next(Feed *feed, FeedListener *listener, GString *out);
void feed_leave(Feed *feed, FeedListener *listener);

/* Wakes every listener for the last time. */
void feed_close(Feed *feed);
