#include "analysis/reports/traffic.h"

#define MAX_WAITING 1024

/* A ring, whose room is a power of two. */
typedef struct {
	Message *messages;
	uint16_t first, count, room;
} Queue;

struct Channel {
	const Party *receiver;
	uint64_t id;
	Queue writes, reads; /* one of them is empty */
};

struct Traffic {
	Links *links;
	GHashTable *channels;
};

static Message *queue_at(const Queue *queue, unsigned index)
{
	return index < queue->count ? &queue->messages[(queue->first + index) & (queue->room - 1)] : NULL;
}

static void dequeue(Queue *queue)
{
	queue->first = (queue->first + 1) & (queue->room - 1);
	queue->count--;
}

static void widen(Queue *queue)
{
	Queue wider = { .count = queue->count, .room = MAX(2 * queue->room, 1) };
	wider.messages = g_new(Message, wider.room);
	for (unsigned i = 0; i < queue->count; i++)
		wider.messages[i] = *queue_at(queue, i);
	g_free(queue->messages);
	*queue = wider;
}

static void enqueue(Queue *queue, const Message *message)
{
	Message *last = queue->count ? queue_at(queue, queue->count - 1) : NULL;
	if (last && last->party == message->party && last->is_wanted == message->is_wanted) {
		rows_add(&last->bytes, message->bytes);
		last->count += message->count;
		last->last_rank = message->last_rank;
		return;
	}
	/* So many wait only if the other end is not in the trace. */
	if (queue->count == MAX_WAITING)
		dequeue(queue);
	if (queue->count == queue->room)
		widen(queue);
	/* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a queue with room has messages. */
	queue->messages[(queue->first + queue->count++) & (queue->room - 1)] = *message;
}

static void channel_free(void *data)
{
	Channel *channel = data;
	g_free(channel->writes.messages);
	g_free(channel->reads.messages);
	g_free(channel);
}

Traffic *traffic_new(Links *links)
{
	Traffic *traffic = g_new0(Traffic, 1);
	traffic->links = links;
	traffic->channels = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, channel_free);
	return traffic;
}

void traffic_free(Traffic *traffic)
{
	g_hash_table_unref(traffic->channels);
	g_free(traffic);
}

void traffic_forget(Traffic *traffic)
{
	g_hash_table_remove_all(traffic->channels);
}

Channel *traffic_channel(Traffic *traffic, uint64_t id)
{
	Channel *channel = g_hash_table_lookup(traffic->channels, &id);
	if (!channel) {
		channel = g_new0(Channel, 1);
		channel->id = id;
		g_hash_table_insert(traffic->channels, &channel->id, channel);
	}
	return channel;
}

/* Writes count where their first bytes go. */
static void pass(Traffic *traffic, const char *kind, Message *write, Message *read)
{
	Message part = *write;
	part.bytes = MIN(write->bytes, read->bytes);
	links_deliver(traffic->links, kind, &part, read->party);
	write->count = 0;
	write->bytes -= part.bytes;
	read->bytes -= part.bytes;
}

void traffic_write(Traffic *traffic, Channel *channel, const char *kind, Message *message)
{
	if (channel->receiver) {
		links_deliver(traffic->links, kind, message, channel->receiver);
		return;
	}
	for (Message *read; message->bytes && (read = queue_at(&channel->reads, 0));) {
		pass(traffic, kind, message, read);
		if (!read->bytes)
			dequeue(&channel->reads);
	}
	if (message->bytes)
		enqueue(&channel->writes, message);
}

void traffic_read(Traffic *traffic, Channel *channel, const char *kind, Message *message)
{
	for (Message *write; message->bytes && (write = queue_at(&channel->writes, 0));) {
		pass(traffic, kind, write, message);
		if (!write->bytes)
			dequeue(&channel->writes);
	}
	if (message->bytes)
		enqueue(&channel->reads, message);
}

void traffic_connect(Traffic *traffic, Channel *channel, const char *kind, const Party *receiver)
{
	channel->receiver = receiver;
	for (Message *write; (write = queue_at(&channel->writes, 0)); dequeue(&channel->writes))
		links_deliver(traffic->links, kind, write, receiver);
}
