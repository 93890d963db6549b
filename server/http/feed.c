#include "http/feed.h"

/* Proxies cut a silent connection, and only silence tells a phone that its network has changed. */
#define BEAT_S 15
#define RECONNECT_MS "1000"

struct Feed {
	GMutex lock;
	GCond closed;
	bool is_closed;
	json_t *value;
	char *text;
	uint64_t value_number, beat_number;
	unsigned listener_count;
	GPtrArray *sleepers;
	GThread *watcher; /* NULL until someone listens */
};

Feed *feed_new(void)
{
	Feed *feed = g_new0(Feed, 1);
	g_mutex_init(&feed->lock);
	g_cond_init(&feed->closed);
	feed->sleepers = g_ptr_array_new();
	feed_publish(feed, json_null());
	return feed;
}

void feed_free(Feed *feed)
{
	feed_close(feed);
	g_clear_pointer(&feed->watcher, g_thread_join);
	g_mutex_clear(&feed->lock);
	g_cond_clear(&feed->closed);
	g_ptr_array_unref(feed->sleepers);
	json_decref(feed->value);
	g_free(feed->text);
	g_free(feed);
}

static void wake_sleepers(Feed *feed, bool only_gone)
{
	for (unsigned i = feed->sleepers->len; i-- > 0;) {
		FeedListener *listener = feed->sleepers->pdata[i];
		if (only_gone && !request_is_abandoned(listener->request))
			continue;
		g_ptr_array_remove_index_fast(feed->sleepers, i);
		listener->wake(listener->data);
	}
}

void feed_publish(Feed *feed, json_t *value)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&feed->lock);
	json_decref(feed->value);
	g_free(feed->text);
	feed->value = value;
	feed->text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
	feed->value_number++;
	wake_sleepers(feed, false);
}

json_t *feed_latest(Feed *feed)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&feed->lock);
	return json_deep_copy(feed->value);
}

unsigned feed_listener_count(Feed *feed)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&feed->lock);
	return feed->listener_count;
}

/* Nobody else looks at a sleeper's connection. */
static void *watch(void *data)
{
	Feed *feed = data;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&feed->lock);
	for (unsigned seconds = 1; !feed->is_closed; seconds++) {
		g_cond_wait_until(&feed->closed, &feed->lock, g_get_monotonic_time() + G_USEC_PER_SEC);
		bool is_beat = seconds % BEAT_S == 0;
		feed->beat_number += is_beat;
		wake_sleepers(feed, !is_beat);
	}
	return NULL;
}

bool feed_next(Feed *feed, FeedListener *listener, GString *out)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&feed->lock);
	if (feed->is_closed)
		return false;
	if (!feed->watcher)
		feed->watcher = g_thread_new("feed", watch, feed);
	if (!listener->seen_value) {
		feed->listener_count++;
		g_string_append(out, "retry: " RECONNECT_MS "\n");
	}
	if (listener->seen_value != feed->value_number) {
		g_string_append_printf(out, "data: %s\n\n", feed->text);
	} else if (listener->seen_beat != feed->beat_number) {
		g_string_append(out, "event: beat\ndata:\n\n");
	} else {
		listener->sleep(listener->data);
		g_ptr_array_add(feed->sleepers, listener);
	}
	listener->seen_value = feed->value_number;
	listener->seen_beat = feed->beat_number;
	return true;
}

void feed_leave(Feed *feed, FeedListener *listener)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&feed->lock);
	feed->listener_count -= listener->seen_value != 0;
}

void feed_close(Feed *feed)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&feed->lock);
	feed->is_closed = true;
	wake_sleepers(feed, false);
	g_cond_signal(&feed->closed);
}
