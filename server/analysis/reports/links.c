/*
 * Thousands of processes make millions of links, so nearly every look-up misses the cache. Deliveries are
 * therefore added up a batch at a time, whose misses overlap, and on another core.
 */
#include "analysis/reports/links.h"

#include "base/courier.h"
#include "base/hash.h"
#include "base/memory.h"

#include <sys/mman.h>

#define BATCH_LINKS 64

typedef struct {
	const char *kind;
	const Party *from, *to; /* these three are its key */
	int64_t bytes, count;
	uint64_t rank, last_rank;
} Link;

#define CHUNK_LINKS (HUGE_PAGE_BYTES / sizeof(Link))

typedef struct {
	uint32_t hash, number; /* of a link, from 1; 0 if the place is free */
} Place;

struct Links {
	GPtrArray *chunks; /* of links, in the order of their first deliveries */
	uint32_t count;
	Place *places; /* by hash, or in the next free one */
	uint32_t place_mask;
	char gap[CACHE_LINE_BYTES]; /* between what each thread writes */
	const ReportRequest *request;
	Courier deliveries; /* of Link */
};

/* With small pages, a miss in a large table is one in the page tables too. */
static void *allocate(size_t size, bool is_huge)
{
	void *memory = g_aligned_alloc(1, size, is_huge ? HUGE_PAGE_BYTES : sizeof(uint64_t));
	if (is_huge)
		madvise(memory, size, MADV_HUGEPAGE);
	return memory;
}

static void resize(Links *links, uint32_t place_count)
{
	size_t size = place_count * sizeof(Place);
	Place *places = memset(allocate(size, size >= HUGE_PAGE_BYTES), 0, size);
	for (uint32_t i = 0; links->places && i <= links->place_mask; i++) {
		if (!links->places[i].number)
			continue;
		uint32_t at = links->places[i].hash;
		while (places[at & (place_count - 1)].number)
			at++;
		places[at & (place_count - 1)] = links->places[i];
	}
	g_aligned_free(links->places);
	links->places = places;
	links->place_mask = place_count - 1;
}

static inline Link *link_numbered(const Links *links, uint32_t number)
{
	return (Link *)links->chunks->pdata[(number - 1) / CHUNK_LINKS] + (number - 1) % CHUNK_LINKS;
}

static inline bool is_same(const Link *a, const Link *b)
{
	return a->from == b->from && a->to == b->to && a->kind == b->kind;
}

static inline void add_up(Link *link, const Link *more)
{
	rows_add(&link->bytes, more->bytes);
	link->count += more->count;
	link->rank = MIN(link->rank, more->rank);
	link->last_rank = MAX(link->last_rank, more->last_rank);
}

/* The first place from at on that is free or has the hash. */
static inline uint32_t probe(const Links *links, uint32_t at, uint32_t hash)
{
	for (;; at++) {
		Place place = links->places[at & links->place_mask];
		if (place.hash == hash || !place.number)
			return at & links->place_mask;
	}
}

static inline void add_link(Links *links, const Link *link, uint32_t hash, uint32_t at)
{
	for (; links->places[at = probe(links, at, hash)].number; at++) {
		Link *known = link_numbered(links, links->places[at].number);
		if (is_same(known, link)) {
			add_up(known, link);
			return;
		}
	}
	if (links->count % CHUNK_LINKS == 0)
		g_ptr_array_add(links->chunks, allocate(HUGE_PAGE_BYTES, links->count > 0));
	links->places[at] = (Place){ hash, ++links->count };
	*link_numbered(links, links->count) = *link;
}

static void add_batch(Links *links, const Link *batch, uint32_t count)
{
	uint32_t hashes[BATCH_LINKS], places[BATCH_LINKS];
	if (links->count > links->place_mask / 2)
		resize(links, 2 * (links->place_mask + 1));
	for (uint32_t i = 0; i < count; i++) {
		hashes[i] = hash_pair(hash_pair((uintptr_t)batch[i].from, 0), (uintptr_t)batch[i].to);
		__builtin_prefetch(&links->places[hashes[i] & links->place_mask]);
	}
	for (uint32_t i = 0; i < count; i++) {
		uint32_t number = links->places[places[i] = probe(links, hashes[i], hashes[i])].number;
		if (!number)
			continue;
		__builtin_prefetch(link_numbered(links, number));
		__builtin_prefetch(&link_numbered(links, number)->last_rank);
	}
	for (uint32_t i = 0; i < count; i++)
		add_link(links, &batch[i], hashes[i], places[i]);
}

static void add_deliveries(const void *items, uint32_t count, void *links)
{
	for (uint32_t first = 0; first < count; first += BATCH_LINKS)
		add_batch(links, (const Link *)items + first, MIN(count - first, BATCH_LINKS));
}

Links *links_new(const ReportRequest *request)
{
	Links *links = g_new0(Links, 1);
	links->request = request;
	links->chunks = g_ptr_array_new_with_free_func(g_aligned_free);
	resize(links, 16 * BATCH_LINKS);
	courier_start(&links->deliveries, sizeof(Link), add_deliveries, links);
	return links;
}

void links_deliver(Links *links, const char *kind, const Message *message, const Party *receiver)
{
	if (!message->is_wanted || message->party == receiver ||
	    !(request_takes_thread(links->request, message->party->tid) ||
	      request_takes_thread(links->request, receiver->tid)))
		return;
	bool is_within = message->party->process == receiver->process;
	*(Link *)courier_add(&links->deliveries) =
	        (Link){ kind,
		        is_within ? message->party : message->party->process,
		        is_within ? receiver : receiver->process,
		        message->bytes,
		        message->count,
		        message->rank,
		        message->last_rank };
}

const TableColumn links_columns[] = {
	COLUMN("kind", CELL_TEXT),      COLUMN("from_pid", CELL_ID),   COLUMN("from_tid", CELL_ID),
	COLUMN("from_comm", CELL_TEXT), COLUMN("to_pid", CELL_ID),     COLUMN("to_tid", CELL_ID),
	COLUMN("to_comm", CELL_TEXT),   COLUMN("count", CELL_COUNT),   COLUMN("bytes", CELL_BYTES),
	COLUMN("rank", CELL_RANK),      DETAIL("end_rank", CELL_RANK), { 0 },
};

void links_finish(Links *links, Table *table)
{
	courier_finish(&links->deliveries);
	for (uint32_t number = 1; number <= links->count; number++) {
		const Link *link = link_numbered(links, number);
		bool is_within = link->from->process == link->to->process;
		table_add(table, (Cell[]){ cell_text(link->kind),
		                           { link->from->pid },
		                           cell_id(is_within ? link->from->tid : ID_NONE),
		                           cell_text(link->from->comm),
		                           { link->to->pid },
		                           cell_id(is_within ? link->to->tid : ID_NONE),
		                           cell_text(link->to->comm),
		                           { link->count },
		                           { link->bytes ? link->bytes : CELL_NONE },
		                           { (int64_t)link->rank },
		                           { (int64_t)link->last_rank } });
	}
	g_ptr_array_unref(links->chunks);
	g_aligned_free(links->places);
	g_free(links);
}
