#include "analysis/reports/traffic.h"

#define MAX_WAITING 1024
#define RECENT 251

typedef struct {
	const char *kind;
	const Party *from, *to; /* these three are its key */
	int64_t bytes, count;
	uint64_t rank, last_rank;
} Edge;

typedef struct {
	uint64_t id;
	GQueue writes, reads; /* of Message; one of them is empty */
	const Party *receiver;
} Channel;

struct Traffic {
	const ReportRequest *request;
	GHashTable *channels, *edge_set;
	GPtrArray *edges;
	Channel *recent_channels[RECENT]; /* guesses, as are the next */
	Edge *recent_edges[RECENT];
};

static guint hash_edge(const void *key)
{
	const Edge *edge = key;
	return (guint)(((uintptr_t)edge->from * 0x10001 + (uintptr_t)edge->to) * 0x9e3779b97f4a7c15 >> 32);
}

static gboolean equal_edges(const void *a, const void *b)
{
	const Edge *x = a, *y = b;
	return x->from == y->from && x->to == y->to && x->kind == y->kind;
}

static void channel_free(void *data)
{
	Channel *channel = data;
	g_queue_clear_full(&channel->writes, g_free);
	g_queue_clear_full(&channel->reads, g_free);
	g_free(channel);
}

Traffic *traffic_new(const ReportRequest *request)
{
	Traffic traffic = { request, g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, channel_free),
		            g_hash_table_new(hash_edge, equal_edges),
		            .edges = g_ptr_array_new_with_free_func(g_free) };
	return g_memdup2(&traffic, sizeof traffic);
}

void traffic_free(Traffic *traffic)
{
	g_hash_table_unref(traffic->channels);
	g_hash_table_unref(traffic->edge_set);
	g_ptr_array_unref(traffic->edges);
	g_free(traffic);
}

void traffic_forget(Traffic *traffic)
{
	g_hash_table_remove_all(traffic->channels);
	memset(traffic->recent_channels, 0, sizeof traffic->recent_channels);
}

void traffic_deliver(Traffic *traffic, const char *kind, Message message, const Party *receiver)
{
	if (!message.is_wanted || message.party == receiver ||
	    !(request_takes_thread(traffic->request, message.party->tid) ||
	      request_takes_thread(traffic->request, receiver->tid)))
		return;
	bool is_within = message.party->process == receiver->process;
	Edge key = { kind, is_within ? message.party : message.party->process,
		     is_within ? receiver : receiver->process, .rank = message.rank };
	Edge **recent = &traffic->recent_edges[hash_edge(&key) % RECENT];
	Edge *edge = *recent && equal_edges(*recent, &key) ? *recent
	                                                   : g_hash_table_lookup(traffic->edge_set, &key);
	if (!edge) {
		g_ptr_array_add(traffic->edges, edge = g_memdup2(&key, sizeof key));
		g_hash_table_add(traffic->edge_set, edge);
	}
	*recent = edge;
	rows_add(&edge->bytes, message.bytes);
	edge->count += message.count;
	edge->rank = MIN(edge->rank, message.rank);
	edge->last_rank = MAX(edge->last_rank, message.last_rank);
}

static Channel *channel_of(Traffic *traffic, uint64_t id)
{
	Channel **recent = &traffic->recent_channels[id % RECENT];
	Channel *channel =
	        *recent && (*recent)->id == id ? *recent : g_hash_table_lookup(traffic->channels, &id);
	if (!channel) {
		channel = g_new0(Channel, 1);
		channel->id = id;
		g_hash_table_insert(traffic->channels, &channel->id, channel);
	}
	return *recent = channel;
}

static void enqueue(GQueue *queue, Message message)
{
	Message *last = g_queue_peek_tail(queue);
	if (last && last->party == message.party && last->is_wanted == message.is_wanted) {
		rows_add(&last->bytes, message.bytes);
		last->count += message.count;
		last->last_rank = message.last_rank;
		return;
	}
	/* So many wait only if the other end is not in the trace. */
	if (queue->length == MAX_WAITING)
		g_free(g_queue_pop_head(queue));
	g_queue_push_tail(queue, g_memdup2(&message, sizeof message));
}

/* Writes count where their first bytes go. */
static void pass(Traffic *traffic, const char *kind, Message *write, Message *read)
{
	Message part = *write;
	part.bytes = MIN(write->bytes, read->bytes);
	traffic_deliver(traffic, kind, part, read->party);
	write->count = 0;
	write->bytes -= part.bytes;
	read->bytes -= part.bytes;
}

void traffic_write(Traffic *traffic, uint64_t id, const char *kind, Message message)
{
	Channel *channel = channel_of(traffic, id);
	if (channel->receiver) {
		traffic_deliver(traffic, kind, message, channel->receiver);
		return;
	}
	for (Message *read; message.bytes && (read = g_queue_peek_head(&channel->reads));) {
		pass(traffic, kind, &message, read);
		if (!read->bytes)
			g_free(g_queue_pop_head(&channel->reads));
	}
	if (message.bytes)
		enqueue(&channel->writes, message);
}

void traffic_read(Traffic *traffic, uint64_t id, const char *kind, Message message)
{
	Channel *channel = channel_of(traffic, id);
	for (Message *write; message.bytes && (write = g_queue_peek_head(&channel->writes));) {
		pass(traffic, kind, write, &message);
		if (!write->bytes)
			g_free(g_queue_pop_head(&channel->writes));
	}
	if (message.bytes)
		enqueue(&channel->reads, message);
}

void traffic_connect(Traffic *traffic, uint64_t id, const char *kind, const Party *receiver)
{
	Channel *channel = channel_of(traffic, id);
	channel->receiver = receiver;
	for (Message *write; (write = g_queue_pop_head(&channel->writes)); g_free(write))
		traffic_deliver(traffic, kind, *write, receiver);
}

const TableColumn traffic_columns[] = {
	COLUMN("kind", CELL_TEXT),      COLUMN("from_pid", CELL_ID),   COLUMN("from_tid", CELL_ID),
	COLUMN("from_comm", CELL_TEXT), COLUMN("to_pid", CELL_ID),     COLUMN("to_tid", CELL_ID),
	COLUMN("to_comm", CELL_TEXT),   COLUMN("count", CELL_COUNT),   COLUMN("bytes", CELL_BYTES),
	COLUMN("rank", CELL_RANK),      DETAIL("end_rank", CELL_RANK), { 0 },
};

void traffic_finish(const Traffic *traffic, Table *table)
{
	for (unsigned i = 0; i < traffic->edges->len; i++) {
		const Edge *edge = traffic->edges->pdata[i];
		bool is_within = edge->from->process == edge->to->process;
		table_add(table, (Cell[]){ cell_text(edge->kind),
		                           { edge->from->pid },
		                           cell_id(is_within ? edge->from->tid : ID_NONE),
		                           cell_text(edge->from->comm),
		                           { edge->to->pid },
		                           cell_id(is_within ? edge->to->tid : ID_NONE),
		                           cell_text(edge->to->comm),
		                           { edge->count },
		                           { edge->bytes ? edge->bytes : CELL_NONE },
		                           { (int64_t)edge->rank },
		                           { (int64_t)edge->last_rank } });
	}
}
