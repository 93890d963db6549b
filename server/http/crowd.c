#include "http/crowd.h"

#include "base/cache.h"

#include <gio/gio.h>
#include <malloc.h>
#include <stdatomic.h>

#define KEPT_REPLIES 96
#define KEPT_REPLY_BYTES (512 << 10)
#define FRESH_US 250000
#define WORTH_COMPRESSING_BYTES 1400
#define SMALL_REPLY_BYTES (16 << 10) /* always passes */
#define UNREAD_BYTES (32 << 20)
#define MAX_STREAMS 4

struct Crowd {
	Cache *replies;
	atomic_uint changes;

	GMutex lock;
	GHashTable *readers; /* for each large body, how many connections have yet to take it */
	size_t unread_bytes;
	unsigned stream_count;
};

typedef struct {
	Reply reply;
	int64_t made_us;
} Kept;

Crowd *crowd_new(void)
{
	/* By default, each thread would keep the memory of the largest replies that it has made. */
	mallopt(M_MMAP_THRESHOLD, 2 * KEPT_REPLY_BYTES);
	Crowd *crowd = g_new0(Crowd, 1);
	crowd->replies = cache_new(KEPT_REPLIES);
	g_mutex_init(&crowd->lock);
	crowd->readers = g_hash_table_new(NULL, NULL);
	return crowd;
}

void crowd_free(Crowd *crowd)
{
	cache_free(crowd->replies);
	g_mutex_clear(&crowd->lock);
	g_hash_table_unref(crowd->readers);
	g_free(crowd);
}

void crowd_note_change(Crowd *crowd)
{
	crowd->changes++;
}

static size_t size_of(const Reply *reply)
{
	return reply->body ? g_bytes_get_size(reply->body) : 0;
}

static Reply compressed(Reply reply)
{
	g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 3);
	size_t size = size_of(&reply), read, written;
	g_autofree char *smaller = g_malloc(size);
	if (g_converter_convert(G_CONVERTER(gzip), g_bytes_get_data(reply.body, NULL), size, smaller, size,
	                        G_CONVERTER_INPUT_AT_END, &read, &written, NULL) != G_CONVERTER_FINISHED)
		return reply;
	g_bytes_unref(reply.body);
	reply.body = g_bytes_new(smaller, written);
	return reply_with_header(reply, "Content-Encoding", "gzip");
}

static bool takes_gzip(const Request *request)
{
	return strstr(request_header(request, "accept-encoding") ?: "", "gzip");
}

static Reply make(const Services *services, const Request *request)
{
	Reply reply = route(services, request);
	return size_of(&reply) >= WORTH_COMPRESSING_BYTES && takes_gzip(request) ? compressed(reply) : reply;
}

static char *name_of(const Crowd *crowd, const Request *request)
{
	GString *name = g_string_new(NULL);
	g_string_printf(name, "%u %d ", crowd->changes, takes_gzip(request));
	g_string_append_uri_escaped(name, request->path, "/", false);
	request_append_query(request, name);
	return g_string_free(name, false);
}

static Reply copy_of(const Reply *reply)
{
	Reply copy = *reply;
	copy.body = g_bytes_ref(reply->body);
	copy.headers = NULL;
	for (unsigned i = 0; reply->headers && i < reply->headers->len; i += 2)
		copy = reply_with_header(copy, reply->headers->pdata[i], reply->headers->pdata[i + 1]);
	return copy;
}

static void kept_free(void *kept)
{
	reply_clear(&((Kept *)kept)->reply);
	g_free(kept);
}

static Reply make_once(Crowd *crowd, const Services *services, const Request *request)
{
	int64_t asked_us = g_get_monotonic_time();
	g_autofree char *name = name_of(crowd, request);
	g_autoptr(CacheSlot) slot = cache_hold(crowd->replies, name);
	const Kept *kept = slot->value;
	if (kept && asked_us - kept->made_us < FRESH_US)
		return copy_of(&kept->reply);
	Reply reply = make(services, request);
	/* A route may stop short for a client that has gone. */
	if (!reply.body || size_of(&reply) > KEPT_REPLY_BYTES || request_is_abandoned(request))
		return reply;
	g_clear_pointer(&slot->value, kept_free);
	*slot = (CacheSlot){ g_memdup2(&(Kept){ copy_of(&reply), g_get_monotonic_time() }, sizeof(Kept)),
		             kept_free };
	return reply;
}

static unsigned count_readers(const Crowd *crowd, const Reply *reply)
{
	return GPOINTER_TO_UINT(g_hash_table_lookup(crowd->readers, reply->body));
}

static bool make_room(Crowd *crowd, const Reply *reply)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&crowd->lock);
	if (reply->stream.next)
		return crowd->stream_count < MAX_STREAMS && ++crowd->stream_count;
	if (size_of(reply) <= SMALL_REPLY_BYTES)
		return true;
	unsigned readers = count_readers(crowd, reply);
	if (!readers && crowd->unread_bytes > UNREAD_BYTES)
		return false;
	crowd->unread_bytes += readers ? 0 : size_of(reply);
	g_hash_table_insert(crowd->readers, reply->body, GUINT_TO_POINTER(readers + 1));
	return true;
}

Reply crowd_answer(Crowd *crowd, const Services *services, const Request *request)
{
	bool is_same_for_all =
	        request->visitor == VISITOR_GUEST &&
	        (!request_is_for_api(request) || g_str_has_prefix(request->path, "/api/traces"));
	Reply reply = is_same_for_all ? make_once(crowd, services, request) : make(services, request);
	if (make_room(crowd, &reply))
		return reply;
	reply_clear(&reply);
	return reply_busy();
}

void crowd_forget(Crowd *crowd, const Reply *reply)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&crowd->lock);
	crowd->stream_count -= reply->stream.next != NULL;
	unsigned readers = count_readers(crowd, reply);
	if (readers > 1)
		g_hash_table_insert(crowd->readers, reply->body, GUINT_TO_POINTER(readers - 1));
	else if (g_hash_table_remove(crowd->readers, reply->body))
		crowd->unread_bytes -= size_of(reply);
}
