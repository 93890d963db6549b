#include "base/worker.h"
#include "ingest/babeltrace.h"
#include "ingest/relay.h"

#include <stdlib.h>

#define ROUND_BYTES (4 << 20)
#define ROUND_US 100000

typedef struct {
	uint32_t number;
	StreamPacker *packer;
	GString *batch;
	bool has_ended;
} Stream;

typedef struct {
	const char *address;
	GHashTable *streams; /* bt_stream to Stream, for those that have not ended before this round */
	uint32_t stream_count;
	size_t round_bytes;
	int64_t reached_ns;
	bool is_attached;
} Session;

static void stream_free(void *data)
{
	Stream *stream = data;
	stream_packer_free(stream->packer);
	g_string_free(stream->batch, true);
	g_free(stream);
}

/* NULL for a message that only says that time has passed. */
static const bt_stream *stream_of(const bt_message *message)
{
	switch (bt_message_get_type(message)) {
	case BT_MESSAGE_TYPE_EVENT:
		return bt_event_borrow_stream_const(bt_message_event_borrow_event_const(message));
	case BT_MESSAGE_TYPE_STREAM_BEGINNING:
		return bt_message_stream_beginning_borrow_stream_const(message);
	case BT_MESSAGE_TYPE_STREAM_END:
		return bt_message_stream_end_borrow_stream_const(message);
	case BT_MESSAGE_TYPE_PACKET_BEGINNING:
		return bt_packet_borrow_stream_const(
		        bt_message_packet_beginning_borrow_packet_const(message));
	case BT_MESSAGE_TYPE_DISCARDED_EVENTS:
		return bt_message_discarded_events_borrow_stream_const(message);
	case BT_MESSAGE_TYPE_DISCARDED_PACKETS:
		return bt_message_discarded_packets_borrow_stream_const(message);
	default:
		return NULL;
	}
}

static void add_message(Session *session, const bt_message *message)
{
	const bt_stream *own = stream_of(message);
	if (!own)
		return;
	Stream *stream = g_hash_table_lookup(session->streams, own);
	if (!stream) {
		stream = g_new(Stream, 1);
		*stream =
		        (Stream){ session->stream_count++, stream_packer_new(""), g_string_new(NULL), false };
		bt_stream_get_ref(own);
		g_hash_table_insert(session->streams, (void *)own, stream);
	}
	size_t before = stream->batch->len;
	stream_packer_add(stream->packer, message, stream->batch);
	if ((stream->has_ended = bt_message_get_type(message) == BT_MESSAGE_TYPE_STREAM_END))
		pack_count(stream->batch, BATCH_END);
	if (bt_message_get_type(message) == BT_MESSAGE_TYPE_EVENT)
		session->reached_ns = MAX(session->reached_ns, stream_packer_time_ns(stream->packer));
	session->round_bytes += stream->batch->len - before;
}

static bt_message_iterator_next_status read_round(Session *session, bt_message_iterator *iterator)
{
	bt_message_iterator_next_status status = BT_MESSAGE_ITERATOR_NEXT_STATUS_OK;
	int64_t until_us = g_get_monotonic_time() + ROUND_US;
	for (session->round_bytes = 0; status == BT_MESSAGE_ITERATOR_NEXT_STATUS_OK &&
	                               session->round_bytes < ROUND_BYTES &&
	                               g_get_monotonic_time() < until_us;) {
		bt_message_array_const messages;
		uint64_t count = 0;
		status = bt_message_iterator_next(iterator, &messages, &count);
		for (uint64_t i = 0; status == BT_MESSAGE_ITERATOR_NEXT_STATUS_OK && i < count; i++) {
			add_message(session, messages[i]);
			bt_message_put_ref(messages[i]);
		}
	}
	return status;
}

/* Says whether the stream is done with. */
static gboolean move_batch(G_GNUC_UNUSED void *own, void *data, void *round)
{
	Stream *stream = data;
	if (stream->batch->len > 0) {
		pack_count(round, stream->number);
		pack_string(round, stream->batch->str, stream->batch->len);
		g_string_truncate(stream->batch, 0);
	}
	return stream->has_ended;
}

static bool send_round(Session *session, bool has_ended, const char *failure)
{
	g_autoptr(GString) round = g_string_new(NULL);
	pack_count(round, has_ended);
	pack_text(round, failure ? failure : "");
	pack_integer(round, session->reached_ns);
	g_hash_table_foreach_remove(session->streams, move_batch, round);
	return worker_send_to_parent(round->str, round->len) && !has_ended;
}

static char *explain_break(const Session *session, bool is_first_round)
{
	g_autofree char *cause = babeltrace_take_error();
	return g_strdup_printf(is_first_round
	                               ? "cannot attach to %s (%s); a session takes one viewer at a time"
	                               : "the connection to %s broke (%s); the relay's copy holds the rest",
	                       session->address, cause);
}

static void serve(bt_message_iterator **iterators, G_GNUC_UNUSED uint32_t count,
                  G_GNUC_UNUSED const GPtrArray *problems, void *data)
{
	Session *session = data;
	session->is_attached = true;
	for (bool is_first_round = true;; is_first_round = false) {
		bt_message_iterator_next_status status = read_round(session, iterators[0]);
		g_autofree char *failure = status < 0 ? explain_break(session, is_first_round) : NULL;
		if (!send_round(session, failure || status == BT_MESSAGE_ITERATOR_NEXT_STATUS_END, failure))
			return;
		g_autoptr(GBytes) request = worker_receive_from_parent();
		if (!request)
			return;
	}
}

/* The address without a session. */
static char *relay_of(const char *address)
{
	const char *host = strstr(address, "://") + strlen("://");
	return g_strndup(address, host + strcspn(host, "/") - address);
}

/* NULL if the relay has the session. */
static char *explain_absence(const char *address)
{
	g_autofree char *relay = relay_of(address), *cause = NULL;
	g_auto(GStrv) sessions = babeltrace_graph_list_sessions(relay, &cause);
	if (!sessions)
		return g_strdup_printf(
		        "cannot reach an LTTng relay at %s (%s); check that lttng-relayd runs there, "
		        "and its --live-port",
		        relay, cause);
	if (!*sessions)
		return g_strdup_printf(
		        "the relay at %s has no live session; start one with 'lttng create --live'", relay);
	if (g_strv_contains((const char *const *)sessions, address))
		return NULL;
	g_autofree char *list = g_strjoinv(", ", sessions);
	return g_strdup_printf("%s is not a live session of that relay's; name one of %s", address, list);
}

int babeltrace_relay_main(void)
{
	g_autoptr(GBytes) request = worker_receive_from_parent();
	if (!request)
		return EXIT_FAILURE;
	g_autofree char *address = g_strndup(g_bytes_get_data(request, NULL), g_bytes_get_size(request));
	g_autoptr(GHashTable) streams =
	        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)bt_stream_put_ref, stream_free);
	Session session = { .address = address, .streams = streams, .reached_ns = TIME_NONE };
	g_autofree char *absence = explain_absence(address);
	if (!absence)
		babeltrace_graph_run_live(address, serve, &session);
	if (!session.is_attached)
		send_round(&session, true,
		           absence ?: "the relay refused the connection to the session; try again");
	return EXIT_SUCCESS;
}
